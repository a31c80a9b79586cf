"""What is sent to a manager, and the wording that the pages share with it. Nothing here uses Streamlit."""
