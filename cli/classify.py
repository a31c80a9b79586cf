"""Predict the missing labels, and find those that look wrong."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from offermap.cli import options, terminal

if TYPE_CHECKING:
    import pandas as pd

NAMED_PAIRS = 10


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    group = parser.add_argument_group("classifier")
    group.add_argument(
        "--ngrams", type=int, metavar="N", help="read every word, in phrases of up to N (default for opinions: 2)"
    )
    group.add_argument("--beta", type=float, default=1, help="how much more recall weighs in F than precision")
    group.add_argument("--compare", action="store_true", help="also score each representation and part of the offers")
    options.add_text_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.labels.classification import classify
    from offermap.core.labels.cleaning import MAPPING_SHEET, mapping_of
    from offermap.core.labels.comparison import compare_parts, compare_representations
    from offermap.core.labels.review import conflicting_reposts, merge_candidates, review_queue, strongly_doubted
    from offermap.core.labels.scores import check_beta
    from offermap.core.project.recognition import is_saved_analysis

    settings, beta = options.settings_from(arguments), arguments.beta
    check_beta(beta)
    options.check_outputs(arguments)
    if is_saved_analysis(arguments.file):
        found = classify(options.analysis_from(arguments), ngrams=arguments.ngrams, progress=terminal.progress)
        terminal.notify(found.notices)
    else:
        found = classify(options.offers_from(arguments), settings, ngrams=arguments.ngrams, progress=terminal.progress)
        terminal.notify((*found.offers.notices, *found.notices))
    if arguments.out:
        sheets = {MAPPING_SHEET: mapping_of(found.offers.labels, found.given)} if found.is_cleaned else {}
        options.export(found.table(), arguments.out, sheets)

    result, queue, merges = found.confusion, review_queue(found), merge_candidates(found)
    by_label, averages = result.by_label(beta), result.averages(beta)
    summary = {
        "offers": len(found.offers),
        "scored": result.offers,
        "newly_labelled": len(found.unlabelled),
        "doubted": len(queue),
        "strongly_doubted": strongly_doubted(queue),
        "conflicting_reposts": conflicting_reposts(found).group.nunique(),
        "language": found.corpus.vocabulary.language,
        "columns": found.offers.columns.main(),
        "ngrams": found.training.config.ngrams or None,
        "beta": beta,
        "scores": {"accuracy": result.accuracy, "kappa": result.kappa, "baseline": result.baseline}
        | averages.to_dict("index"),
        "labels": by_label.to_dict("records"),
        "merge_candidates": merges.to_dict("records"),
        "notices": (*found.offers.notices, *found.notices),
    }
    lines = [
        f"Out of fold, {result.accuracy:.1%} of {result.offers:,} labels are predicted (kappa {result.kappa:.3f}). "
        f"Always answering the commonest gets {result.baseline:.1%}.",
        *_lines(by_label),
        *_lines(averages.reset_index(names="average")),
        f"Offers that had no label and now have one: {summary['newly_labelled']:,}",
        f"Offers whose text points to another label: {len(queue):,} ({summary['strongly_doubted']:,} strongly doubted)",
        f"Groups of reposts with different labels: {summary['conflicting_reposts']:,}",
        *(f"Hard to tell apart: “{pair.label}” and “{pair.other}”" for pair in merges.head(NAMED_PAIRS).itertuples()),
    ]
    if arguments.compare:
        for name, compare in (("representations", compare_representations), ("parts", compare_parts)):
            table = compare(found, beta, terminal.progress)
            summary[name] = table.to_dict("records")
            lines += _lines(table)
    terminal.show(arguments, summary, lines)


def _lines(table: pd.DataFrame) -> list[str]:
    """The first column names the rows. It goes last, where a long name pushes nothing out of line."""
    numbers = table.iloc[:, 1:].to_string(index=False, float_format="{:.3f}".format, col_space=9).splitlines()
    return [f"{line}  {name}" for line, name in zip(numbers, [table.columns[0], *table.iloc[:, 0]], strict=True)]
