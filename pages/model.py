from objectives.ui.pages import model_page

model_page()
