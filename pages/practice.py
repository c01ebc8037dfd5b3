from objectives.ui.pages import practice_page

practice_page()
