"""From choosing a file to its charts being drawn, in Chromium: `python -m benchmarks.scores_page`."""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch, serving


def table(tokens):
    chance = random.Random(tokens)
    # None is 0, which the page would ask about.
    rows = (f"{n // 50},w{chance.randrange(5000)},{-0.001 - chance.expovariate(0.4):.4f}\n" for n in range(tokens))
    return ("sentence_id,token,logprob\n" + "".join(rows)).encode()


def main():
    with sync_playwright() as playwright, serving() as (url, _), TemporaryDirectory() as folder:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        for tokens in (10_000, 100_000, 900_000):
            file = Path(folder, "scores.csv")
            file.write_bytes(table(tokens))
            page.goto(url + "scores")
            page.wait_for_function("window.Plotly")
            start = time.perf_counter()
            page.get_by_label("File of scores").set_input_files(file)
            page.wait_for_function("document.querySelectorAll('.scored-file .scatterlayer').length >= 3")
            print(f"{tokens:>7} tokens, {file.stat().st_size / 1e6:4.1f} MB: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
