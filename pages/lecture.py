from objectives.ui.pages import lecture_page

lecture_page()
