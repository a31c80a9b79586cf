"""Write a report, a deck or a workbook to send, about a file of offers or a saved analysis."""

from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal
from offermap.core.errors import OffermapError


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "the .html report, .pptx deck or .xlsx workbook to write")
    parser.add_argument(
        "--report-language", type=str.lower, choices=("en", "fr"), help="default: fr for French offers, otherwise en"
    )
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    if not arguments.out:
        raise OffermapError("Say where to write the report, as in --out report.html, deck.pptx or figures.xlsx.")

    from offermap.dashboard.report.files import SUFFIXES, write_report

    options.check_outputs(arguments, out=SUFFIXES)
    analysis = options.analysis_from(arguments)
    terminal.progress("Writing the report", 0.9)
    write_report(analysis, arguments.out, arguments.report_language)
    summary = {"report": str(arguments.out), "offers": len(analysis.offers), "clusters": len(analysis.names)}
    terminal.show(arguments, summary, [f"Wrote {arguments.out}"])
