import re

from objectives.cells import CELLS
from scripts.cell_reference import PAGE, reference

ROOT = PAGE.parents[1]


def test_the_cell_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m scripts.cell_reference"


def test_every_cell_has_its_page_file():
    for cell in CELLS:
        assert f'cell_page("{cell}")' in (ROOT / "pages" / f"{cell.replace('-', '_')}.py").read_text(encoding="utf-8")


def test_links_between_documents_lead_somewhere():
    for page in [ROOT / "README.md", *PAGE.parent.glob("*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
