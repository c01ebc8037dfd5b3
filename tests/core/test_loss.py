import math

import numpy as np
import pytest
from pytest import approx

from objectives import bits_per_byte, convert, entropy, mean_loss, perplexity, surprise, total_loss, word_loss

SEEDS = range(20)


def test_two_tokens_by_hand():
    losses = surprise([0.4, 0.1])
    assert losses == approx([0.916290732, 2.302585093])
    assert total_loss(losses) == approx(3.218875825)
    assert mean_loss(losses) == approx(1.609437912)
    assert perplexity(mean_loss(losses)) == approx(5)


def test_only_selected_positions_count():
    losses = surprise([0.9, 0.6, 0.8, 0.7, 0.5, 0.95])
    assert mean_loss(losses, [0, 1, 0, 0, 1, 0]) == approx(0.601986402)


def test_a_batch_is_weighted_by_token_not_by_row():
    losses = [[4] * 2 + [99] * 6, [1] * 8]
    scored = [[True] * 2 + [False] * 6, [True] * 8]
    assert mean_loss(losses, scored) == approx(1.6)
    assert mean_loss(losses, scored, axis=1).tolist() == [4, 1]
    assert total_loss(losses, scored, axis=1).tolist() == [8, 8]


def test_four_bits_is_2_773_nats_and_both_give_16():
    nats = convert(4, 2, math.e)
    assert nats == approx(2.773, abs=5e-4)
    assert [perplexity(4, base=2), perplexity(nats)] == approx([16, 16])
    assert perplexity(4) == approx(54.6, abs=0.05)


@pytest.mark.parametrize("vocab", [1, 2, 6, 50257, 10_000_000])
def test_guessing_has_perplexity_v_which_is_no_ceiling(vocab):
    assert perplexity(surprise(1 / vocab)) == approx(vocab)
    assert perplexity(surprise(0.1 / vocab)) == approx(10 * vocab)


@pytest.mark.filterwarnings("error")
def test_the_extremes_are_exact_and_silent():
    assert str(surprise(1)) == "0.0"
    assert surprise(5e-324) == approx(744.44007)
    assert perplexity(mean_loss(surprise([0.5, 0]))) == math.inf
    assert perplexity(800) == math.inf
    assert total_loss([]) == 0
    assert np.isnan(mean_loss([]))
    assert np.isnan(mean_loss([1, 2], [False, False]))


@pytest.mark.parametrize("seed", SEEDS)
def test_masking_equals_removing(seed):
    rng = np.random.default_rng(seed)
    scored = rng.permutation([True, *(rng.random(15) < 0.5)])
    losses = np.where(scored, rng.exponential(3, 16), rng.choice([1e9, math.inf, math.nan], 16))
    kept = losses[scored].tolist()
    assert total_loss(losses, scored) == approx(math.fsum(kept))
    assert mean_loss(losses, scored) == approx(math.fsum(kept) / len(kept))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("base", [math.e, 2, 10, 1.01])
def test_perplexity_is_the_geometric_mean_of_one_over_p_in_every_base(seed, base):
    p = np.random.default_rng(seed).uniform(0.001, 1, 1 + seed)
    assert perplexity(mean_loss(surprise(p, base)), base) == approx(math.prod(p) ** (-1 / len(p)))
    assert convert(surprise(p), math.e, base) == approx([-math.log(x, base) for x in p])


def test_entropy_by_hand():
    assert entropy([0.5, 0.25, 0.25], base=2) == approx(1.5)
    assert entropy([0.5, 0.5], [0.25, 0.5], base=2) == approx(1.5)
    assert entropy([1, 0]) == 0
    assert entropy([0.5, 0.5], [1, 0]) == math.inf


@pytest.mark.parametrize("seed", SEEDS)
def test_no_model_beats_the_entropy(seed):
    truth, model = np.random.default_rng(seed).dirichlet(np.ones(5), 2)
    assert entropy(truth) < entropy(truth, model)
    assert entropy(truth) < math.log(5)


def test_word_perplexity_is_token_perplexity_to_the_power_tokens_per_word():
    assert perplexity(3.2) == approx(24.5325302)
    assert perplexity(word_loss(3.2, 1.3)) == approx(24.5325302**1.3) == approx(64.0715226)


def test_guessing_among_256_bytes_costs_eight_bits_each():
    assert bits_per_byte(total_loss(surprise([1 / 256] * 7)), 7) == approx(8)
