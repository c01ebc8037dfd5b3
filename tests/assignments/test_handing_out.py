"""The files of an assignment, read back with other programs' readers."""

import csv
import io
import zipfile
from dataclasses import replace

import docx
import pytest
from pypdf import PdfReader

from objectives.assignments.dealing import new_assignment, with_students
from objectives.assignments.handing_out import HANDOUT_FORMATS, file_names, handed_out, student_files, zipped
from objectives.assignments.record import Paper, Student, Task
from objectives.cells import InputError
from objectives.export import render_each
from objectives.export.blocks import Document, NewPage, Paragraph
from objectives.export.pdf.writer import for_copier
from objectives.practice.marking import mark

CLASS = [Student("007", "Zoë O'Neil"), Student("=1+1", '#panic("x") <b>&amp; $y$'), Student("3", "")]
TASKS = [Task("mean-loss", "perplexity", 2.5), Task("padding", "why"), Task("uniform", "example", 1, "vocab=6")]


@pytest.fixture(scope="module")
def assignment():
    return with_students(replace(new_assignment("Week 3", TASKS, paper_size="letter"), secret="5ec2e7" * 8), CLASS)


@pytest.fixture(scope="module")
def files(assignment):
    return dict(handed_out(assignment))


def pages(pdf):
    return ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_each_sheet_has_its_own_student_questions_and_points(assignment, files):
    names = ["students/007_Zoë-O-Neil.pdf", "students/1-1_panic-x-b-amp-y.pdf", "students/3.pdf"]
    assert list(files) == ["private/assignment.json", "private/answers.csv", *names, "copier.pdf", "private/key.pdf"]
    for name, (student, _, questions) in zip(names, assignment.papers, strict=True):
        text = "".join(pages(files[name]))
        for wanted in (student.id, student.name, "4.5 points", "(2.5 points)", *(each.prompt for each in questions)):
            assert "".join(wanted.split()) in text
        assert ("NameDate" in text) == (not student.name)
        assert list(student_files(assignment, "pdf", only=student.id)) == [
            (name.removeprefix("students/"), files[name])
        ]


def everything_in(data):
    """Metadata included, with nothing left compressed."""
    if data.startswith(b"%PDF"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}


@pytest.mark.parametrize("format", HANDOUT_FORMATS)
def test_a_sheet_is_the_same_whatever_the_key_the_secret_and_the_classmates(assignment, format, monkeypatch):
    """So none of them can be worked out from it. A workbook also has a code, which is a one-way hash."""
    monkeypatch.setattr("objectives.assignments.workbook.code", lambda _: "0123abcd")
    student, _, questions = assignment.papers[1]
    others = [
        replace(
            each,
            answer=each.choices[each.choices.index(each.answer) - 1] if each.choices else 123.456,
            inputs={},
            mistakes=(),
            tolerance=9,
            hint="",
            why="",
            steps=each.steps[:1] * len(each.steps),
        )
        for each in questions
    ]
    alone = replace(assignment, secret="another", papers=(Paper(student, (9, 9, 9), tuple(others)),))
    [(name, expected)] = student_files(alone, format)
    assert everything_in(dict(handed_out(assignment, format))[f"students/{name}"]) == everything_in(expected)


def test_a_word_sheet_has_its_name_as_text(assignment):
    [(_, data)] = student_files(assignment, "docx", only="=1+1")
    file = docx.Document(io.BytesIO(data))
    assert [each.text.strip() for each in file.paragraphs[1:3]] == [f"{CLASS[1].name} (=1+1)", "4.5 points in all."]
    assert (file.core_properties.title, file.core_properties.comments) == ("Week 3", "")


@pytest.mark.parametrize(("lengths", "padded"), [((1, 3, 2), 4), ((2, 1), 2), ((1,), 2)])
def test_the_copier_gives_everyone_the_same_even_length(lengths, padded):
    sheets = [Document("T", [NewPage(""), Paragraph(f"S{n}")] * count, "letter") for n, count in enumerate(lengths)]
    copier = for_copier(list(render_each(sheets, "pdf")), "T")
    wanted = [f"S{n}" if page < count else "" for n, count in enumerate(lengths) for page in range(padded)]
    assert [text[:2] for text in pages(copier)] == wanted
    assert {tuple(page.mediabox) for page in PdfReader(io.BytesIO(copier)).pages} == {(0, 0, 612, 792)}


def test_the_copier_s_file_is_sound_and_a_text_that_looks_like_pdf_stays_text(caplog):
    title = "Zoë (1 0 R) endobj \\ stream"
    sheets = list(render_each([Document(title, [NewPage(""), Paragraph(title + end)]) for end in "AB"], "pdf"))
    reader = PdfReader(io.BytesIO(copier := for_copier(sheets, title)), strict=True)
    assert reader.metadata.title == title and not caplog.records  # pypdf logs what it has to repair
    assert pages(copier) == [*pages(sheets[0]), "", *pages(sheets[1]), ""]


def test_the_table_and_the_key_hold_everyones_answers(assignment, files):
    header, *rows = csv.reader(io.StringIO(files["private/answers.csv"].decode("utf-8-sig")))
    assert header[:4] == ["id", "name", "1", "2"] and [row[0] for row in rows] == ["007", "'=1+1", "3"]
    for row, paper, page in zip(rows, assignment.papers, pages(files["private/key.pdf"]), strict=True):
        number, choice, _ = paper.questions
        assert mark(number, row[2]).right and choice.choices["ABCDEFGH".index(row[3])] == choice.answer
        assert paper.student.id in page and f"Answer:{row[2]}" in page and f"Answer:({row[3]})" in page


def test_file_names_are_safe_distinct_and_lasting(assignment):
    def named(students):
        return list(
            file_names(replace(assignment, papers=[Paper(Student(*each), (), ()) for each in students])).values()
        )

    students = [("../../x", "C:\\y"), ("con", ""), ("Nul.a", "b"), ("a", ""), ("A", ""), ("a_2", ""), ("?", "\u202e")]
    wanted = ["x_C-y", "_con", "_Nul.a_b", "a", "A_2", "a_2_2", "student"]
    assert named(students) == wanted and named(students[:4]) == wanted[:4]
    assert named([("-1", "猫" * 99), ("a.b@example.org", "प्रिया")]) == ["1_" + "猫" * 20, "a.b@example.org_प्रिया"]


def test_progress_rises_to_the_end_and_the_zip_holds_every_file(assignment, files):
    shares = []
    with zipfile.ZipFile(io.BytesIO(zipped(handed_out(assignment, progress=shares.append)))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert shares == sorted(shares) and shares[0] < 0.2 and shares[-1] == 1
    with pytest.raises(InputError, match="“7”"):
        student_files(assignment, "pdf", only="7")
