"""The one place that uses Streamlit's private names: to start its server, draw quickly and free memory.

Should the names for memory change, it grows and a test fails, but pages still work.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from streamlit.runtime.scriptrunner import get_script_run_ctx


def run_server(script: Path, options: dict[str, Any]) -> None:
    """As `streamlit run`, in this process, so that a file that is already analysed is not analysed again."""
    from streamlit.web import bootstrap

    bootstrap.load_config_options(options)
    bootstrap.run(str(script), False, [], options)


def unvalidated(chart: Any) -> Any:
    """Stands for a chart in `st.altair_chart`, which only asks it for `to_dict()`.

    That would check it against Vega-Lite's schema, which takes longer than all the rest of a page. The tests do check.
    """
    return SimpleNamespace(to_dict=partial(chart.to_dict, validate=False))


def forget_old_widgets() -> None:
    """Streamlit keeps the callbacks of every widget ever drawn, and through them each analysis that a page held."""
    context: Any = get_script_run_ctx()
    with suppress(AttributeError):
        known = context.session_state._state._new_widget_state.widget_metadata
        for widget in set(known) - context.shared.widget_ids_this_run.snapshot():
            known.pop(widget, None)


def forget_uploads(files: Iterable[Any]) -> None:
    """Streamlit would hold their bytes until the browser closes."""
    context: Any = get_script_run_ctx()
    with suppress(AttributeError):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
