"""What `search`, `words` and `topics` share."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from offermap.cli import options, terminal

if TYPE_CHECKING:
    import pandas as pd

    from offermap.core.analysis import Analysis


def analysis_from(arguments: Namespace) -> Analysis:
    """The analysis of the file, once the output is known to be writable."""
    from offermap.core.analysis import analyse
    from offermap.core.offers import check_output

    if arguments.out:
        check_output(arguments.out, arguments.file)
    settings = options.settings_from(arguments)
    analysis = analyse(options.offers_from(arguments), settings, progress=terminal.progress)
    terminal.notify(analysis.notices)
    return analysis


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain values for JSON, with null for what is missing."""
    return json.loads(table.to_json(orient="records"))
