"""What all the figures share."""

import math
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from objectives.worked.direction import isolated
from objectives.worked.display import RAISED, exact
from objectives.worked.palette import LIGHT

Figure = dict[str, Any]


@lru_cache(maxsize=4096)
def literal(text: str) -> str:
    """Text that Plotly will not read as its own markup."""
    return isolated(escape(text, quote=False))


def finite(value: float) -> float | None:
    """A coordinate for JSON; None is a gap in a line, or a mark that is off the chart."""
    return float(f"{value:.6g}") if math.isfinite(value) else None


def power_of_ten(exponent: int) -> str:
    return exact(10.0**exponent) if -2 <= exponent <= 3 else "10" + exact(exponent).translate(RAISED)


def axis(title: str, low: float, high: float, ticks: Sequence[tuple[float, str]] = ()) -> Figure:
    spec: Figure = {
        "title": {"text": literal(title), "standoff": 6},
        "range": [low, high],
        "type": "linear",
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": LIGHT["line"],
        "tickfont": {"color": LIGHT["muted"]},
    }
    if ticks:
        spec |= {"tickvals": [at for at, _ in ticks], "ticktext": [literal(text) for _, text in ticks]}
    return spec


def log_axis(title: str, low: float, high: float) -> Figure:
    """From 10^low to 10^high, labelled at no more than six powers of ten."""
    every = max(1, math.ceil((high - low) / 5.5))
    powers = [power for power in range(math.ceil(low), math.floor(high) + 1) if power % every == 0]
    return axis(title, low, high, [(10.0**power, power_of_ten(power)) for power in powers]) | {"type": "log"}


def figure(traces: list[Figure], x: Figure, y: Figure, **layout: Any) -> Figure:
    return {
        "data": traces,
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "showlegend": False,
            "hovermode": False,
            "dragmode": False,
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": LIGHT["ink"]},
        }
        | layout,
    }


def curve(x: Sequence[float], y: Sequence[float], role: str) -> Figure:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [finite(value) for value in x],
        "y": [finite(value) for value in y],
        "line": {"color": LIGHT[role], "width": 2.5},
    }
