"""Try the paper's methods beside the recommended one, and say which suits these offers."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from offermap.cli import options, terminal
from offermap.core.errors import OffermapError
from offermap.core.settings import MAX_DIMENSIONS


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "a .csv, .xlsx or .parquet file to write, with one row for each setting")
    parser.add_argument("--correlations", type=Path, metavar="OUT", help="also write those of the methods' first axes")
    group = parser.add_argument_group("comparison")
    group.add_argument("--vary", choices=("methods", "clusterers", "parts"), default="methods", help="default: methods")
    group.add_argument("--clusters", type=int, metavar="K", help="default: the labels' if at most 20, or suggested")
    group.add_argument(
        "--dimensions", dest="grid", type=_grid, metavar="A,B", help="for the methods (default: 10 to 200 by 10)"
    )
    options.add_text_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.study.comparison import DIMENSIONS, compare
    from offermap.core.study.verdict import ranking, verdict

    if arguments.grid and arguments.vary != "methods":
        raise OffermapError(f"--dimensions applies to the methods. Leave it out with --vary {arguments.vary}.")
    options.check_outputs(arguments)
    analysis = options.new_analysis(arguments)
    study = compare(analysis, arguments.vary, dimensions=arguments.grid or DIMENSIONS, progress=terminal.progress)
    notices = [*analysis.offers.notices, *analysis.corpus.notices, *study.notices]
    terminal.notify(notices)
    if arguments.out:
        options.export(study.table, arguments.out)
    if arguments.correlations:
        options.export(study.correlations, arguments.correlations)

    ranked, advice = ranking(study), verdict(study)
    summary = {
        "offers": len(analysis.offers),
        "compared": study.offers,
        "sampled": study.sampled,
        "clusters": study.clusters,
        "settings": len(study.table),
        "verdict": " ".join(advice.sentences),
        "best": terminal.records(study.table)[advice.row],
        "ranking": terminal.records(ranked),
        "notices": notices,
    }
    heading = f"{len(study.table)} settings on {study.offers:,} offers, in {study.clusters} clusters"
    listing = ranked.to_string(index=False, float_format="{:.3f}".format, na_rep="-")
    terminal.show(arguments, summary, [heading, "", listing, "", *advice.sentences])


def _grid(text: str) -> list[int]:
    items = text.split(",")
    if not all(item.strip().isdecimal() and 1 <= int(item) <= MAX_DIMENSIONS for item in items):
        raise ArgumentTypeError(f"write whole numbers from 1 to {MAX_DIMENSIONS}, such as 20,60,100")
    return [int(item) for item in items]
