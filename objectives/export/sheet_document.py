"""What a worksheet and its key say. The writers only decide how they look."""

from collections.abc import Iterator

from objectives.export.blocks import (
    Blank,
    Block,
    Document,
    Fields,
    Formula,
    Heading,
    NewPage,
    Options,
    Paragraph,
    Space,
    Together,
)
from objectives.export.document import step_block
from objectives.worked.display import same
from objectives.worked.question import Question
from objectives.worked.worksheet import Item, Version, Worksheet

_LETTERS = "ABCDEFGH"


def sheet_document(sheet: Worksheet) -> Document:
    """Every version, and then every version's key, so that the students' pages print as one run."""
    blocks: list[Block] = []
    if sheet.part != "key":
        blocks += [block for version in sheet.versions for block in _version(sheet, version)]
    if has_key(sheet):
        blocks += [block for version in sheet.versions for block in _key(sheet, version)]
    return Document(sheet.title, blocks, sheet.paper)


def has_key(sheet: Worksheet) -> bool:
    return sheet.part == "key" or (sheet.part == "all" and sheet.answers == "key")


def has_inline_answers(sheet: Worksheet) -> bool:
    return sheet.part == "all" and sheet.answers == "inline"


def version_label(sheet: Worksheet, version: Version) -> str:
    """All that is needed, with the cells that the sheet names, to make this version again."""
    return f"Version {version.number} · seed {version.seed} · base {sheet.base}"


def lettered(question: Question, option: float | str) -> str:
    return f"({_LETTERS[question.choices.index(str(option))]}) {option}"


def answer_of(question: Question) -> str:
    return lettered(question, question.answer) if question.choices else question.answer_text


def _version(sheet: Worksheet, version: Version) -> Iterator[Block]:
    yield NewPage(version_label(sheet, version))
    yield Heading(sheet.title, 1)
    yield Paragraph(version_label(sheet, version))
    if sheet.name_line:
        yield Fields(("Name", "Date"))
    for number, item in enumerate(version.items, 1):
        yield from _item(number, item, has_inline_answers(sheet))


def _item(number: int, item: Item, inline: bool) -> list[Block]:
    question = item.question
    blocks: list[Block] = [Heading(f"{number}. {question.title}", 2), Paragraph(question.prompt)]
    if question.choices:
        blocks.append(Options([lettered(question, option) for option in question.choices]))
    if item.style == "worked":
        steps = [step_block(step, f"{step.title}.") for step in question.steps]
        return [Together(blocks), *steps, _answer(question)]
    if item.style == "blanks":
        blocks += _blanks(question)
    elif not question.choices:
        blocks.append(Space(min(2 + 2 * len(question.steps), 8)))
    if inline:
        blocks.append(_answer(question))
    elif not question.choices and item.style == "bare":  # otherwise the last blank is the answer
        blocks.append(Fields(("Answer",), question.unit))
    return [Together(blocks)]


def _blanks(question: Question) -> list[Block]:
    """Each step's rule to fill in. The first is done as a model, unless it would give the answer away."""
    if not question.steps:
        return [Paragraph(question.hint, "Hint.")]
    blocks: list[Block] = []
    for number, step in enumerate(question.steps):
        modelled = number == 0 and len(question.steps) > 2 and not same(step.value, question.steps[-1].value)
        blocks += [Paragraph(f"{step.title}."), Formula(step.worked) if modelled else Blank(step.formula, step.unit)]
    return blocks


def _answer(question: Question) -> Paragraph:
    return Paragraph(f"{answer_of(question)}. {question.why}".strip(), "Answer:")


def _key(sheet: Worksheet, version: Version) -> Iterator[Block]:
    yield NewPage(f"Key · {version_label(sheet, version)}")
    yield Heading(f"Key: {sheet.title}", 1)
    yield Paragraph(version_label(sheet, version))
    for number, (question, _) in enumerate(version.items, 1):
        steps = [Formula(step.worked) for step in question.steps]
        yield Together([Heading(f"{number}. {question.title}", 2), _answer(question), *steps])
        by_letter = sorted(
            question.mistakes, key=lambda each: question.choices.index(str(each.value)) if question.choices else 0
        )
        for mistake in by_letter:
            lead = f"Not {lettered(question, mistake.value)[:3]}:" if question.choices else f"{mistake.title}:"
            yield Paragraph(mistake.why, lead)
