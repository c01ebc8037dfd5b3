"""Objectives Lab's table of contents. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from objectives.ui.shell import cell_sections, lifespan, run_pages
from objectives.web.routes import routes

PAGES = Path(__file__).resolve().parent / "pages"


def main() -> None:
    top = [
        st.Page(PAGES / "home.py", title="Map", default=True),
        st.Page(PAGES / "glossary.py", title="Glossary"),
    ]
    run_pages({"": top, **cell_sections(PAGES)})


app = st.App(main, routes=routes(st.get_option("server.baseUrlPath")), lifespan=lifespan)
