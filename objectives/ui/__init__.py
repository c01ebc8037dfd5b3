"""The Streamlit shell: navigation, and a panel on each page. Nothing else imports Streamlit."""
