"""A marked class as one file: for Canvas or Moodle to import, as a detailed table, as JSON, or to read."""

import io
import json
import re
from collections.abc import Callable, Iterable, Sequence

from objectives.assignments.marking import Marked, MarkedStudent, points_text
from objectives.assignments.matching import called
from objectives.assignments.misconceptions import misconceptions
from objectives.assignments.record import Student, legible
from objectives.export import FORMATS, find_format
from objectives.export.data.formula_guard import csv_of, guarded
from objectives.export.worksheet_document import answer_of
from objectives.worked.display import width
from objectives.worked.reading import printable

GRADEBOOK_FORMATS = {
    "canvas": FORMATS["csv"]._replace(label="Canvas gradebook"),
    "moodle": FORMATS["csv"]._replace(label="Moodle gradebook"),
    **{name: FORMATS[name] for name in ("xlsx", "csv", "json", "text")},
}
_MOODLE_NO_GRADE = "-"  # Moodle's own sign for it; an empty cell is not safe in a new grade item
# Canvas drops a column whose heading holds one of these, and its test minds capitals.
_CANVAS_RESERVED = re.compile(r"(Current|Final|Override) (Score|Points|Grade)|^(Student|Section)$")
_UNTITLED = "Assignment"
_WIDEST_COLUMN = 60

Row = Sequence[str | float | None]


def gradebook(marked: Marked, format: str) -> bytes:
    find_format(format, GRADEBOOK_FORMATS)
    return _WRITERS[format](marked)


def _csv(rows: Iterable[Row], encoding: str = "utf-8", no_number: str = "") -> bytes:
    def cell(value: str | float | None) -> str:
        if isinstance(value, str):
            return guarded(legible(value, " "))
        return no_number if value is None else points_text(value)

    return csv_of([[cell(value) for value in row] for row in rows]).encode(encoding)


def _column(student: Student, heading: str) -> str:
    """The student's value in the first of the roster's columns whose whole heading fits the pattern."""
    return next((value for name, value in student.columns if re.fullmatch(heading, name, re.IGNORECASE)), "")


def _email(student: Student) -> str:
    return _column(student, "e-?mail( address)?") or (student.id if "@" in student.id else "")


def _canvas_student(student: Student) -> list[str]:
    headings = {heading for heading, _ in student.columns}
    if ("ID" in headings and headings & {"SIS User ID", "SIS Login ID"}) or {"Student", "ID", "Section"} <= headings:
        ids = [_column(student, heading) for heading in ("ID", "SIS User ID", "SIS Login ID")]
    else:  # Canvas takes any number under ID for its own user number, which could be another student's
        login = _column(student, "(sis )?login( id)?|user ?name") or _email(student)
        ids = ["", _column(student, "SIS User ID") or student.id, login or student.id]
    return [student.name, *ids, _column(student, "Section")]


def _canvas(marked: Marked) -> bytes:
    title = _CANVAS_RESERVED.sub(lambda words: words[0].lower(), marked.assignment.title) or _UNTITLED
    header: Row = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    possible: Row = ["Points Possible", "", "", "", "", marked.possible]
    return _csv([header, possible, *([*_canvas_student(each.student), each.points] for each in marked.students)])


def _moodle(marked: Marked) -> bytes:
    def row(student: Student, points: float | None) -> Row:
        has_own = any(heading.casefold() == "id number" for heading, _ in student.columns)
        number = _column(student, "id number") if has_own else student.id
        return [student.name, number, _email(student), _column(student, "user ?name"), points]

    header: Row = ["Full name", "ID number", "Email address", "Username", marked.assignment.title or _UNTITLED]
    return _csv([header, *(row(each.student, each.points) for each in marked.students)], no_number=_MOODLE_NO_GRADE)


def _details(marked: Marked) -> list[Row]:
    parts = ("points", "answer", "right answer", "mistake")
    numbers = range(1, len(marked.assignment.tasks) + 1)
    rows: list[Row] = [
        ["id", "name", "points", "out of", "status", *(f"Q{n} {part}" for n in numbers for part in parts)]
    ]
    for student, points, answers, status, _ in marked.students:
        cells = [cell for each in answers for cell in (each.points, each.typed, answer_of(each.question), each.title)]
        rows.append([student.id, student.name, points, marked.possible, status, *cells])
    return rows


def _workbook(marked: Marked) -> bytes:
    from xlsxwriter import Workbook

    from objectives.export.excel.examples import HEADER, write_text

    queries: list[Row] = [
        [each.key, each.message, each.options.get(each.ruling, "unsettled")] for each in marked.queries
    ]
    remarks: list[Row] = [["", remark, ""] for remark in marked.remarks]
    mistakes: list[Row] = [[each.title, each.students, ", ".join(each.cells)] for each in misconceptions(marked)]
    sheets: dict[str, list[Row]] = {
        "Marks": _details(marked),
        "Queries": [["key", "query", "ruling"], *queries, *remarks],
        "Mistakes": [["mistake", "students", "cells"], *mistakes],
    }
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        heading, text = book.add_format(HEADER), book.add_format({"num_format": "@"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 2 if name == "Marks" else 0)
            for column, values in enumerate(zip(*rows, strict=True)):
                sheet.set_column(column, column, min(2 + max(len(str(value)) for value in values), _WIDEST_COLUMN))
                for row, value in enumerate(values):
                    if isinstance(value, int | float):
                        sheet.write_number(row, column, value)
                    elif value:
                        write_text(sheet, row, column, legible(value, " "), text if row else heading)
    return file.getvalue()


def _student_json(each: MarkedStudent) -> dict[str, object]:
    answers = [
        {
            "typed": answer.typed,
            "answer": answer.question.answer,
            "right": answer.right,
            "mistake": answer.mistake or None,
            "points": answer.points,
            "message": answer.message,
        }
        for answer in each.answers
    ]
    points = {"points": each.points, "points_so_far": each.points_so_far}
    return {"id": each.student.id, "name": each.student.name, **points, "status": each.status, "answers": answers}


def _json(marked: Marked) -> bytes:
    content = {
        "title": marked.assignment.title,
        "possible": marked.possible,
        "partial": marked.partial,
        "students": [_student_json(each) for each in marked.students],
        "queries": [query._asdict() | {"ruling": query.ruling or None} for query in marked.queries],
        "remarks": marked.remarks,
        "misconceptions": [each._asdict() for each in misconceptions(marked)],
    }
    return f"{json.dumps(content, ensure_ascii=False, indent=1)}\n".encode(errors="replace")


def _text(marked: Marked) -> bytes:
    names = [called(each.student) for each in marked.students]
    widest = max(map(width, names), default=0)
    lines = [f"{printable(marked.assignment.title)}: points out of {points_text(marked.possible)}", ""]
    for name, each in zip(names, marked.students, strict=True):
        status = "" if each.status == "marked" else each.status
        if each.points is None and each.source:
            status += f" ({points_text(each.points_so_far)} so far)"
        lines.append(f"{name}{' ' * (widest - width(name))}  {points_text(each.points):>6}  {status}".rstrip())
    if found := misconceptions(marked):
        lines += ["", "Mistakes, by how many students made them"]
        lines += [f"{each.students:>4}  {each.title} ({', '.join(each.cells)})" for each in found]
    return "\n".join([*lines, ""]).encode()


_WRITERS: dict[str, Callable[[Marked], bytes]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "xlsx": _workbook,
    "csv": lambda marked: _csv(_details(marked), "utf-8-sig"),  # Excel needs the byte-order mark to assume UTF-8
    "json": _json,
    "text": _text,
}
