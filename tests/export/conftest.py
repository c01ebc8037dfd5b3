"""The examples every format is tried on, and the outside programs that read the files back."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from objectives.cells import CELLS, InputError, solve
from objectives.cells.kit.inputs import Number, Numbers, Positions, Spans, Switch, Text, Whole

AWKWARD = (
    r"""<b> $x$ =1+1 | \input # NA <X> </s> x_{<t} % & ~ ^ -1 @a "q" `c` *a* [a](b) +1 '=1 {=1} <r>x</r> _x0041_ """
    r"""http://a.b &amp; -- --- ... ,, !` \\ \foreign 007 10^3 a,b 'tis Ġé"""
)
PACKAGES = {
    "soffice": "libreoffice-calc",
    "pdflatex": "texlive-latex-recommended and lmodern",
    "xelatex": "texlive-xetex",
    "pdftotext": "poppler-utils",
    "pandoc": "pandoc",
    "fc-list": "fontconfig",
}


def extremes(item):
    if isinstance(item, Numbers):
        count, low, high = max(len(item.default), 2), item.item.low, item.item.high
        return [",".join([str(value)] * count) for value in (low, high, 1e-200, 800)] + [f"{low},{high}"]
    if isinstance(item, Number | Whole):
        return [str(value) for value in (item.low, item.high, 1e-200, 800)]
    if isinstance(item, Positions | Spans):
        return ["", "1", "1,2,3,4,5"]
    if isinstance(item, Switch):
        return [str(not item.default)]
    return ["alone"] if isinstance(item, Text) else ["e", "2", "10"]


@pytest.fixture(scope="session")
def edges():
    """For each cell, its default example and then each input alone at each extreme that the cell accepts."""
    examples = {cell: [solve(cell)] for cell in CELLS}
    for cell, found in examples.items():
        for name, item in CELLS[cell].inputs().items():
            for text in extremes(item):
                with suppress(InputError):
                    found.append(solve(cell, {name: text}))
    return examples


@pytest.fixture(scope="session")
def defaults(edges):
    return [examples[0] for examples in edges.values()]


@pytest.fixture
def latin_tokens():
    return AWKWARD.split()


@pytest.fixture
def tokens(latin_tokens):
    return [*latin_tokens, "猫"]


@pytest.fixture
def awkward(tokens):
    return solve("mean-loss", {"text": " ".join(tokens)})


@pytest.fixture(scope="session")
def program():
    """Runs an outside program and returns what it printed, or skips the test where it is missing."""

    def run(name, *arguments, **options):
        if not shutil.which(name):
            pytest.skip(f"needs {name} on PATH: on Debian or Ubuntu, apt install {PACKAGES[name]}")
        done = subprocess.run([name, *arguments], capture_output=True, timeout=600, **options)
        assert done.returncode == 0, (done.stdout + done.stderr)[-2000:].decode(errors="replace")
        return done.stdout.decode(errors="replace")

    return run
