import math
import re

import pytest

import objectives as lab

FAULTS = [
    (lab.surprise, ([0.5, 1.5],), "p contains 1.5; a probability lies between 0 and 1"),
    (lab.surprise, (-0.1,), "p contains -0.1"),
    (lab.surprise, (math.nan,), "p contains nan"),
    (lab.surprise, (0.5, 1), "base is 1; a log base must be a finite number above 1"),
    (lab.perplexity, (1, math.inf), "base is inf"),
    (lab.convert, (1, 2, 0.5), "base is 0.5"),
    (lab.mean_loss, ([1, 2, 3], [True]), "scored has shape (1,) but losses has (3,)"),
    (lab.entropy, ([0.5, 0.5], [1]), "model has shape (1,) but truth has (2,)"),
    (lab.entropy, ([0.5, 0.4],), "truth is not a distribution"),
    (lab.entropy, ([1.5, -0.5], [0.5, 0.5]), "truth is not a distribution"),
    (lab.cross_entropy, ([[0, 0]], [2]), "labels contains 2; use 0 to 1, or -100 to ignore one"),
    (lab.cross_entropy, ([[0, 0]], [-1]), "labels contains -1"),
    (lab.cross_entropy, ([[0, 0]], [0.5]), "labels contains 0.5"),
    (lab.cross_entropy, ([[0, 0]], [0, 1]), "labels has shape (2,); these logits need (1,)"),
    (lab.cross_entropy, ([[0, 0]], [0], -100, "max"), "reduction is 'max'; use 'mean', 'sum' or 'none'"),
    (lab.logit_gradient, ([0, 0], -1), "label is -1; use 0 to 1"),
    (lab.logit_gradient, ([[0, 0]], 0), "logits has shape (1, 2); give the logits of one position"),
    (lab.shift_labels, ([1, 2], -1), "shift is -1; it must be 0 or more"),
    (lab.bert_count, (10, 15), "rate is 15; it must lie between 0 and 1"),
    (lab.bert_select, (["a"], 0.15, 0, -1), "cap is -1; it must be 0 or more"),
    (lab.bert_corrupt, (["a"], [True], ["z"], (80, 10, 10)), "split is (80, 10, 10); give three shares"),
    (lab.bert_corrupt, (["a"], [True], ["z"], (1.5, -0.5, 0)), "split is (1.5, -0.5, 0)"),
    (lab.bert_corrupt, (["a"], [True, True], ["z"]), "selected has 2 entries for 1 tokens"),
    (lab.bert_corrupt, (["a"], [True], []), "vocabulary is empty"),
    (lab.span_corrupt, (["a", "b"], [(1, 3)]), "span (1, 3) is empty or lies outside the 2 tokens"),
    (lab.span_corrupt, (["a", "b"], [(1, 1)]), "span (1, 1) is empty"),
    (lab.draw_spans, (1,), "length must be 2 or more"),
    (lab.t5_lengths, (10, 0.15, math.nan), "mean_length 1 or more"),
    (lab.word_loss, (3, 0), "tokens_per_word is 0; it must be above 0"),
    (lab.bits_per_byte, (3, 0), "byte_count is 0; it must be above 0"),
]


@pytest.mark.parametrize(("function", "arguments", "message"), FAULTS, ids=[fault[2][:30] for fault in FAULTS])
def test_a_bad_argument_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        function(*arguments)
