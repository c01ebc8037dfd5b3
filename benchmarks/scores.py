"""Time to read and score a file of per-token scores: `python -m benchmarks.scores`."""

import io
import json
import random
import sys
import time

from xlsxwriter import Workbook

from objectives.scores import read_scores, scores_example

MOST_SECONDS, MOST_GROWTH = 1, 15
SIZES = {"CSV": (10_000, 100_000, 1_000_000), "JSON": (10_000, 100_000, 1_000_000), "XLSX": (100_000,)}
SIZES |= {"chat JSON": (10_000, 100_000)}  # a million tokens of it exceed the size limit


def sample(form: str, size: int) -> bytes:
    draw = random.Random(1)
    rows = [(n // 100, f"w{draw.randrange(999)}", -round(draw.expovariate(0.3), 4)) for n in range(size)]
    header = ("sentence_id", "token", "logprob")
    if form == "CSV":
        return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()
    if form == "XLSX":
        file = io.BytesIO()
        with Workbook(file, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for index, row in enumerate([header, *rows]):
                sheet.write_row(index, 0, row)
        return file.getvalue()
    if form == "JSON":
        logprobs = {"tokens": [row[1] for row in rows], "token_logprobs": [row[2] for row in rows]}
    else:
        entries = ({"token": token, "logprob": value, "bytes": list(token.encode())} for _, token, value in rows)
        logprobs = {"content": list(entries)}
    return json.dumps({"choices": [{"logprobs": logprobs}]}).encode()


def measure(form: str, size: int) -> float:
    """The best of three runs."""
    data, times = sample(form, size), []
    for _ in range(3):
        start = time.perf_counter()
        scores_example(read_scores(data), most_rows=200)
        times.append(time.perf_counter() - start)
    print(f"{form}, {size:,} tokens, {len(data) / 1e6:.1f} MB: {min(times):.3f} s")
    return min(times)


def main() -> int:
    targets = {}
    for form, sizes in SIZES.items():
        seconds = {size: measure(form, size) for size in sizes}
        targets[f"{form}: 100,000 tokens in under {MOST_SECONDS} s"] = seconds[100_000] < MOST_SECONDS
        if 1_000_000 in seconds:
            growth = seconds[1_000_000] / seconds[100_000]
            target = f"{form}: ten times the tokens in at most {MOST_GROWTH} times the time ({growth:.1f})"
            targets[target] = growth <= MOST_GROWTH
    for target, met in targets.items():
        print("met:   " if met else "missed:", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
