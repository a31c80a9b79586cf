"""Keep a name such as "constructor" from breaking a chart.

Vega groups rows in plain JavaScript objects, which already hold these keys. An unseen character makes each another key.
"""

from typing import Any, TypeVar

import altair as alt
import pandas as pd

Chart = TypeVar("Chart", bound=alt.TopLevelMixin)

_INHERITED = (
    "constructor toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable "
    "__proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"
)
_SAFE = {name: f"{name}\u2060" for name in _INHERITED.split()}
_PLAIN = {safe: name for name, safe in _SAFE.items()}


def with_safe_names(chart: Chart) -> Chart:
    """A copy of the chart, with such names changed alike in its tables, its scales and its legends."""
    return _safe(chart)


def plain_names(mark: dict[str, Any]) -> dict[str, Any]:
    """The fields of a selected mark, as they were before `with_safe_names`."""
    return {field: _PLAIN.get(value, value) if isinstance(value, str) else value for field, value in mark.items()}


def _safe(part: Any) -> Any:
    match part:
        case str():
            return _SAFE.get(part, part)
        case pd.DataFrame():
            texts = part.select_dtypes(["str", "object", "category"])
            unsafe = [column for column in texts if texts[column].isin(_SAFE).any()]
            safe = {column: texts[column].astype(object).replace(_SAFE) for column in unsafe}
            return part.assign(**safe) if safe else part
        case list() | tuple():
            return type(part)(map(_safe, part))
        case dict():
            return {key: _safe(value) for key, value in part.items()}
        case alt.SchemaBase():
            copy = part.copy(deep=False)
            for key, value in part._kwds.items():
                copy[key] = _safe(value)
            return copy
    return part
