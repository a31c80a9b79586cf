"""The options that several commands share, and what they stand for."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from offermap.core import settings as choices
from offermap.core.settings import Filter, Settings

if TYPE_CHECKING:
    from offermap.core.offers import Offers

ROLES = ("title", "description", "label", "profile", "company_description")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="offers: CSV, Excel, JSON, XML or Parquet")
    group = parser.add_argument_group("columns", 'They are found without help. Name one to override, or "" for none.')
    for role in ROLES:
        group.add_argument(f"--{role.replace('_', '-')}", metavar="COLUMN")


def add_output(parser: ArgumentParser, help: str = "a .csv, .xlsx or .parquet file to write") -> None:
    parser.add_argument("--out", type=Path, metavar="OUT", help=help)
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")


def add_text_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("text")
    group.add_argument("--language", metavar="CODE", help="such as en, fr or de (default: found from the text)")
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


def add_cluster_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("clustering")
    group.add_argument("--clusters", type=int, metavar="K", help="default: the number of labels, or a suggestion")
    group.add_argument("--method", choices=choices.METHODS, help="default: recommended")
    group.add_argument("--dissimilarity", choices=choices.DISSIMILARITIES, help="default: cosine")
    group.add_argument("--dimensions", type=int, metavar="N", help="default: 60 for the paper's methods")
    group.add_argument("--clusterer", choices=choices.CLUSTERERS, help="default: ward for the paper's methods")
    group.add_argument("--local-weight", choices=choices.LOCAL_WEIGHTS, help="replaces an LSA method's own")
    group.add_argument("--global-weight", choices=choices.GLOBAL_WEIGHTS, help="replaces an LSA method's own")


def roles_from(arguments: Namespace) -> dict[str, str | None]:
    return {role: getattr(arguments, role) for role in ROLES}


def offers_from(arguments: Namespace) -> Offers:
    from offermap.core.offers import read_offers

    return read_offers(arguments.file, **roles_from(arguments))


def settings_from(arguments: Namespace) -> Settings:
    names = {"as_in_paper", *Settings().flat()}
    given = {name: value for name, value in vars(arguments).items() if name in names and value is not None}
    values: dict[str, tuple[str, ...]] = {}
    for column, value in given.pop("filters", []):
        values[column] = (*values.get(column, ()), value)
    return Settings().change(filters=[Filter(*wanted) for wanted in values.items()], **given)


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _filter(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as COLUMN=VALUE")
    return column, value
