"""The dashboard's entry script."""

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

from offermap.dashboard.components.frame import show_dashboard  # noqa: E402

st.set_page_config(page_icon="🧭", layout="wide", initial_sidebar_state=350)
show_dashboard()
