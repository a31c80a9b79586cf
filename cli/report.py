"""Write one HTML file, which opens offline, about a file of offers or a saved analysis."""

from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal
from offermap.core.errors import OffermapError
from offermap.core.settings import Settings


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "the .html file to write")
    options.add_cluster_settings(parser)
    options.add_text_settings(parser)


def run(arguments: Namespace) -> None:
    if not arguments.out:
        raise OffermapError("Say where to write the report, as in --out report.html.")

    from offermap.core.analysis import analyse
    from offermap.core.offers import atomic, check_output
    from offermap.core.storage import is_saved_analysis, open_analysis
    from offermap.dashboard.report import report_html

    settings = options.settings_from(arguments)
    check_output(arguments.out, arguments.file, suffixes=(".html", ".htm"))
    if not is_saved_analysis(arguments.file):
        analysis = analyse(options.offers_from(arguments), settings, progress=terminal.progress)
    elif _changes_something(arguments):
        raise OffermapError(
            "A saved analysis keeps its columns and settings. Leave those options out, or give the offers."
        )
    else:
        analysis = open_analysis(arguments.file)
    terminal.notify(analysis.notices)
    terminal.progress("Drawing the report", 0.9)
    html = report_html(analysis)
    with atomic(arguments.out) as temporary:
        temporary.write_text(html, encoding="utf-8", errors="replace")
    summary = {"report": str(arguments.out), "offers": len(analysis.offers), "clusters": len(analysis.names)}
    terminal.show(arguments, summary, [f"Wrote {arguments.out}"])


def _changes_something(arguments: Namespace) -> bool:
    return any(vars(arguments).get(name) is not None for name in (*options.ROLES, "as_in_paper", *Settings().flat()))
