import json

import pytest
from markdown_it import MarkdownIt

from objectives.cells import solve
from objectives.export import markdown, render
from objectives.export.blocks import Paragraph


def inlines(data):
    """The text of each paragraph, heading and table cell, which must hold no markup but bold."""
    found = []
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(data.decode()):
        if token.type == "inline" and not token.content.startswith("$$"):
            assert {child.type for child in token.children} <= {"text", "strong_open", "strong_close"}
            found.append("".join(child.content for child in token.children))
    return found


def nodes(tree, kind):
    if isinstance(tree, dict):
        return [tree["c"]] if tree.get("t") == kind else nodes(list(tree.values()), kind)
    return [node for branch in tree for node in nodes(branch, kind)] if isinstance(tree, list) else []


def test_tokens_come_back_as_text(awkward, tokens):
    texts = inlines(render([awkward], "md"))
    assert texts[1] == awkward.problem
    assert texts[texts.index("scored") + 2 :: 5][: len(tokens)] == tokens


@pytest.mark.parametrize("text", ["1. one", "- one", "+ one", "# one", "> one", "2) one", "a: b_c_ *d* <e>"])
def test_a_paragraph_is_never_taken_for_a_list(text):
    assert inlines(markdown.write([Paragraph(text)])) == [text]


def test_powers_of_ten_are_raised():
    assert "1 × 10⁻²⁰⁰" in inlines(render([solve("mean-loss", {"p": "1e-200,1"})], "md"))


@pytest.mark.parametrize("dialect", ["markdown", "gfm+tex_math_dollars"])
def test_pandoc_finds_our_formulas_and_no_others(program, defaults, awkward, tokens, dialect):
    examples = [awkward, *defaults]
    tree = json.loads(program("pandoc", "-f", dialect, "-t", "json", input=render(examples, "md")))["blocks"]
    steps = [step for each in examples for step in [*each.steps, *([each.check.step] if each.check else [])]]
    assert [tex for _, tex in nodes(tree, "Math")] == [tex for step in steps for tex in (step.formula, step.worked)]
    assert set(tokens) <= set(nodes(nodes(tree, "Table")[0], "Str"))
