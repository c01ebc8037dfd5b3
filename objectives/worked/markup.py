"""The parts of a worked example as HTML. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from objectives.worked.display import POWER, is_numeric, shown
from objectives.worked.example import Column, Step
from objectives.worked.mathml import mathml


def prose(text: str) -> str:
    """Plain text, with our own powers of ten raised."""
    return POWER.sub(r"<sup>\1</sup>", escape(text))


def tag(name: str, inner: str | Iterable[str] = "", **attributes: object) -> str:
    """An element around markup that is already safe. `class_` is class, and `data_x` is data-x."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{inner if isinstance(inner, str) else ''.join(inner)}</{name}>"


def scrolling(inner: str, label: str) -> str:
    """A box that scrolls sideways, by keyboard too, when its content is wider than the screen."""
    return tag("div", inner, class_="scroll", tabindex=0, role="group", aria_label=label)


def step_html(step: Step) -> str:
    formulas = tag("div", mathml(step.formula), class_="rule") + tag("div", mathml(step.worked), class_="worked")
    words = tag("strong", prose(step.title)) + tag("p", prose(step.why))
    return tag("li", tag("div", words) + tag("div", formulas, class_="formulas"), class_="step")


def table_html(columns: Sequence[Column], decimals: int) -> str:
    head, cells = [], []
    for column in columns:
        kind, written = ("number", prose) if is_numeric(column) else ("text", escape)
        head.append(tag("th", escape(column.label), scope="col", class_=kind))
        cells.append([f'<td class="{kind}">{written(text)}</td>' for text in shown(column, decimals)])
    rows = (tag("tr", row) for row in zip(*cells, strict=True))
    return tag("table", tag("thead", tag("tr", head)) + tag("tbody", rows))
