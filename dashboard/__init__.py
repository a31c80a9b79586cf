"""The Streamlit dashboard and the HTML report."""
