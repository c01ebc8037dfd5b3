"""Presenter view, lectures and joining, in real Chromium."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from objectives.cells import CELLS, solve
from tests.browser.driving import go_within, hold_and_drag, open_cell, result, serving, type_into

# What is cut off by the screen's edge or by its own box, and the smallest type among what must be read.
MEASURE = """() => {
  const parts = '.bar, .problem, .strip, .results dd, .verdict, .plot.standing, .band, .what-if';
  const seen = [...document.querySelectorAll(`.lab :is(${parts})`)].filter(element => element.offsetHeight);
  const cut = seen.filter(element => {
    const box = element.getBoundingClientRect();
    return box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || element.scrollWidth > element.clientWidth + 2
      || (element.matches('.strip') && element.scrollHeight > element.clientHeight + 2);
  });
  const sizes = [...document.querySelectorAll('.lab :is(.problem, .standing .xtick text, .beat)')]
    .map(element => parseFloat(getComputedStyle(element).fontSize));
  return {cut: cut.map(element => element.className || element.textContent), type: Math.min(...sizes) / innerHeight,
          chart: document.querySelector('.plot.standing').offsetHeight / innerHeight};
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def decoded(page):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".qr").screenshot()))).text


@pytest.mark.parametrize("screen", [(1280, 720), (1920, 1080)])
def test_a_clicker_walks_every_beat_of_every_cell_and_each_fits_the_screen(new_page, app, screen):
    page = new_page(*screen)
    open_cell(page, app + "mean-loss?view=present")
    for cell, kind in CELLS.items():
        expect(page.locator(".lab h1")).to_contain_text(kind.title)
        expect(page.locator(".beat")).to_contain_text(kind.read({}).forecast().question)
        expect(page.locator("[data-result]")).to_have_count(0)
        expect(page.get_by_test_id("stHeader")).to_be_hidden()
        page.wait_for_selector(".standing .xtick")
        for beat in ["", kind.read({}).forecast().truth, *(step.title for step in solve(cell).steps)]:
            expect(page.locator(".beat")).to_contain_text(beat)
            measured = page.evaluate(MEASURE)
            assert measured["cut"] == [] and measured["type"] > 0.025 and measured["chart"] > 0.25, (
                cell,
                beat,
                measured,
            )
            page.keyboard.press("PageDown")


def test_page_up_takes_back_and_the_sliders_stay_live(page, app):
    open_cell(page, app + "perfect-token")
    press(page, "Present")
    page.locator('[data-input="p"]').press("PageDown")
    expect(result(page, "perplexity")).to_have_text("1")
    hold_and_drag(page, page.locator('[data-input="p"]'), 1, -0.03)
    expect(result(page, "perplexity")).to_have_text("∞")
    page.mouse.up()
    press(page, "A coin toss")
    expect(result(page, "perplexity")).to_have_text("2")
    press(page, "Twin question")
    expect(page.locator(".problem")).to_contain_text("Two plus two")
    expect(page.locator("[data-result]")).to_have_count(0)
    page.keyboard.press("PageUp")
    expect(page.locator(".clicker")).to_contain_text("Step 4 of 4")
    press(page, "Exit")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_a_lecture_with_its_own_numbers_lives_in_one_link(new_page, app):
    page = new_page()
    open_cell(page, app + "uniform")
    for vocab in ("6", "20"):
        type_into(page, "vocab", vocab)
        press(page, "Add to lecture")
        expect(page.locator(".notice")).to_be_visible()
    go_within(page, "lecture")
    expect(page.locator(".item-list li")).to_have_count(2)
    page.locator('[data-cell="label-shift"]').click()
    expect(page.locator(".item-list li")).to_have_count(3)
    press(page, "Clear")
    expect(page.locator(".item-list li")).to_have_count(0)
    press(page, "Undo")

    hall = new_page()
    hall.goto(page.url)
    hall.get_by_role("link", name="Start the lecture").click()
    for said in ("over 6 tokens", "over 20 tokens", "reads 5 tokens"):
        expect(hall.locator(".problem")).to_contain_text(said)
        hall.reload()
        expect(hall.locator(".clicker")).to_contain_text("Question")
        for _ in range(4):
            hall.keyboard.press("PageDown")
    expect(hall.locator(".clicker")).to_contain_text("Cell 3 of 3")
    expect(hall.locator(".beat")).to_contain_text("That is the end")


def test_the_code_on_a_projector_scans_to_the_example_with_its_answer_hidden(page):
    with serving("objectives", "serve", "--no-browser", "--public-url", "https://lab.example.edu/nlp") as (url, _):
        open_cell(page, url + "perplexity?loss=2&view=present&lecture=perplexity")
        press(page, "Share")
        assert decoded(page) == "https://lab.example.edu/nlp/perplexity?loss=2&vocab=50257&base=e&view=predict"


def test_share_says_when_only_this_computer_can_open_the_link(page, app):
    open_cell(page, app + "mean-loss?text=<b>+%26+猫")
    press(page, "Share")
    expect(page.locator("dialog")).to_contain_text(re.compile("Only this computer.*--address 0.0.0.0"))
    assert decoded(page) == page.get_by_label("Link", exact=True).input_value() == page.url
