from objectives.ui.pages import scores_page

scores_page()
