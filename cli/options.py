"""The options that several commands share, and what they stand for."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from offermap.cli import terminal
from offermap.core import settings as choices
from offermap.core.errors import OffermapError
from offermap.core.settings import Filter, Settings

if TYPE_CHECKING:
    import pandas as pd

    from offermap.core.analysis import Analysis
    from offermap.core.offers import Offers

# Listed here so that --help need not import pandas.
ROLES = (
    *("title", "description", "label", "profile", "company_description"),
    *("company", "date", "id", "place", "pay", "positions"),
)
SETTINGS = ("as_in_paper", *Settings().flat())


def add_input(parser: ArgumentParser) -> None:
    """The file of offers, its encoding and the roles of its columns."""
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="offers: CSV, Excel, JSON, XML or Parquet; a zip, a gzip or a folder"
    )
    parser.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp1250 (default: detected)")
    group = parser.add_argument_group(
        "columns",
        'They are found without help. Name one to override, or "" for none. '
        "Repeat an option to give its role several columns.",
    )
    for role in ROLES:
        group.add_argument(f"--{role.replace('_', '-')}", action="append", metavar="COLUMN")


def add_output(parser: ArgumentParser, help: str = "a .csv, .xlsx or .parquet file to write") -> None:
    """`--out` and `--json`."""
    parser.add_argument("--out", type=Path, metavar="OUT", help=help)
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")


def add_text_settings(parser: ArgumentParser) -> None:
    """The options of `TextSettings`."""
    group = parser.add_argument_group("text")
    group.add_argument(
        "--language", type=str.lower, metavar="CODE", help="such as en, fr or de (default: found from the text)"
    )
    group.add_argument("--parts", type=_listed, metavar="A,B", help=f"what to read among {', '.join(choices.PARTS)}")
    group.add_argument("--exclude", dest="excluded_words", type=_listed, metavar="A,B", help="words to ignore")
    group.add_argument(
        "--filter", dest="filters", type=_filter, action="append", metavar="COLUMN=VALUE", help="keep only these offers"
    )
    group.add_argument("--min-offers", type=int, metavar="N", help="drop terms in fewer offers (default: 5)")
    group.add_argument("--fit-offers", type=int, metavar="N", help="fit on at most N offers, then place the rest")
    for option, name, value, explanation in (
        ("--tagger", "tagger", True, "keep only nouns, verbs and adjectives; needs a spaCy model"),
        ("--keep-boilerplate", "drop_boilerplate", False, "keep sentences that recur under unrelated titles"),
        ("--keep-reposts", "group_reposts", False, "let every repost count in the fit"),
        ("--keep-foreign", "set_aside_foreign", False, "let offers in another language count in the fit"),
        ("--as-in-paper", "as_in_paper", True, "the paper's text steps: the four options above"),
    ):
        group.add_argument(option, dest=name, action="store_const", const=value, help=explanation)


def add_settings(parser: ArgumentParser) -> None:
    """The options of all the `Settings`."""
    group = parser.add_argument_group("clustering")
    group.add_argument("--clusters", type=int, metavar="K", help="default: the labels' if at most 20, or suggested")
    group.add_argument("--method", choices=choices.METHODS, help="default: recommended")
    group.add_argument("--dissimilarity", choices=choices.DISSIMILARITIES, help="default: cosine")
    group.add_argument("--dimensions", type=int, metavar="N", help="default: 60 for the paper's methods")
    group.add_argument("--clusterer", choices=choices.CLUSTERERS, help="default: ward for the paper's methods")
    group.add_argument("--local-weight", choices=choices.LOCAL_WEIGHTS, help="replaces an LSA method's own")
    group.add_argument("--global-weight", choices=choices.GLOBAL_WEIGHTS, help="replaces an LSA method's own")
    add_text_settings(parser)


def check_outputs(arguments: Namespace, **suffixes: Sequence[str]) -> None:
    """Refuse, before any work, the files that cannot be written. An option not in `suffixes` names a table."""
    from offermap.core.offers import TABLE_SUFFIXES, check_output

    inputs = [path for name in ("file", "analysis", "framework") if (path := getattr(arguments, name, None))]
    inputs += getattr(arguments, "skills", [])
    writers: dict[Path, str] = {}
    for name in ("out", "save", "correlations"):
        if path := getattr(arguments, name, None):
            check_output(path, *inputs, suffixes=suffixes.get(name, TABLE_SUFFIXES))
            if (other := writers.setdefault(path.resolve(), name)) != name:
                raise OffermapError(f"--{other} and --{name} name the same file. Give each its own name.")


def export(table: pd.DataFrame, path: Path, sheets: dict[str, pd.DataFrame] | None = None) -> None:
    """Write a table, and say what its format could not hold as it was. A workbook gets the other `sheets` too."""
    from offermap.core.offers import export_notices, write_table, write_workbook

    if sheets and path.suffix.lower() == ".xlsx":
        write_workbook({"Offers": table} | sheets, path)
    else:
        write_table(table, path)
    terminal.notify(export_notices(table, path.suffix))


def roles_from(arguments: Namespace) -> dict[str, list[str] | None]:
    """The columns asked for in each role, as `read_offers` takes them."""
    return {role: getattr(arguments, role) for role in ROLES}


def offers_from(arguments: Namespace) -> Offers:
    """Read the whole file of offers."""
    from offermap.core.offers import read_offers

    return read_offers(arguments.file, encoding=arguments.encoding, **roles_from(arguments))


def settings_from(arguments: Namespace) -> Settings:
    """The default settings, with those that the options change. Filters on one column are alternatives."""
    given = {name: value for name, value in vars(arguments).items() if name in SETTINGS and value is not None}
    values: dict[str, tuple[str, ...]] = {}
    for column, value in given.pop("filters", []):
        values[column] = (*values.get(column, ()), value)
    return Settings().change(filters=[Filter(*wanted) for wanted in values.items()], **given)


def new_analysis(arguments: Namespace) -> Analysis:
    """Read the file of offers and cluster it."""
    from offermap.core.clusters.kmeans import import_in_background
    from offermap.core.fitting import analyse

    settings = settings_from(arguments)  # refused before a large file is read
    import_in_background()
    return analyse(offers_from(arguments), settings, progress=terminal.progress)


def analysis_from(arguments: Namespace) -> Analysis:
    """That of a file of offers, or a saved one, with its notices shown."""
    from offermap.core.project.recognition import is_saved_analysis
    from offermap.core.project.storage import open_analysis

    saved = is_saved_analysis(arguments.file)
    if saved and any(getattr(arguments, name, None) is not None for name in ("encoding", *ROLES, *SETTINGS)):
        raise OffermapError(
            "A saved analysis keeps its columns and settings. Leave those options out, or give the offers."
        )
    analysis = open_analysis(arguments.file) if saved else new_analysis(arguments)
    terminal.notify(analysis.notices)
    return analysis


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _filter(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as COLUMN=VALUE")
    return column, value
