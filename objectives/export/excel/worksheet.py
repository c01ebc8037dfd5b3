"""A worksheet as an Excel workbook: a row for each question, and formulas that mark the answers typed in."""

import io
import math
from collections.abc import Iterable, Sequence

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from objectives.export.excel.examples import HEADER, INPUT, REMARK, TITLE, Style, write_text
from objectives.export.worksheet_document import answer_of, has_inline_answers, has_key, lettered, posed
from objectives.worked.display import same, width
from objectives.worked.notation import plain
from objectives.worked.question import Question
from objectives.worked.worksheet import Item, Worksheet

_TYPED = "Your answer"
_PLACE = {"Version": 9, "Seed": 11, "No.": 6, "Cell": 15}  # each column's width in characters
_ASKED = {"Question": 60, "Options": 34, _TYPED: 14, "Unit": 9, "Working": 60}
_ANSWERED = {"Mark": 26, "Answer": 20, "Tolerance": 11, "Steps": 60, "Likely wrong answers": 60}
_HEADER_ROW = 3  # after the title, the guide and the name line
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # points; the second is Excel's limit
PAPER_CODES = {"a4": 9, "letter": 1}  # Excel's
CELL: Style = {"text_wrap": True, "valign": "top", "align": "left", "border": 1, "border_color": "#C8CDD6"}
_TYPE_HERE = "Type each answer in its yellow box: a number without its unit, or an option's letter."


def render(worksheet: Worksheet) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        if worksheet.part == "key":
            _Table(book, worksheet, "Key", _PLACE | {"Question": 60, _TYPED: 14, "Unit": 9} | _ANSWERED).write()
        else:
            answers = _ANSWERED if has_inline_answers(worksheet) else {}
            questions = _Table(book, worksheet, "Questions", _PLACE | _ASKED | answers)
            questions.write()
            if has_key(worksheet):
                _Table(book, worksheet, "Key", _PLACE | {"Unit": 9} | _ANSWERED, typed_in=questions).write()
    return file.getvalue()


def row_height(cells: Iterable[tuple[str, int]]) -> int:
    """For texts in columns of these widths, with two lines for a mark: not every program fits a row to its text."""
    lines = (sum(math.ceil(width(line) / (room - 3)) for line in text.splitlines()) for text, room in cells)
    return min(max(2, *lines) * _LINE_HEIGHT + 6, _TALLEST_ROW)


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))


def _steps(question: Question) -> str:
    steps = [f"{n}. {step.title}: {plain(step.worked)}" for n, step in enumerate(question.steps, 1)]
    return _lines([*steps, question.why])


def _working(item: Item) -> str:
    question = item.question
    if item.style == "worked":
        return _lines([_steps(question), f"Answer: {answer_of(question)}"])
    if item.style == "blanks":
        rules = [f"{n}. {step.title}: {plain(step.formula)} = ____" for n, step in enumerate(question.steps, 1)]
        return _lines(rules) or f"Hint: {question.hint}"
    return ""


def _wrong_answers(question: Question) -> str:
    return _lines(
        [f"{lettered(question, m.value)[:3] if question.choices else m.title + ':'} {m.why}" for m in question.mistakes]
    )


def _mark(question: Question, typed: str, answer: str, tolerance: str) -> str:
    """A formula over three cell references. It gives "right", "give more digits", or "wrong" and any known mistake."""
    if question.choices:
        letter = f'UPPER(TRIM(SUBSTITUTE(SUBSTITUTE({typed},"(",""),")","")))'
        verdict = f'IF(LEN({letter})<>1,"type a letter",IF({letter}=MID({answer},2,1),"right","wrong"))'
    else:
        verdict = f'IF(ISNUMBER({typed}),{_mark_number(question, typed, answer, tolerance)},"type a number")'
    return f'=IF(ISBLANK({typed}),"unanswered",{verdict})'


def _mark_number(question: Question, typed: str, answer: str, tolerance: str) -> str:
    """The practice page's rules in the same order, but that a cell cannot tell 3.30 from 3.3."""

    def near(value: float | str, reach: float = 0) -> str:
        return f"ABS({typed}-({float(value):.12G}))<={reach or abs(float(value)) * 1e-9:G}"

    error, again = f"ABS({typed}-{answer})", "give more digits"
    ties = [tie for tie in question.ties if not any(same(tie, float(each.value)) for each in question.mistakes)]
    rules = [(near(tie), again) for tie in ties]
    rules += [(test, "right") for test in (f"{error}<={tolerance}", *map(near, question.roundings))]
    rules += [(near(each.value, each.tolerance), f"wrong: {each.title}") for each in question.mistakes]
    if question.close:
        one_digit = f"ROUND({answer},-INT(LOG10(ABS({answer}))))"
        rules.append((f"OR({error}<={question.close:G},{typed}={one_digit})", again))
    formula = '"wrong"'
    for test, verdict in reversed(rules):
        text = verdict.replace('"', '""')
        formula = f'IF({test},"{text}",{formula})'
    return formula


class _Table:
    """One tab. A question has the same row on every tab."""

    def __init__(
        self, book: Workbook, worksheet: Worksheet, name: str, widths: dict[str, int], typed_in: "_Table | None" = None
    ) -> None:
        self.book, self.worksheet, self.tab, self.typed_in = book, worksheet, book.add_worksheet(name), typed_in or self
        items = [item for version in worksheet.versions for item in version.items]
        needed = {
            "Options": any(item.question.choices for item in items),
            "Working": any(item.style != "bare" for item in items),
        }
        self.widths = {label: room for label, room in widths.items() if needed.get(label, True)}
        self.columns = {label: column for column, label in enumerate(self.widths)}
        self.plain, self.box = book.add_format(CELL), book.add_format(CELL | INPUT)

    def write(self) -> None:
        self.write_head()
        row, breaks = _HEADER_ROW, []
        for version in self.worksheet.versions:
            for number, item in enumerate(version.items, 1):
                row += 1
                self.write_row(row, {"Version": version.number, "Seed": version.seed, "No.": number}, item)
            breaks.append(row + 1)
        self.tab.autofilter(_HEADER_ROW, 0, row, len(self.columns) - 1)
        self.tab.freeze_panes(_HEADER_ROW + 1, 0)
        self.tab.hide_gridlines(2)
        self.tab.set_paper(PAPER_CODES[self.worksheet.paper])
        self.tab.set_landscape()
        self.tab.set_margins(0.4, 0.4, 0.5, 0.5)
        # A fixed scale, because Excel ignores page breaks when it is told to fit the width.
        self.tab.set_print_scale(min(100, 9_800 // sum(self.widths.values())))
        self.tab.set_h_pagebreaks(breaks[:-1])
        self.tab.repeat_rows(0, _HEADER_ROW)

    def write_head(self) -> None:
        asks = self.tab.name == "Questions"
        guide = _TYPE_HERE if self.typed_in is self else "Mark follows the answers typed on the Questions tab."
        write_text(
            self.tab,
            0,
            0,
            self.worksheet.title if asks else f"Key: {self.worksheet.title}",
            self.book.add_format(TITLE),
        )
        edition = f"Edition {self.worksheet.edition}. " if self.worksheet.edition > 1 else ""
        write_text(self.tab, 1, 0, f"{edition}Base {self.worksheet.base}. {guide}", self.book.add_format(REMARK))
        if asks and self.worksheet.name_line:
            write_text(self.tab, 2, 0, "Name", None)
            self.tab.merge_range(2, 1, 2, 3, "", self.box)
        for column, (label, room) in enumerate(self.widths.items()):
            write_text(self.tab, _HEADER_ROW, column, label, self.book.add_format(HEADER))
            self.tab.set_column(column, column, room)

    def write_row(self, row: int, place: dict[str, int], item: Item) -> None:
        question, asked = item.question, item.style != "worked"
        values: dict[str, float | str] = {
            **place,
            "Cell": question.cell,
            "Question": posed(item),
            "Options": _lines([lettered(question, option) for option in question.choices]),
            "Working": _working(item),
            "Unit": "" if question.choices else question.unit,
        }
        if "Answer" in self.columns:
            values |= {
                "Answer": answer_of(question) if question.choices else question.answer,
                "Tolerance": "" if question.choices else question.tolerance,
                "Steps": _steps(question),
                "Likely wrong answers": _wrong_answers(question),
            }
        self.tab.set_row(row, row_height((str(values.get(label, "")), room) for label, room in self.widths.items()))
        for label, column in self.columns.items():
            value = values.get(label, "")
            if label == "Mark" and asked:
                typed = f"{self.typed_in.tab.name}!{self.typed_in.at(row, _TYPED)}"
                formula = _mark(question, typed, self.at(row, "Answer"), self.at(row, "Tolerance"))
                self.tab.write_formula(row, column, formula, self.plain, "unanswered")
            elif value == "":
                self.tab.write_blank(row, column, None, self.box if label == _TYPED and asked else self.plain)
            elif isinstance(value, str):
                write_text(self.tab, row, column, value, self.plain)
            else:
                self.tab.write_number(row, column, value, self.plain)

    def at(self, row: int, label: str) -> str:
        return xl_rowcol_to_cell(row, self.columns[label])
