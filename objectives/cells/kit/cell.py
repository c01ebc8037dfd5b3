"""What every cell is: declared inputs, and methods that each give one part of the worked example."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Self

from objectives.cells.kit.controls import Control, button
from objectives.cells.kit.forecasts import nearest
from objectives.cells.kit.inputs import MAX_SEED, Base, Input, Numbers, Values
from objectives.core.loss import nats_per_unit, surprise
from objectives.worked.display import (
    DECIMALS,
    base_name,
    brief,
    defined,
    listing,
    same,
    show,
    tex,
    unit_name,
    with_unit,
)
from objectives.worked.example import Check, Column, Dot, Example, Given, Mistake, Result, Step, Tex, Value
from objectives.worked.pictures import Picture, Row
from objectives.worked.question import Card, Forecast
from objectives.worked.reading import InputError, quoted


class Cell(ABC):
    """One example of one cell. It is never changed: an edit makes a new one.

    `problem`, `verdict`, `headline`, `strip`, `dots` and `mean_nats` run once for every stop of a
    slider, so they stay cheap.
    """

    id: ClassVar[str]
    matrix: ClassVar[int]
    letter: ClassVar[str]
    title: ClassVar[str]
    lesson: ClassVar[str]  # one line, for the map
    hint: ClassVar[str]  # what to try first
    notes: ClassVar[tuple[str, ...]] = ()
    related: ClassVar[tuple[str, ...]] = ()
    what_if: ClassVar[tuple[tuple[str, str], ...]]  # presets: a label, and inputs as in a link
    twin: ClassVar[str]  # inputs for a second vote on the same idea
    asks: ClassVar[str] = "perplexity"  # the result that a worksheet marks
    focus: ClassVar[str] = ""  # the slider that the perplexity chart opens on, if not the first
    least_p: ClassVar[float] = 0  # above 0, the −log p chart has a logarithmic axis down to here

    base = Base()

    def __init__(self, values: Values, decimals: int = DECIMALS) -> None:
        self.values, self.decimals = values, decimals

    # Inputs

    @classmethod
    @cache
    def inputs(cls) -> dict[str, Input[Any]]:
        """The declared inputs, with the base last."""
        names = [
            name for owner in reversed(cls.__mro__) for name, item in vars(owner).items() if isinstance(item, Input)
        ]
        return {name: getattr(cls, name) for name in sorted(names, key=lambda name: name == "base")}

    @classmethod
    def complete(cls, given: Values) -> Values:
        """Every input, with defaults adapted to those given. Raises InputError where two conflict."""
        return {name: item.default for name, item in cls.inputs().items()} | given

    @classmethod
    def read(cls, texts: Mapping[str, str], decimals: int = DECIMALS) -> Self:
        given = {}
        for name, text in texts.items():
            if name not in cls.inputs():
                known = listing(list(cls.inputs()), most=20)
                raise InputError(quoted(name)[1:-1], f"{cls.id} has no such input; it takes {known}.")
            given[name] = cls.inputs()[name].read(text)
        return cls(cls.complete(given), decimals)

    @classmethod
    def salvage(cls, texts: Mapping[str, str]) -> tuple[Self, list[InputError]]:
        """The example from every input that can be used, and what is wrong with the others."""
        usable = dict(texts)
        faults: list[InputError] = []
        while True:
            try:
                return cls.read(usable), faults
            except InputError as fault:
                faults.append(fault)
                unknown = (name for name in usable if name not in cls.inputs())
                del usable[fault.name if fault.name in usable else next(unknown, next(iter(usable)))]

    def spelled(self) -> dict[str, str]:
        return {name: item.spell(self.values[name]) for name, item in self.inputs().items()}

    def edit(self, name: str, value: Any) -> Values:
        """The inputs after one is changed, with the others made to fit."""
        return self.values | {name: value}

    def toggle(self, position: int) -> Values:
        """The inputs after a click on a token."""
        return self.values

    def control(self, name: str, label: str = "", muted: bool = False, linked: bool = False) -> Control:
        item = self.inputs()[name]
        travel = getattr(item, "travel", None)
        return Control(
            name,
            label or item.label,
            item,
            self.values[name],
            lambda value: self.edit(name, value),
            travel,
            None,
            muted,
            linked,
        )

    def item_control(self, name: str, index: int, label: str, muted: bool = False) -> Control:
        """The slider for one number of a list."""
        items, declared = self.values[name], self.inputs()[name]
        assert isinstance(declared, Numbers)

        def apply(value: float) -> Values:
            return self.values | {name: (*items[:index], value, *items[index + 1 :])}

        return Control(name, label, declared.item, items[index], apply, declared.item.travel, index, muted)

    def redraw(self, label: str) -> Control:
        """A button that moves on to the next seed."""
        return button("redraw", label, lambda: self.edit("seed", (self.values["seed"] + 1) % MAX_SEED))

    def controls(self) -> list[Control]:
        """The controls beside the charts; the sentence and the base have their own places."""
        return [self.control(name) for name in self.inputs() if name not in ("text", "base")]

    def all_controls(self) -> dict[str, Control]:
        placed = [self.control(name) for name in ("text", "base") if name in self.inputs()]
        return {control.key: control for control in [*self.controls(), *placed]}

    # The worked example

    @property
    @abstractmethod
    def mean_nats(self) -> float:
        """The log of the perplexity that the chart shows; NaN where it is undefined."""

    @abstractmethod
    def problem(self) -> str: ...
    @abstractmethod
    def verdict(self) -> str: ...
    @abstractmethod
    def headline(self) -> list[Result]: ...
    @abstractmethod
    def strip(self) -> list[Row]: ...
    @abstractmethod
    def dots(self) -> list[Dot]: ...
    @abstractmethod
    def table(self) -> list[Column]: ...
    @abstractmethod
    def steps(self) -> list[Step]: ...
    @abstractmethod
    def check(self) -> Check | None: ...
    @abstractmethod
    def mistakes(self) -> list[Mistake]: ...
    @abstractmethod
    def pictures(self) -> list[Picture]: ...
    @abstractmethod
    def code(self) -> str:
        """PyTorch for these numbers. A variable named after a result holds that result."""

    @abstractmethod
    def cards(self) -> list[Card]: ...

    def charted(self, control: str) -> tuple[str, float]:
        """The name and the log of the perplexity that is charted while this control is touched."""
        return "perplexity", self.mean_nats

    def forecast(self) -> Forecast:
        return nearest(self.named("perplexity"), "the perplexity", least=1)

    @classmethod
    def forms(cls) -> list[str]:
        """The forms of problem: each method `pose_<form>(draw)` gives an `Ask`. A seed picks one by this order."""
        return [name.removeprefix("pose_") for name in vars(cls) if name.startswith("pose_")]

    def having(self, **given: Any) -> Self:
        """Another example of this cell, in the same base unless one is given."""
        return type(self)(self.complete({"base": self.base} | given), self.decimals)

    def statement(self) -> str:
        """The problem with every number it needs, for a reader who has no sliders to look at."""
        return self.problem()

    def details(self) -> list[Result]:
        """Results beyond the headline."""
        return []

    def named(self, name: str) -> Result:
        return self._results[name]

    def result(self, name: str) -> Value:
        return self.named(name).value

    @cached_property
    def _results(self) -> dict[str, Result]:
        return {result.name: result for result in self.headline() + self.details()}

    def givens(self) -> list[Given]:
        """The single numbers that a spreadsheet's formulas can refer to."""
        numbers = {name: item for name, item in self.inputs().items() if hasattr(item, "travel") and name != "seed"}
        return [Given(name, item.label, self.values[name]) for name, item in numbers.items()]

    @classmethod
    def place(cls) -> str:
        return f"Matrix {cls.matrix} · {cls.letter}"

    def example(self) -> Example:
        return Example(
            cell=self.id,
            place=self.place(),
            title=self.title,
            inputs=self.spelled(),
            base=self.base,
            unit=self.unit,
            decimals=self.decimals,
            problem=self.problem(),
            givens=tuple(self.givens()),
            table=tuple(self.table()),
            steps=tuple(self.steps()),
            results=tuple(self._results.values()),
            verdict=self.verdict(),
            check=self.check(),
            mistakes=tuple(mistake for mistake in self.mistakes() if defined(mistake.value) is not None),
            notes=self.notes,
            dots=tuple(self.dots()),
            code=self.code(),
        )

    # Writing numbers in this example's unit and decimals

    @property
    def unit(self) -> str:
        return unit_name(self.base)

    @property
    def log(self) -> Tex:
        return r"\ln" if self.base == math.e else rf"\log_{{{tex(brief(self.base))}}}"

    def power(self, exponent: Tex) -> Tex:
        return f"{factor(tex(base_name(self.base)))}^{{{exponent}}}"

    def in_unit(self, nats: float) -> float:
        return nats / nats_per_unit(self.base)

    def show(self, value: Value) -> str:
        return show(value, self.decimals)

    def loss_text(self, nats: float) -> str:
        """A loss in words, such as "1.609 nats"."""
        return with_unit(self.in_unit(nats), self.unit, self.decimals)

    def tex(self, value: Value) -> Tex:
        return tex(self.show(value))

    def step(self, title: str, formula: Tex, numbers: Tex, value: Value, why: str, unit: str = "") -> Step:
        return Step(title, formula, numbers, self.tex(value), defined(value), unit, why)

    def conversion_steps(self, nats: float, name: str = "mean") -> list[Step]:
        """A loss given in nats, put into this example's unit; no step if that is nats."""
        if self.base == math.e:
            return []
        base = tex(brief(self.base))
        step = self.step(
            f"Convert the {name} to {self.unit}",
            rf"\text{{{name}}} = \frac{{\text{{nats}}}}{{\ln {base}}}",
            rf"\text{{{name}}} = \frac{{{self.tex(nats)}}}{{\ln {base}}}",
            self.in_unit(nats),
            "Losses are given in nats. Changing the base only changes the unit.",
            self.unit,
        )
        return [step]

    def perplexity_step(self, mean: float, perplexity: Value, title: str = "Undo the log") -> Step:
        return self.step(
            title,
            r"\text{perplexity} = " + self.power(r"\text{mean}"),
            rf"\text{{perplexity}} = {self.power(self.tex(mean))}",
            perplexity,
            "Perplexity is the number of equally likely choices that would be as surprising. "
            "The power has the same base as the log, so the unit cancels.",
        )

    def checked(self, result: str, step: Step) -> Check:
        first, second = self.result(result), step.value
        # Near 0 the two routes share no digits, only their nearness to it.
        tiny = (
            first is not None
            and second is not None
            and max(first, second) < 1e-5
            and abs(float(first) - float(second)) < 1e-14
        )
        return Check(step, result, tiny or same(first, second))

    def dot(self, label: str, nats: float, role: str = "scored") -> Dot:
        """The point on the −log p curve that has this surprise."""
        return Dot(label, math.exp(-nats), self.in_unit(nats), role)

    def code_unit(self) -> str:
        """What turns PyTorch's nats into this example's unit."""
        return "" if self.base == math.e else f" / torch.tensor({float(self.base)}).log()"


@lru_cache(maxsize=4096)
def surprise_of(p: float) -> float:
    """One probability's surprise in nats, as a plain float."""
    return float(surprise(p))


def given(value: float) -> Tex:
    """A given number inside a formula, ready to be multiplied or have its log taken."""
    return factor(tex(brief(value)))


def factor(number: Tex) -> Tex:
    return f"({number})" if "^" in number or number.startswith("-") else number


def chain(terms: Iterable[Tex], operator: Tex = "+", most: int = 6) -> Tex:
    """Terms joined by an operator, with the middle of a long list left out."""
    terms = list(terms)
    if len(terms) > most:
        terms = [*terms[:3], r"\cdots", terms[-1]]
    return f" {operator} ".join(terms)
