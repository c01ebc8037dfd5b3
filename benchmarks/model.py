"""Scoring a 30-token sentence, beside the model's bare forward pass: `python -m benchmarks.model`."""

import statistics
import time

import torch

from objectives.models.backend import load
from objectives.models.example import RunExample
from objectives.models.request import DEFAULT_MODELS, Request
from objectives.models.scoring import score

TEXT = (
    "When the rain finally stopped we walked down to the harbour, bought some fish from the last boat, "
    "and cooked it on the empty beach that evening."
)


def main():
    model = load(DEFAULT_MODELS["causal"], "causal")
    ids = model.encode(TEXT)[1]
    batch = torch.tensor([[model.start_token(), *ids]])

    def bare():
        with torch.inference_mode():
            model.network(batch)

    def ours():
        RunExample(score(model, Request(TEXT, "causal"))).example()

    times = {bare: [], ours: []}
    for _ in range(60):
        for job, taken in times.items():
            start = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - start))
    forward, whole = (statistics.median(taken) for taken in times.values())
    print(
        f"{len(ids)} tokens: forward pass {forward:.1f} ms, text to worked example {whole:.1f} ms = "
        f"{whole / forward:.2f}"
    )


if __name__ == "__main__":
    main()
