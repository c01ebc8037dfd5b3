"""A document as PDF, typeset by Typst. How the blocks look is in pdf_layout.typ."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from io import BytesIO
from typing import assert_never

import typst

from objectives.export.blocks import (
    Blank,
    Block,
    Chart,
    Document,
    Fields,
    Formula,
    Heading,
    NewPage,
    Options,
    Paragraph,
    Progress,
    Space,
    Table,
    Together,
)
from objectives.export.pdf_chart import chart
from objectives.export.pdf_fonts import fonts_for
from objectives.export.pdf_text import fit_side_by_side, formula, literal, prose
from objectives.worked.palette import LIGHT

__all__ = ["write"]

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_WHOLE = 600_000  # characters of source, a little over a class set; memory grows with what is set at once
_BATCH = 150_000  # of a longer document, whose merged pages need memory too
_CACHE_AGE = 11  # Typst keeps a layout in memory until this many compilations have not used it
_LONGEST_IN_CELL = 14  # characters; the layout allows a crowded column as many ems


def write(document: Document, progress: Progress) -> bytes:
    preamble = _preamble(document)
    parts = list(_parts(document))
    batches = ["".join(parts)] if sum(map(len, parts)) <= _WHOLE else list(_batches(parts))
    compiler = typst.Compiler(font_paths=fonts_for("".join({char for batch in batches for char in set(batch)})))

    def typeset() -> Iterator[bytes]:
        for done, batch in enumerate(batches):
            progress(done / len(batches))
            pdf = compiler.compile((preamble + batch).encode(), format="pdf", pdf_tags=len(batches) == 1)
            assert isinstance(pdf, bytes)
            for _ in range(_CACHE_AGE):
                compiler.compile(b"", format="svg")
            yield pdf

    pdf = next(typeset()) if len(batches) == 1 else _merged(typeset(), document.title)
    progress(1)
    return pdf


def _merged(pdfs: Iterable[bytes], title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter  # slow to import, and a short document does without

    writer, file = PdfWriter(), BytesIO()
    writer.pdf_header = "%PDF-1.7"
    writer.add_metadata({"/Title": title})
    for pdf in pdfs:
        reader = PdfReader(BytesIO(pdf))
        for page in reader.pages:
            writer.add_page(page)
        writer.reset_translation(reader)
    writer.write(file)
    return file.getvalue()


def _preamble(document: Document) -> str:
    colours = ", ".join(f'{name}: rgb("{colour}")' for name, colour in LIGHT.items())
    return (
        f"#let colours = ({colours})\n"
        f"#set document(title: {literal(document.title)}, date: none)\n"
        f'#set page(paper: "{_PAPERS[document.paper]}")\n'
    ) + files("objectives.export").joinpath("pdf_layout.typ").read_text(encoding="utf-8")


def _parts(document: Document) -> Iterator[str]:
    """The source of each run of pages that share a label."""
    parts: list[tuple[str, list[Block]]] = [("", [])]
    for block in document.blocks:
        if isinstance(block, NewPage):
            parts.append((block.label, []))
        else:
            parts[-1][1].append(block)
    return (f"#part({prose(label)}, {_sequence(blocks)})\n" for label, blocks in parts if blocks)


def _batches(parts: Iterable[str]) -> Iterator[str]:
    batch = ""
    for part in parts:
        if batch and len(batch) + len(part) > _BATCH:
            yield batch
            batch = ""
        batch += part
    yield batch


def _sequence(blocks: Sequence[Block]) -> str:
    return "{\n" + "\n".join(map(_block, blocks)) + "\n}"


def _texts(texts: Iterable[str], longest_word: int = 30) -> str:
    return "(" + "".join(f"{prose(text, longest_word)}, " for text in texts) + ")"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"heading(level: {level}, {prose(text)})"
        case Paragraph(text, lead):
            return f"par(strong({prose(lead)}) + {prose(' ' + text)})" if lead else f"par({prose(text)})"
        case Formula(tex):
            return f"formula({formula(tex)})"
        case Blank(tex, unit):
            return f"blank({formula(tex)}, {literal(unit)})"
        case Fields(labels, unit):
            return f"fields({_texts(labels)}, {literal(unit)})"
        case Options(lines):
            return f"options({_texts(lines)})"
        case Space(lines):
            return f"room({lines})"
        case Together([Paragraph() as why, Formula(rule), Formula(worked)]) if fit_side_by_side(rule, worked):
            return f"together({_block(why)} + side-by-side({formula(rule)}, {formula(worked)}))"
        case Together(blocks):
            return f"{'question' if isinstance(blocks[0], Heading) else 'together'}({_sequence(blocks)})"
        case Table():
            return _table(block)
        case Chart():
            return chart(block)
        case NewPage():
            raise ValueError("a new page cannot start among blocks that stay together")
    assert_never(block)


def _table(table: Table) -> str:
    cells = _texts((cell for row in table.rows for cell in row), _LONGEST_IN_CELL)
    sides = "".join("right, " if numeric else "left, " for numeric in table.numeric)
    words = _texts(max(label.split() or [""], key=len) for label in table.header)
    return f"listing({_texts(table.header)}, {cells}, ({sides}), {words})"
