from objectives.ui.pages import worksheet_page

worksheet_page()
