"""A document as a whole LaTeX file: for pdflatex, or for XeLaTeX where the text needs it."""

import re
from collections.abc import Iterable, Sequence

from objectives.export.blocks import Block, Formula, Heading, Paragraph, Table
from objectives.export.document import document
from objectives.export.latex_text import FOREIGN, ems, escaped
from objectives.worked.example import Example

_LINE = 46.0  # ems of 10-point type between the margins, on A4 or letter paper
_MOST_UNBROKEN_ROWS = 8  # a longer table may continue on the next page
_GAP = 1.2  # ems between two columns

_FOR_PDFLATEX = r"""% !TeX program = pdflatex
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\usepackage{lmodern}
"""

_FOR_XELATEX = r"""% !TeX program = xelatex
% Compile this file with XeLaTeX: its text has characters that pdflatex cannot set.
\documentclass{article}
\usepackage{fontspec}
\makeatletter
% Such characters take the first installed font below that has them; add your own to the list.
% Where none has them, their code points are printed instead.
\def\fallbacks{}
\newcommand{\fallback}[1]{\IfFontExistsTF{#1}{\g@addto@macro\fallbacks{\tryfont{#1}}}{}}
\fallback{Noto Serif CJK SC}\fallback{Noto Sans CJK SC}\fallback{Songti SC}\fallback{Microsoft YaHei}
\fallback{Malgun Gothic}\fallback{Noto Serif}\fallback{DejaVu Serif}\fallback{DejaVu Sans}
\fallback{Noto Sans Devanagari}\fallback{Nirmala UI}\fallback{Arial Unicode MS}\fallback{Segoe UI}
\fallback{Segoe UI Symbol}
\newif\iflacking
\newcommand{\lacks}[1]{\lackingfalse\@for\code:=#1\do{\iffontchar\font"\code\relax\else\lackingtrue\fi}}
\DeclareRobustCommand{\foreign}[2]{{%
  \def\tryfont##1{\iflacking\font\trial="##1" at \f@size pt\relax\trial\lacks{#1}\fi}\lacks{#1}\fallbacks
  \iflacking\normalfont\@for\code:=#1\do{[U+\code]\allowbreak}\else#2\fi}}
\makeatother
"""

_LAYOUT = r"""\usepackage[a4paper,margin=22mm]{geometry}
\usepackage{amsmath,array,booktabs,graphicx,longtable,parskip}
\raggedright
% A formula on its own line, made smaller if it would pass the margin.
\newsavebox{\formulabox}
\newcommand{\formula}[1]{\par\nopagebreak\sbox{\formulabox}{\qquad$\displaystyle #1$}%
  \ifdim\wd\formulabox>\linewidth\resizebox{\linewidth}{!}{\usebox{\formulabox}}\else\usebox{\formulabox}\fi\par}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1}}
"""


def render(examples: Sequence[Example]) -> bytes:
    return write(document(examples))


def write(blocks: Iterable[Block]) -> bytes:
    body = "\n\n".join(map(_block, blocks)).removeprefix("\\clearpage\n")
    engine = _FOR_XELATEX if FOREIGN in body else _FOR_PDFLATEX
    return f"{engine}{_LAYOUT}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n".encode()


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            start = "\\clearpage\n\\section" if level == 1 else "\\subsection"
            return f"{start}*{{{escaped(text)}}}"
        case Paragraph(text, lead):
            return rf"\textbf{{{escaped(lead)}}} {escaped(text)}" if lead else escaped(text)
        case Formula(tex):
            return r"\formula{" + re.sub(r"(?<=\\text\{)[^{}]*", lambda words: escaped(words[0]), tex) + "}"
        case Table():
            return _table(block)


def _widths(table: Table) -> list[float]:
    """Each column's width in ems. Where they do not all fit, the widest give way and wrap."""
    widths = [max(map(ems, column)) + 0.1 for column in table.columns()]
    room = _LINE - _GAP * len(widths)
    for placed, narrowest in enumerate(sorted(widths)):
        share = room / (len(widths) - placed)
        if narrowest > share:
            return [min(wanted, share) for wanted in widths]
        room -= narrowest
    return widths


def _table(table: Table) -> str:
    widths = _widths(table)
    columns = "".join(
        f"{'R' if numeric else 'L'}{{{room:.1f}em}}" for numeric, room in zip(table.numeric, widths, strict=True)
    )

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(escaped, cells, widths)) + r" \\"

    head, rows = [r"\toprule", line(table.header), r"\midrule"], list(map(line, table.rows))
    if len(rows) <= _MOST_UNBROKEN_ROWS:
        return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *head, *rows, r"\bottomrule", r"\end{tabular}\medskip"])
    repeated = [*head, r"\endhead", r"\bottomrule\endfoot"]
    return "\n".join([rf"\begin{{longtable}}[l]{{{columns}}}", *repeated, *rows, r"\end{longtable}"])
