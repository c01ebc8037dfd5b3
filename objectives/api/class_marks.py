"""Marking an assignment. Files are read once, and the page sends their entries back with each round of rulings."""

from itertools import accumulate
from typing import Any

from objectives.api.asked import Asked, File
from objectives.api.assignment import opened, or_question, well_formed
from objectives.api.files import warned_file
from objectives.api.remedies import lecture_link, practice_link
from objectives.assignments.feedback import FEEDBACK_FORMATS, feedback_files
from objectives.assignments.gradebook import GRADEBOOK_FORMATS, gradebook
from objectives.assignments.handing_out import zipped
from objectives.assignments.marking import Marked, mark_class
from objectives.assignments.record import MAX_TASKS, Returned
from objectives.assignments.returned import read_returned
from objectives.export.blocks import Progress
from objectives.views import Json
from objectives.views.assignment import file_name, marked_view
from objectives.worked.display import plural


def returned(asked: Asked) -> Json:
    """The upload is the files end to end, and `files` has each one's name and size."""
    listed: list[Any] = asked.field("files", [])
    with well_formed("files"):
        ends = [0, *accumulate(each["size"] for each in listed)]
        files = [(str(each["name"]), asked.upload[ends[n] : ends[n + 1]]) for n, each in enumerate(listed)]
    questions, column = asked.whole("questions", 1, MAX_TASKS), asked.field("id-column", "") or None
    return or_question(lambda: {"entries": read_returned(files, questions, column, progress=asked.progress)})


def _marked(asked: Asked, progress: Progress = lambda _: None) -> Marked:
    assignment = opened(asked.upload)
    listed: list[Any] = asked.field("entries", [])
    with well_formed("answers"):
        entries = [
            Returned(str(source), str(id), str(name), tuple(map(str, answers)), str(code), str(fault))
            for source, id, name, answers, code, fault in listed
        ]
        if any(len(entry.answers) != len(assignment.tasks) and not entry.fault for entry in entries):
            raise ValueError
        partial = float(str(asked.fields.get("partial", 0)))
    return mark_class(assignment, entries, partial, asked.texts("rulings"), progress)


def mark(asked: Asked) -> Json:
    marked = _marked(asked, asked.progress)
    links = {"lecture": lecture_link(marked), "practice": practice_link(marked)}
    return marked_view(marked, asked.texts("rulings")) | links


def marks_file(asked: Asked) -> File:
    marked = _marked(asked)

    def make() -> File:
        if asked.field("part", "") == "feedback":
            format, _ = asked.format(FEEDBACK_FORMATS, nearest="pdf")
            data = zipped(feedback_files(marked, format, asked.progress))
            return File(file_name(marked.assignment, "feedback.zip"), "application/zip", data)
        format, spec = asked.format(GRADEBOOK_FORMATS)
        ending = "grades" if format == spec.extension else f"grades-{format}"
        return File(file_name(marked.assignment, f"{ending}.{spec.extension}"), spec.mime, gradebook(marked, format))

    file = warned_file(make)
    if waiting := sum(each.status == "unsettled" for each in marked.students):
        warning = f"It has no grade for {plural(waiting, 'student')} with something still to settle."
        return file._replace(warning=f"{warning} {file.warning}".strip())
    return file
