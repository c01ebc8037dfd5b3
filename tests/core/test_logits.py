import math

import numpy as np
import pytest
from pytest import approx

from objectives import IGNORE, cross_entropy, log_softmax, logit_gradient, shift_labels
from objectives.core.bigram import fit_bigram
from objectives.core.stream import normals


def test_logits_that_are_log_probabilities_by_hand():
    logits = np.log([[0.4, 0.6], [0.9, 0.1], [0.5, 0.5]])
    labels = [0, 1, IGNORE]
    assert cross_entropy(logits, labels, reduction="none") == approx([0.916290732, 2.302585093, 0])
    assert cross_entropy(logits, labels, reduction="sum") == approx(math.log(25))
    assert cross_entropy(logits, labels) == approx(math.log(5))


def test_a_very_wrong_logit_is_not_clipped_and_its_gradient_is_bounded():
    assert cross_entropy([-1000, 0, 0], 0) == approx(1000 + math.log(2), abs=1e-9)
    assert logit_gradient([-1000, 0, 0], 0) == approx([-1, 0.5, 0.5])


def test_a_certain_prediction_costs_zero_with_no_minus_sign():
    assert str(cross_entropy([1000, 0], 0, reduction="none")) == "0.0"


@pytest.mark.parametrize("offset", [-1e4, 0, 3, 1e4])
def test_adding_to_every_logit_changes_nothing(offset):
    assert np.exp(log_softmax(np.log([1, 2, 5]) + offset)) == approx([1 / 8, 2 / 8, 5 / 8])


def test_a_fresh_network_starts_a_little_above_log_v():
    assert -log_softmax(np.zeros(50257)).mean() == approx(10.8249051)
    assert -log_softmax(0.55 * normals(50257, seed=0)).mean() == approx(10.976, abs=0.005)


@pytest.mark.parametrize(
    ("shift", "labels"),
    [(0, [5, 6, 7]), (1, [6, 7, IGNORE]), (2, [7, IGNORE, IGNORE]), (3, [IGNORE] * 3), (9, [IGNORE] * 3)],
)
def test_shifted_labels(shift, labels):
    assert shift_labels([5, 6, 7], shift).tolist() == labels


def test_a_shift_stays_within_each_row_and_leaves_the_ids_alone():
    ids = np.array([[1, 2, 3], [4, 5, 6]])
    assert shift_labels(ids, ignore_index=-1).tolist() == [[2, 3, -1], [5, 6, -1]]
    assert ids.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_shifting_shifted_labels_shifts_twice():
    assert shift_labels(shift_labels([1, 2, 3, 4, 5])).tolist() == [3, 4, 5, IGNORE, IGNORE]


def test_a_fitted_bigram_reaches_the_entropy_of_its_text():
    # After 0 comes 1 or 2, equally often; after either comes 0. Half the positions cost ln 2.
    fit = fit_bigram([0, 1, 0, 2, 0], shift=1, steps=400)
    assert fit.training == fit.next_token
    assert fit.training[0] == approx(math.log(3))
    assert fit.training[-1] == approx(math.log(2) / 2, abs=0.002)


def test_the_unshifted_loss_is_near_zero_only_after_training_on_it():
    fit = fit_bigram([0, 1, 0, 2, 0], shift=0)
    assert [fit.training[0], fit.next_token[0]] == approx([math.log(3)] * 2)
    assert fit.training[-1] < 0.01
    assert fit.next_token[-1] > 5
