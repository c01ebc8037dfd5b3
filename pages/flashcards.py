from objectives.ui.pages import flashcards_page

flashcards_page()
