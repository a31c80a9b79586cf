"""The dashboard's entry script: its pages, grouped by the question that they answer."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent

if "offermap" not in sys.modules:  # under `streamlit run`, the checkout is the package, installed or not
    spec = spec_from_file_location("offermap", HERE.parent / "__init__.py")
    assert spec and spec.loader
    sys.modules["offermap"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["offermap"])

from offermap.dashboard.components.frame import show_page  # noqa: E402

PAGES = {
    "What jobs do we post?": [
        ("map", "Map", "scatter_plot"),
        ("clusters", "Clusters", "category"),
        ("offers", "Offers and reposts", "table_rows"),
    ],
    "Do our labels fit?": [
        ("agreement", "Agreement", "grid_on"),
        ("review", "Doubtful labels", "rule"),
        ("labels", "Predict labels", "label"),
        ("compare", "Compare methods", "balance"),
    ],
    "What do the texts say?": [
        ("search", "Search", "search"),
        ("words", "Words", "match_word"),
        ("topics", "Topics", "topic"),
        ("opinions", "Opinions", "thumbs_up_down"),
    ],
    "What next?": [
        ("assign", "New offers", "move_to_inbox"),
        ("share", "Save and share", "download"),
    ],
}

st.set_page_config(page_icon="🧭", layout="wide")
pages = {
    question: [
        st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:", default=name == "map")
        for name, title, icon in group
    ]
    for question, group in PAGES.items()
}
show_page(st.navigation(pages, position="top"))
