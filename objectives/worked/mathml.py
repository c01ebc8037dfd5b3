"""Formulas as MathML, which browsers typeset themselves."""

from functools import lru_cache
from html import escape

from objectives.worked.example import Tex
from objectives.worked.notation import RELATIONS, Atom, Fraction, Node, Root, Run, head, is_sign, parse

_THIN_SPACE = '<mspace width="0.17em"></mspace>'


@lru_cache(maxsize=2048)
def mathml(formula: Tex) -> str:
    """One `<math>` for each top-level term, because a browser will not break a line inside one."""
    run = parse(formula)
    lines, depth = [""], 0
    for index, node in enumerate(run):
        text = node.text if isinstance(node, Atom) and node.kind == "operator" else " "
        depth += (text == "(") - (text == ")")
        if not depth and text in "+" + RELATIONS:
            lines.append("")
        lines[-1] += _spaced(run, index)
    return "<wbr>".join(f'<math displaystyle="true">{line}</math>' for line in lines if line)


def _spaced(run: Run, index: int) -> str:
    node = run[index]
    if isinstance(node, Atom) and node.text in ("+", "−"):
        return f'<mo form="{"prefix" if is_sign(run, index) else "infix"}">{node.text}</mo>'
    if head(node).kind != "function":
        return _node(node)
    before = index and head(run[index - 1]).kind != "operator"
    after = index + 1 < len(run) and head(run[index + 1]).text != "("
    return _THIN_SPACE * bool(before) + _node(node) + _THIN_SPACE * after


def _row(run: Run) -> str:
    return f"<mrow>{''.join(_spaced(run, index) for index in range(len(run)))}</mrow>"


def _node(node: Node) -> str:
    if isinstance(node, Atom):
        return _atom(node)
    if isinstance(node, Fraction):
        return f"<mfrac>{_row(node.top)}{_row(node.bottom)}</mfrac>"
    if isinstance(node, Root):
        body = _row(node.body)
        return f"<mroot>{body}{_row(node.degree)}</mroot>" if node.degree else f"<msqrt>{body}</msqrt>"
    below, above = ("under", "over") if head(node).text in ("∑", "∏") else ("sub", "sup")
    tag = "m" + below * bool(node.below) + above * bool(node.above)
    return f"<{tag}>{_node(node.base)}{''.join(_row(run) for run in (node.below, node.above) if run)}</{tag}>"


def _atom(atom: Atom) -> str:
    text = escape(atom.text).replace(" ", "\u00a0")
    if atom.text in ("(", ")", "/"):
        return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
    if atom.text == "|":
        return '<mo stretchy="false" lspace="0.25em" rspace="0.25em">|</mo>'
    tag = {"number": "mn", "operator": "mo", "text": "mtext"}.get(atom.kind, "mi")
    return f"<{tag}>{text}</{tag}>"
