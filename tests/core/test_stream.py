"""A seed in a link or on a printed sheet must give the same draw in every release, so these values never change."""

from collections import Counter
from statistics import NormalDist

import numpy as np
from pytest import approx

from objectives import bert_corrupt, bert_select, draw_spans
from objectives.core.stream import Stream, normals


def test_the_streams_are_pinned():
    stream = Stream(7)
    assert [stream.between(1, 6) for _ in range(8)] == [2, 1, 4, 1, 4, 3, 1, 4]
    assert stream.choice("abcdef") == "a"
    assert stream.shuffled(range(6)) == [1, 2, 5, 3, 0, 4]
    assert Stream("corrupt 0").uniform() == 0.44808842345809063
    assert normals(3, seed=0) == approx([-0.11777673202953289, 2.5141597827479694, 0.5487430572747508], rel=1e-12)


def test_the_draws_built_on_them_are_pinned():
    words = list("abcdefghij")
    assert np.flatnonzero(bert_select(words, 0.3, seed=1)).tolist() == [0, 8, 9]
    shown = bert_corrupt(words, [True] * 10, list("xyz"), (0.4, 0.3, 0.3), seed=1).inputs
    assert " ".join(shown) == "a b [MASK] [MASK] x [MASK] [MASK] z [MASK] [MASK]"
    assert draw_spans(40, 0.3, seed=1) == [(9, 13), (17, 20), (27, 31), (37, 38)]


def test_whole_numbers_and_orders_are_equally_likely():
    stream = Stream(0)
    assert Counter(stream.between(1, 6) for _ in range(6000)) == approx(dict.fromkeys(range(1, 7), 1000), abs=100)
    assert list(Counter(tuple(stream.shuffled("abc")) for _ in range(6000)).values()) == approx([1000] * 6, abs=100)


def test_normals_have_the_quantiles_of_a_standard_normal():
    shares = [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99]
    assert np.quantile(normals(200_000, seed=1), shares) == approx(list(map(NormalDist().inv_cdf, shares)), abs=0.03)
