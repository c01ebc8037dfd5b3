"""A cell's own picture for the browser: a Plotly figure, or markup for rows of tokens and tiles."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from objectives.charts.plots import describe, plot_chart
from objectives.views.panels import panels_html
from objectives.worked.display import show
from objectives.worked.markup import prose, scrolling
from objectives.worked.pictures import Chip, Entry, Panels, Picture, Plot, Rows, Tally, Tiles, shade
from objectives.worked.tags import tag

_MOST_TILES, _MOST_COLUMNS = 1200, 8


def picture_view(picture: Picture) -> dict[str, Any]:
    view = {"title": picture.title, "caption": picture.caption}
    if isinstance(picture, Plot):
        return view | {"figure": plot_chart(picture), "alt": describe(picture)}
    if isinstance(picture, Tally):
        return view | {"html": _tally(picture), "wide": len(picture.columns) > _MOST_COLUMNS}
    if isinstance(picture, Panels):
        return view | {"html": panels_html(picture), "wide": True}
    if isinstance(picture, Rows):
        return view | {"html": _rows(picture), "wide": len(picture.arrows) > 5 or picture.unbroken}
    return view | {"html": _tiles(picture)}


@lru_cache(maxsize=4096)  # most chips are the same at every stop of a slider
def _chip_cell(chip: Chip) -> Markup:
    if chip.kind == "gap":
        return tag("td")
    inner = tag("span", chip.text, class_="token"), tag("small", prose(chip.note))
    state = "unscored" if chip.surprise is None else "scored"
    return tag("td", tag("span", *inner, class_=f"chip {state} {chip.kind}", style=f"--shade:{shade(chip) or 0}"))


def _rows(picture: Rows) -> Markup:
    length = len(picture.rows[0].chips)
    # An arrow cannot follow a line break.
    width = max(length, 1) if picture.arrows or picture.unbroken else _MOST_COLUMNS
    rows = [
        tag(
            "tr",
            tag("th", row.label, scope="row"),
            map(_chip_cell, row.chips[start : start + width]),
            class_="first" if row is picture.rows[0] else "",
        )
        for start in range(0, length, width)
        for row in picture.rows
    ]
    if picture.arrows:
        reach = {start: stop - start for start, stop in picture.arrows}
        cells = (tag("td", _arrow(reach[t]) if t in reach else "") for t in range(len(picture.rows[0].chips)))
        rows.insert(1, tag("tr", tag("td"), cells, class_="arrows", aria_hidden="true"))
    return scrolling(tag("table", rows, class_="rows even" if picture.arrows else "rows"), picture.title)


@lru_cache
def _arrow(columns: int) -> Markup:
    tip = f"{50 + 100 * columns}%"
    return tag("svg", tag("line", x1="50%", y1=2, x2=tip, y2=38), tag("circle", cx=tip, cy=38, r=4), height=44)


def _tally(picture: Tally) -> Markup:
    head = tag("tr", (tag("th", text, scope="col") for text in (picture.corner, *picture.columns)))
    rows = (
        tag("tr", tag("th", label, scope="row"), map(_entry, entries))
        for label, entries in zip(picture.rows, picture.entries, strict=True)
    )
    return scrolling(tag("table", tag("thead", head), tag("tbody", rows), class_="tally"), picture.title)


def _entry(entry: Entry) -> Markup:
    if entry.share is None:
        return tag("td", entry.text, class_="sum")
    text = tag("strong", prose(entry.text)) if entry.boxed else prose(entry.text)
    return tag("td", text, style=f"--share:{entry.share:.2f}")


def _tiles(picture: Tiles) -> Markup:
    """Whole rows are one rectangle under a grid, so a thousand tiles cost no more than ten."""
    drawn = min(picture.amount, _MOST_TILES)
    columns = 20 if drawn <= 160 else 60
    rows = columns * 2 // 5 if columns == 20 else _MOST_TILES // columns
    full, rest = divmod(drawn, columns)
    grid = "".join(f"M{x} 0V{rows}" for x in range(columns + 1)) + "".join(f"M0 {y}H{columns}" for y in range(rows + 1))
    shapes = [
        tag("rect", width=columns, height=rows, class_="empty"),
        tag("rect", width=columns, height=full),
        tag("rect", y=full, width=f"{rest:.3f}", height=1),
        tag("path", d=grid),
    ]
    label = f"{show(drawn)} equal squares"
    more = tag("p", f"Only the first {_MOST_TILES} are drawn.", class_="aside") if picture.amount > drawn else ""
    return tag("svg", shapes, viewBox=f"0 0 {columns} {rows}", class_="tiles", role="img", aria_label=label) + more
