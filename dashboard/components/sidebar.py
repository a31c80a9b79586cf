"""The sidebar: what is open, how to open something else, and the settings."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.offers import Upload
from offermap.core.progress import Progress
from offermap.core.settings import Settings
from offermap.core.text.language import language_name
from offermap.dashboard.components.controls import show_settings
from offermap.dashboard.components.widgets import bind_widget, counted, escape_markdown, file_drop
from offermap.dashboard.session import state
from offermap.dashboard.session.opening import SAMPLES, open_files


def show_uploader() -> None:
    file_drop(
        "**Open your offers**",
        "files",
        _open,
        help="CSV, Excel, JSON, XML or Parquet, one file or several; or an analysis that you saved. "
        "Nothing leaves this computer.",
    )


def show_analysis(analysis: Analysis) -> None:
    sample = next((name for name, path in SAMPLES.items() if path.name == analysis.offers.name), None)
    st.selectbox(
        "Or try a made-up sample",
        list(SAMPLES),
        index=None,
        placeholder="Choose a sample",
        **bind_widget("sample", sample, lambda name: _open([SAMPLES[name]]) if name else None),
    )
    facts = (
        counted(len(analysis.offers), "offer"),
        language_name(analysis.corpus.vocabulary.language),
        counted(len(analysis.names), "cluster"),
    )
    st.markdown(f"**{escape_markdown(analysis.offers.name)}**  \n{' · '.join(facts)}")
    show_settings(analysis)


def _open(files: Sequence[Path | Upload]) -> None:
    def change(old: Analysis, progress: Progress) -> Analysis:
        # The other settings suit one file, and would do harm unseen on the next.
        kept = Settings().change(method=old.settings.space.method, dissimilarity=old.settings.clustering.dissimilarity)
        return open_files(files, kept, progress)

    state.workspace().submit(change, opens_file=True)
