"""Write one HTML file, which opens offline, about a file of offers or a saved analysis."""

from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal
from offermap.core.errors import OffermapError


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "the .html file to write")
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    if not arguments.out:
        raise OffermapError("Say where to write the report, as in --out report.html.")

    from offermap.core.offers import atomic
    from offermap.dashboard.report.html import report_html

    options.check_outputs(arguments, out=(".html", ".htm"))
    analysis = options.analysis_from(arguments)
    terminal.progress("Drawing the report", 0.9)
    html = report_html(analysis)
    with atomic(arguments.out) as temporary:
        temporary.write_text(html, encoding="utf-8", errors="replace")
    summary = {"report": str(arguments.out), "offers": len(analysis.offers), "clusters": len(analysis.names)}
    terminal.show(arguments, summary, [f"Wrote {arguments.out}"])
