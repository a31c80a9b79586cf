"""Read each offer's pay, and convert it to a full-time year."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from offermap.cli import options, streaming, terminal

if TYPE_CHECKING:
    import pandas as pd

RULE = {
    "hours": "in a full-time week (default: 40, or 35 for pay written in French)",
    "days": "in a full-time week (default: 5)",
    "weeks": "paid in a year (default: 52)",
}


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    for name, explanation in RULE.items():
        parser.add_argument(f"--{name}", type=float, metavar="N", help=explanation)


def run(arguments: Namespace) -> None:
    from offermap.core.offers.pay import PayRule
    from offermap.core.project.recognition import is_saved_analysis

    options.check_outputs(arguments)
    saved = options.analysis_from(arguments) if is_saved_analysis(arguments.file) else None
    asked = {name: value for name in RULE if (value := getattr(arguments, name)) is not None}
    rule = replace(saved.pay_rule if saved else PayRule(), **asked)
    totals: Counter[str] = Counter()
    currencies: Counter[str] = Counter()

    def converted() -> Iterator[pd.DataFrame]:
        for offers in [saved.offers] if saved else streaming.offer_batches(arguments):
            table = rule.convert(offers)
            totals.update(offers=len(table), with_pay=int(table["pay_min"].count()))
            currencies.update(table["pay_currency"][table["pay_yearly"].notna()].fillna("").value_counts().to_dict())
            yield table

    streaming.write_all(converted(), arguments)
    lines = [
        f"{totals['with_pay']:,} of {totals['offers']:,} rows state their pay, and {currencies.total():,} give a year's"
    ]
    lines += [f"{count:9,}  {currency or 'no stated currency'}" for currency, count in currencies.most_common()]
    terminal.show(arguments, {**totals, "yearly": dict(currencies), "rule": vars(rule)}, [*lines, str(rule)])
