"""Whose entry is whose. Only an exact id is taken on trust; a guess is put to the teacher."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from objectives.assignments.fitting import Fitting
from objectives.assignments.queries import KINDS, Queries
from objectives.assignments.record import Paper, Returned, Student, legible
from objectives.worked.display import listing
from objectives.worked.reading import printable, quoted

_ID_HEADING = re.compile(r"id\b|idnumber|mail|login|user|number", re.IGNORECASE)
_ROW = re.compile(r"(.*), row (\d{1,7})")
_MOST_OFFERED = 20


def called(student: Student) -> str:
    return legible(student.id if student.name in ("", student.id) else f"{student.name} ({student.id})")


def _loose_id(text: str) -> str:
    """Without what typing or a spreadsheet changes: case, spaces, leading zeros, a mail domain.

    >>> _loose_id("007"), _loose_id("7.0"), _loose_id("AB 12@example.org")
    ('7', '7', 'ab12')
    """
    plain = unicodedata.normalize("NFKC", text).casefold().partition("@")[0].removesuffix(".0")
    return re.sub(r"\W", "", plain).lstrip("0")


def _loose_name(text: str) -> str:
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(sorted(re.findall(r"\w+", letters.casefold())))


def _by_file(returned: Sequence[Returned]) -> list[tuple[str, list[Returned]]]:
    """Where the row numbers start again, another table of the same name begins."""
    files: list[tuple[str, list[Returned]]] = []
    last = 0
    for entry in returned:
        match = None if entry.code else _ROW.fullmatch(entry.source)
        name, row = (match[1], int(match[2])) if match else (entry.source, 0)
        if not files or files[-1][0] != name or row <= last:
            files.append((name, []))
        files[-1][1].append(entry)
        last = row
    return files


class Matching:
    """`entries` has each student's entry to mark. `waiting` has those whose entry depends on an unsettled query."""

    def __init__(self, papers: Sequence[Paper], returned: Sequence[Returned], queries: Queries) -> None:
        students, self.fitting = [paper.student for paper in papers], Fitting(papers)
        self.students, self.queries = {student.id: student for student in students}, queries
        self.anyone = {f"id:{student.id}": called(student) for student in students}
        self.by_column: dict[str, dict[str, str]] = defaultdict(dict)  # value → id → the column's heading
        self.by_loose_id: dict[str, list[str]] = defaultdict(list)
        self.by_name: dict[str, list[str]] = defaultdict(list)
        for student in students:
            self._index(student)
        named = {id for entry in returned for id in (entry.id, *self.by_column.get(entry.id, ()))}
        self.absent = [id for id in self.students if id not in named]
        self.waiting: set[str] = set()
        self.remarks: list[str] = []
        found: dict[str, list[Returned]] = defaultdict(list)
        for name, entries in _by_file(returned):
            if self._answers_these_papers(name, entries):
                for entry in entries:
                    if self._is_usable(entry) and (owner := self._owner(entry)):
                        found[owner].append(entry)
        self.unclaimed = any(not query.ruling for query in queries.in_order())  # an entry that could be anyone's
        self.entries = {id: kept for id, entries in found.items() if (kept := self._one_of(id, entries))}

    def _index(self, student: Student) -> None:
        others = {value: heading for heading, value in student.columns if value and _ID_HEADING.search(heading)}
        for value, heading in others.items():
            self.by_column[value][student.id] = heading
        for loose in {_loose_id(value) for value in (student.id, *others)} - {""}:
            self.by_loose_id[loose].append(student.id)
        if name := _loose_name(student.name):
            self.by_name[name].append(student.id)

    def _answers_these_papers(self, table: str, entries: list[Returned]) -> bool:
        """Last week's table, or the private file of another deal, would give the whole class zero."""
        rows = []
        for entry in entries:
            ids = self.by_loose_id.get(_loose_id(entry.id)) or self.by_name.get(_loose_name(entry.id))
            if (id := entry.id if entry.id in self.students else ids[0] if ids else "") and not entry.fault:
                rows.append((id, entry))
        if not (why := self.fitting.misfit(rows)):
            return True
        kind, about = "other-assignment", [entry.answers for entry in entries]
        if not (ruling := self.queries.ask(kind, about, f"{printable(table)} {why}", KINDS[kind].options)):
            self.waiting.update(id for id, _ in rows)
        return ruling == "mark"

    def _is_usable(self, entry: Returned) -> bool:
        if entry.code and entry.code != self.queries.code:
            kind, message = "other-assignment", "was made for another assignment, so its numbers differ."
            options = KINDS["file" if entry.fault else kind].options
        elif entry.fault:
            kind, message, options = "file", f"cannot be read: {entry.fault}", KINDS["file"].options
            if entry.id:
                message += f" It has the id {quoted(entry.id)}: to mark it, leave this out and add a corrected copy."
        else:
            return True
        about = (entry.id, entry.code, entry.answers) if entry.id else entry.source
        ruling = self.queries.ask(kind, about, f"{printable(entry.source)} {message}", options)
        if not ruling:
            self.waiting.add(entry.id)
        return ruling == "mark"

    def _owner(self, entry: Returned) -> str:
        exact = list(dict.fromkeys([*self.students.keys() & {entry.id}, *self.by_column.get(entry.id, ())]))
        fitted = self.fitting.paper_of(entry)
        if entry.code and entry.id in self.students:  # we wrote that id ourselves
            if fitted not in ("", entry.id):
                own, other = called(self.students[entry.id]), called(self.students[fitted])
                self.remarks.append(f"{own} is marked on their own paper, though their answers fit that of {other}.")
            return entry.id
        if exact and entry.id.isdecimal() and entry.id not in self.students:
            # 12 may be one student's number in another column, or another's 0012 after a spreadsheet.
            exact += [id for id in self.by_loose_id.get(_loose_id(entry.id), ()) if id not in exact]
        named = self.by_name.get(_loose_name(entry.name), [])
        agreed = [id for id in exact if id in named] if named else exact
        if len(agreed) == 1 and agreed[0] in (entry.id, *self.by_column.get(entry.id, ())):
            if fitted not in ("", agreed[0]):
                return self._ask_whose(entry, agreed, fitted, "")
            if (owner := agreed[0]) != entry.id:
                heading = quoted(self.by_column[entry.id][owner])
                self.remarks.append(
                    f"{printable(entry.source)} is matched to {called(self.students[owner])} by the roster's {heading}."
                )
            return owner
        alike = [*self.by_loose_id.get(_loose_id(entry.id), ()), *self.by_name.get(_loose_name(entry.id), ())]
        likely = [*exact, *named] if exact else [id for id in alike if id in named] or [*alike, *named]
        doubt = "That fits more than one student." if exact else "The roster has no such id." if entry.id else ""
        return self._ask_whose(entry, likely, fitted, doubt)

    def _ask_whose(self, entry: Returned, likely: list[str], fitted: str, doubt: str) -> str:
        likely = list(dict.fromkeys(filter(None, [*likely, fitted])))
        has = f"the id {quoted(entry.id)}" if entry.id else "no id"
        if entry.name:
            has += f" and the name {quoted(entry.name)}"
        fit = f"Its answers fit the paper of {called(self.students[fitted])}." if fitted else ""
        names = [called(self.students[id]) for id in likely]
        guess = f"It is probably {names[0]}." if len(names) == 1 else f"It could be {listing(names)}." if names else ""
        if likely == [fitted]:
            guess = ""
        options = {"likely": names[0]} if len(likely) == 1 else {f"id:{id}": self.anyone[f"id:{id}"] for id in likely}
        options |= {f"id:{id}": self.anyone[f"id:{id}"] for id in self.absent[:_MOST_OFFERED] if id not in likely}
        message = " ".join(filter(None, [f"{printable(entry.source)} has {has}.", doubt, fit, guess]))
        about = (entry.id, entry.name, entry.answers, likely)
        ruling = self.queries.ask("unknown", about, message, options | KINDS["file"].options, self.anyone)
        if not ruling:
            self.waiting.update(likely)
        return {"likely": "".join(likely), "ignore": ""}.get(ruling, ruling.removeprefix("id:"))

    def _one_of(self, id: str, entries: list[Returned]) -> Returned | None:
        who, answers = called(self.students[id]), [entry.answers for entry in entries]
        if len(set(answers)) == 1:
            if len(entries) > 1:
                self.remarks.append(f"{who} has {len(entries)} entries with the same answers, which count as one.")
            return entries[0]
        by_place = dict(zip(["first", *map(str, range(2, len(entries))), "last"], entries, strict=True))
        options = {place: printable(entry.source) for place, entry in by_place.items()}
        differing = [str(n) for n, typed in enumerate(zip(*answers, strict=False), 1) if len(set(typed)) > 1]
        where = f"question{'s' if len(differing) > 1 else ''} {listing(differing)}"
        if len(differing) == 1:
            where += ": " + ", then ".join(quoted(typed[int(differing[0]) - 1]) for typed in answers)
        message = f"{who} has {len(entries)} entries, which differ in {where}."
        if not (ruling := self.queries.ask("repeated", (id, answers), message, options)):
            self.waiting.add(id)
        return by_place.get(ruling)
