"""T5's span corruption. A span is (start, stop), as in a Python slice."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from objectives.core.stream import Stream

Span = tuple[int, int]
END = "</s>"


class SpanExample(NamedTuple):
    inputs: list[str]
    target: list[str]
    sources: list[int | None]  # each target token's place in the text; None for a sentinel or the end


class T5Lengths(NamedTuple):
    dropped: int
    spans: int
    inputs: int
    target: int


def sentinel(number: int) -> str:
    return f"<{'XYZ'[number]}>" if number < 3 else f"<S{number + 1}>"


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Sort spans and join those that touch or overlap.

    >>> merge_spans([(4, 5), (2, 4), (8, 9)])
    [(2, 5), (8, 9)]
    """
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(stop, merged[-1][1]))
        else:
            merged.append((start, stop))
    return merged


def span_corrupt(tokens: Sequence[str], spans: Iterable[Span]) -> SpanExample:
    """Swap each span for a sentinel, and build the target as T5 does.

    The target has a closing sentinel when the text ends in kept tokens, and always the end token.

    >>> example = span_corrupt("Thank you for inviting me today".split(), [(2, 5)])
    >>> " ".join(example.inputs), " ".join(example.target)
    ('Thank you <X> today', '<X> for inviting me <Y> </s>')
    """
    spans = list(spans)
    for start, stop in spans:
        if not 0 <= start < stop <= len(tokens):
            raise ValueError(f"span {(start, stop)} is empty or lies outside the {len(tokens)} tokens")
    merged = merge_spans(spans)
    inputs: list[str] = []
    target: list[tuple[str, int | None]] = []
    done = 0
    for number, (start, stop) in enumerate(merged):
        inputs += [*tokens[done:start], sentinel(number)]
        target += [(sentinel(number), None), *((tokens[t], t) for t in range(start, stop))]
        done = stop
    if done < len(tokens):
        target.append((sentinel(len(merged)), None))
    target.append((END, None))
    return SpanExample([*inputs, *tokens[done:]], [token for token, _ in target], [t for _, t in target])


def t5_lengths(length: int, density: float = 0.15, mean_length: float = 3) -> T5Lengths:
    """What T5's sampler makes of a text of this length; both sequences include the end token.

    >>> t5_lengths(568)
    T5Lengths(dropped=85, spans=28, inputs=512, target=114)
    """
    if not (length >= 2 and 0 <= density <= 1 and mean_length >= 1):
        raise ValueError("length must be 2 or more, density between 0 and 1, and mean_length 1 or more")
    dropped = min(max(round(length * density), 1), length - 1)
    spans = max(1, round(dropped / mean_length))
    return T5Lengths(dropped, spans, length - dropped + spans + 1, dropped + spans + 1)


def draw_spans(length: int, density: float = 0.15, mean_length: float = 3, seed: int = 0) -> list[Span]:
    """Seeded spans that do not touch, in T5's numbers (fewer spans only where more cannot fit).

    They are placed freely. T5's own sampler always drops the last token, which would be most of
    what one sees on a short sentence.

    >>> sum(stop - start for start, stop in draw_spans(40))
    6
    """
    plan = t5_lengths(length, density, mean_length)
    kept = length - plan.dropped
    count = min(plan.spans, kept + 1)
    stream = Stream(seed)
    gaps = sorted(stream.shuffled(range(kept + 1))[:count])  # kept tokens before each span
    cuts = [0, *sorted(stream.shuffled(range(1, plan.dropped))[: count - 1]), plan.dropped]
    return [(gap + start, gap + stop) for gap, (start, stop) in zip(gaps, pairwise(cuts), strict=True)]
