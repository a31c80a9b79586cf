"""Files that a page gives and takes."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

import pandas as pd
import streamlit as st

from offermap.core.errors import OffermapError
from offermap.core.offers import Upload, export_notices, table_bytes, workbook_bytes
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.session import state
from offermap.dashboard.session.internals import forget_uploads

TABLE_FORMATS = {".xlsx": "Excel", ".csv": "CSV", ".parquet": "Parquet"}
LONGEST_WAIT = 60  # seconds for which a page waits to learn whether a workbook could be made
RUN_WAIT = 5  # seconds for which a file waits for the run that its click starts, should that never come


def file_download(
    label: str, make_data: Callable[[], bytes | str], file_name: str, notices: Sequence[str] = (), **options: Any
) -> None:
    """`make_data` runs on a click, outside the page's run: it cannot call `state` or `st`.

    It may fill `notices`, which are then shown.
    """
    tab = state.tab()
    refusals: SimpleQueue[str] = SimpleQueue()
    # The button can only say that it failed. Excel and CSV have limits, so their click runs the page to tell of them.
    runs_page, page_runs = file_name.endswith((".xlsx", ".csv")), Event()

    def make() -> bytes | str:
        if runs_page:  # Streamlit drops its unsent messages when a run starts, and would drop a quick file's address
            page_runs.wait(RUN_WAIT)
        refusal = ""
        try:
            return make_data()
        except OffermapError as error:
            tab.problem = refusal = str(error)
            raise
        finally:
            refusals.put(refusal)

    def explain() -> None:
        page_runs.set()
        with suppress(Empty):
            if refusal := refusals.get(timeout=LONGEST_WAIT):
                st.toast(escape_markdown(refusal), icon=":material/error:", duration="long")
            for notice in notices:
                st.toast(escape_markdown(notice), icon=":material/info:", duration="long")

    on_click: Any = explain if runs_page else "ignore"
    st.download_button(label, make, file_name, icon=":material/download:", on_click=on_click, **options)


def table_download(
    label: str,
    make_frame: Callable[[], pd.DataFrame],
    name: str,
    make_sheets: Callable[[], dict[str, pd.DataFrame]] = dict,
) -> None:
    """One button that offers a table in each format, Excel first. The table is made on a click.

    `name` is the file's, less its suffix, and unique on a page.
    A workbook has the sheets of `make_sheets` after the table's.
    """

    def make_table(suffix: str, notices: list[str]) -> bytes:
        frame = make_frame()
        notices[:] = export_notices(frame, suffix)
        if suffix == ".xlsx" and (sheets := make_sheets()):
            return workbook_bytes({"Offers": frame} | sheets)
        return table_bytes(frame, suffix)

    with st.popover(label, icon=":material/download:", key=f"download_{name}"):
        for suffix, kind in TABLE_FORMATS.items():
            notices: list[str] = []
            look: dict[str, Any] = {"type": "primary" if suffix == ".xlsx" else "secondary", "width": "stretch"}
            make = partial(make_table, suffix, notices)
            file_download(kind, make, name + suffix, notices, key=f"download_{name}{suffix}", **look)


def file_drop(label: str, key: str, on_files: Callable[[list[Upload]], None], help: str | None = None) -> None:
    """An uploader that hands its files over once and empties itself, so that their bytes are not kept."""
    turn = st.session_state.get(f"{key}_turn", 0)

    def hand_over() -> None:
        # Until the browser has the empty uploader, it still lists the files that were handed over.
        files: list[Any] = [file for file in st.session_state[f"{key}_{turn}"] if isinstance(file, io.BytesIO)]
        if files:
            st.session_state[f"{key}_turn"] = turn + 1
            on_files([Upload(file.name, file.getvalue()) for file in files])
        forget_uploads(files)

    st.file_uploader(label, accept_multiple_files=True, key=f"{key}_{turn}", on_change=hand_over, help=help)
