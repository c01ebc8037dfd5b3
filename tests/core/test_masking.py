import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from pytest import approx

from objectives import bert_corrupt, bert_count, bert_select
from objectives.core.masking import split_probability

WORDS = [f"w{t}" for t in range(18)]
SENTENCE = ["[CLS]", *WORDS, "[SEP]"]


@pytest.mark.parametrize(("length", "count"), [(1, 1), (3, 1), (10, 2), (30, 4), (70, 10), (128, 19), (512, 20)])
def test_berts_count_rounds_ties_to_even_between_one_and_the_cap(length, count):
    assert bert_count(length) == count


def test_the_rate_and_cap_can_be_changed():
    assert bert_count(512, cap=80) == 77
    assert bert_count(10, rate=0.4) == 4
    assert sum(bert_select(SENTENCE, rate=0.5, cap=4)) == 4


def test_special_tokens_count_in_the_length_but_are_never_selected():
    assert sum(bert_select(["[CLS]", *WORDS[:8], "[SEP]"])) == 2
    assert sum(bert_select(WORDS[:8])) == 1
    assert bert_select(SENTENCE, rate=1) == [False, *[True] * 18, False]
    assert bert_select(["[CLS]", "[SEP]"]) == [False, False]


def test_every_word_is_selected_equally_often():
    masks = np.array([bert_select(SENTENCE, seed=seed) for seed in range(3000)])
    assert set(masks.sum(axis=1)) == {3}
    assert masks.mean(axis=0)[1:-1] == approx([3 / 18] * 18, abs=0.03)


def test_fates_come_up_80_10_10_but_exactly_8_1_1_is_rare():
    draws = [Counter(bert_corrupt(WORDS[:10], [True] * 10, ["z"], seed=seed).fates) for seed in range(4000)]
    shares = {fate: count / 40_000 for fate, count in sum(draws, Counter()).items()}
    assert shares == approx({"masked": 0.8, "replaced": 0.1, "kept": 0.1}, abs=0.008)
    assert draws.count(Counter(masked=8, replaced=1, kept=1)) / 4000 == approx(0.151, abs=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_every_selected_position_is_scored_against_the_original(seed):
    selected = bert_select(WORDS, 0.6, seed)
    result = bert_corrupt(WORDS, selected, ["z"], (0.4, 0.3, 0.3), seed)
    for word, chosen, shown, label, fate in zip(WORDS, selected, *result, strict=True):
        assert (label, fate is not None) == (word if chosen else None, chosen)
        assert shown == {"masked": "[MASK]", "replaced": "z", "kept": word, None: word}[fate]


def test_a_replacement_may_equal_the_original():
    assert bert_corrupt(["a"], [True], ["a"], split=(0, 1, 0)) == (["a"], ["a"], ["replaced"])


def test_selecting_one_more_leaves_the_other_fates_alone():
    fewer = bert_corrupt(WORDS, [False] + [True] * 17, WORDS, (0.4, 0.3, 0.3))
    more = bert_corrupt(WORDS, [True] * 18, WORDS, (0.4, 0.3, 0.3))
    assert (fewer.inputs[1:], fewer.fates[1:]) == (more.inputs[1:], more.fates[1:])


def test_numpy_arguments_give_the_same_draw_as_lists():
    arguments = [WORDS, [True] * 18, WORDS, [0.4, 0.3, 0.3]]
    assert bert_corrupt(*map(np.array, arguments), seed=np.int64(3)) == bert_corrupt(*arguments, seed=3)
    assert bert_select(np.array(WORDS), seed=np.int64(3)) == bert_select(WORDS, seed=3)


def test_split_probabilities_by_hand():
    assert split_probability((8, 1, 1), (0.8, 0.1, 0.1)) == approx(90 * 0.8**8 * 0.1 * 0.1)
    assert split_probability((0, 6), (0.15, 0.85)) == approx(0.377, abs=5e-4)  # six independent draws select nothing
    assert split_probability((3, 0, 0), (1, 0, 0)) == approx(1)
    assert split_probability((2, 1, 0), (1, 0, 0)) == 0


def test_split_probabilities_equal_a_count_of_every_outcome():
    split, chances = (0.5, 0.3, 0.2), Counter()
    for fates in product(range(3), repeat=5):
        chances[tuple(map(fates.count, range(3)))] += math.prod(split[fate] for fate in fates)
    assert {counts: split_probability(counts, split) for counts in chances} == approx(dict(chances))
