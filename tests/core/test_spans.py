from itertools import pairwise, product

import pytest

from objectives import draw_spans, span_corrupt, t5_lengths
from objectives.core.spans import merge_spans

TEXT = "Thank you for inviting me to your party last week"


@pytest.mark.parametrize(
    ("spans", "inputs", "target"),
    [
        ([(2, 5)], "Thank you <X> to your party last week", "<X> for inviting me <Y> </s>"),
        ([(4, 5), (2, 4)], "Thank you <X> to your party last week", "<X> for inviting me <Y> </s>"),
        ([(2, 4), (8, 9)], "Thank you <X> me to your party <Y> week", "<X> for inviting <Y> last <Z> </s>"),
        ([(8, 10)], "Thank you for inviting me to your party <X>", "<X> last week </s>"),
        ([(0, 10), (3, 4)], "<X>", f"<X> {TEXT} </s>"),
        ([], TEXT, "<X> </s>"),
    ],
)
def test_inputs_and_targets_by_hand(spans, inputs, target):
    example = span_corrupt(TEXT.split(), iter(spans))
    assert (example.inputs, example.target) == (inputs.split(), target.split())


def test_sources_tell_a_sentinel_from_a_word_that_looks_like_one():
    assert span_corrupt(["a", "<X>", "b"], [(1, 2)]).sources == [None, 1, None, None]


def test_every_way_of_dropping_nine_tokens_can_be_undone():
    words = TEXT.split()[:9]
    for dropped in product([False, True], repeat=9):
        example = span_corrupt(words, [(t, t + 1) for t in range(9) if dropped[t]])
        fills = {}
        for token in example.target:
            if token.startswith("<"):
                assert token not in fills
                fill = fills[token] = []
            else:
                fill.append(token)
        assert [word for token in example.inputs for word in fills.get(token, [token])] == words
        assert [t for t in example.sources if t is not None] == [t for t in range(9) if dropped[t]]
        assert not any(a in fills and b in fills for a, b in pairwise(example.inputs))


def test_touching_nested_and_overlapping_spans_merge():
    assert merge_spans([(9, 10), (0, 4), (1, 2), (3, 6), (6, 8)]) == [(0, 8), (9, 10)]


@pytest.mark.parametrize(
    ("arguments", "lengths"),
    [((568,), (85, 28, 512, 114)), ((10,), (2, 1, 10, 4)), ((2, 0), (1, 1, 3, 3)), ((10, 1), (9, 3, 5, 13))],
)
def test_t5_lengths_by_hand(arguments, lengths):
    assert t5_lengths(*arguments) == lengths


def test_t5_lengths_are_those_of_a_real_example_that_ends_in_a_span():
    spans = [(10 * n, 10 * n + 3) for n in range(27)] + [(564, 568)]
    example = span_corrupt(["w"] * 568, spans)
    assert (len(example.inputs) + 1, len(example.target)) == t5_lengths(568)[2:]  # the input gains its end token


@pytest.mark.parametrize(("density", "mean_length"), list(product([0, 0.15, 0.5, 0.9, 1], [1, 3, 10])))
def test_drawn_spans_have_t5s_numbers_and_never_touch(density, mean_length):
    for length, seed in product(range(2, 65), range(3)):
        spans, plan = draw_spans(length, density, mean_length, seed), t5_lengths(length, density, mean_length)
        edges = [edge for span in spans for edge in span]
        assert all(a < b for a, b in pairwise([-1, *edges, length + 1]))
        assert sum(stop - start for start, stop in spans) == plan.dropped
        assert len(spans) == min(plan.spans, length - plan.dropped + 1)


def test_a_drawn_span_can_fall_anywhere():
    assert {draw_spans(10, seed=seed)[0] for seed in range(100)} == {(t, t + 2) for t in range(9)}
