"""`objectives solve`: one cell's worked example, or all of them, in any export format."""

import argparse
from collections.abc import Sequence

from objectives.cells import CELLS, solve
from objectives.cells.kit.inputs import whole
from objectives.commands.options import chosen_format, declare_output, deliver
from objectives.export import FORMATS, render
from objectives.worked.display import DECIMALS, MAX_DECIMALS
from objectives.worked.reading import InputError, quoted


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cell", metavar="CELL", help="an id from `objectives cells`, or all")
    parser.add_argument("inputs", metavar="name=value", nargs="*", default=[], help="an input, such as p=0.4,0.1")
    parser.add_argument(
        "--decimals", metavar="N", default=str(DECIMALS), help=f"0 to {MAX_DECIMALS} (default: {DECIMALS})"
    )
    declare_output(parser, list(FORMATS))


def run(options: argparse.Namespace) -> None:
    inputs = _inputs(options.inputs)
    decimals = whole("decimals", options.decimals, 0, MAX_DECIMALS)
    format = chosen_format(options, FORMATS)
    cells = _every_cell(inputs) if options.cell == "all" else [options.cell]
    deliver(options, render([solve(cell, inputs, decimals) for cell in cells], format))


def _inputs(words: Sequence[str]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            advice = 'write an input like p=0.4,0.1, and quote one that has spaces: text="I love NLP"'
            raise InputError("inputs", f"{quoted(word)} is not name=value; {advice}.")
        if name in inputs:
            raise InputError("inputs", f"{quoted(name)} is given twice; give each input once.")
        inputs[name] = value
    return inputs


def _every_cell(inputs: dict[str, str]) -> list[str]:
    shared = set.intersection(*(set(cell.inputs()) for cell in CELLS.values()))
    for name in inputs:
        if name not in shared:
            advice = f"with all, give only {', '.join(sorted(shared))}"
            raise InputError("inputs", f"{quoted(name)} is not an input of every cell; {advice}.")
    return list(CELLS)
