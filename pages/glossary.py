from objectives.ui.pages import glossary_page

glossary_page()
