"""Worked examples as JSON, with every number at full precision."""

import json
from collections.abc import Sequence

from objectives.worked.display import to_json
from objectives.worked.example import Example, Step


def render(examples: Sequence[Example]) -> bytes:
    objects = [_example(example) for example in examples]
    return write(objects[0] if len(objects) == 1 else {"examples": objects})


def write(data: object) -> bytes:
    return (json.dumps(data, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode()


def _example(example: Example) -> dict[str, object]:
    columns = {column.name: column.label for column in example.table}
    rows = zip(*(column.values for column in example.table), strict=True)
    check = example.check
    return {
        "cell": example.cell,
        "title": example.title,
        "inputs": example.inputs,
        "problem": example.problem,
        "results": {result.name: to_json(result.value) for result in example.results},
        "units": {result.name: result.unit for result in example.results if result.unit},
        "verdict": example.verdict,
        "columns": columns,
        "table": [
            {name: cell if isinstance(cell, str) else to_json(cell) for name, cell in zip(columns, row, strict=True)}
            for row in rows
        ],
        "steps": [_step(step) for step in example.steps],
        "check": check and _step(check.step) | {"result": check.result, "agrees": check.agrees},
        "mistakes": [mistake._asdict() | {"value": to_json(mistake.value)} for mistake in example.mistakes],
    }


def _step(step: Step) -> dict[str, object]:
    return {
        "title": step.title,
        "formula": step.formula,
        "numbers": step.worked,
        "value": to_json(step.value),
        "unit": step.unit,
        "why": step.why,
    }
