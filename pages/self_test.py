from objectives.ui.pages import self_test_page

self_test_page()
