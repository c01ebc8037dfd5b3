"""A worksheet as JSON. It is the teacher's data, so it always has the answers."""

import json
from typing import Any

from objectives.worked.display import to_json
from objectives.worked.worksheet import Item, Worksheet


def render(sheet: Worksheet) -> bytes:
    versions = [
        {"version": version.number, "seed": version.seed, "questions": [_question(item) for item in version.items]}
        for version in sheet.versions
    ]
    return (
        json.dumps(
            {"title": sheet.title, "base": sheet.base, "versions": versions},
            ensure_ascii=False,
            allow_nan=False,
            indent=1,
        )
        + "\n"
    ).encode()


def _question(item: Item) -> dict[str, Any]:
    question = item.question
    names = ("cell", "kind", "form", "seed", "prompt", "inputs", "asked", "answer", "unit", "tolerance", "hint")
    steps = [
        {
            "title": step.title,
            "formula": step.formula,
            "worked": step.worked,
            "value": to_json(step.value),
            "why": step.why,
        }
        for step in question.steps
    ]
    return (
        {name: getattr(question, name) for name in names}
        | {"style": item.style, "mistakes": [mistake._asdict() for mistake in question.mistakes], "steps": steps}
        | ({"choices": question.choices} if question.choices else {})
    )
