"""The three things to send, by their suffix."""

from pathlib import Path

from offermap.core.analysis import Analysis
from offermap.core.offers import atomic, check_output
from offermap.dashboard.report.content import Report

SUFFIXES = (".html", ".htm", ".pptx", ".xlsx")


def report_bytes(analysis: Analysis, suffix: str, language: str | None = None) -> bytes:
    """The report, the deck or the workbook. Each loads only its own library."""
    report = Report(analysis, language)
    if suffix == ".pptx":
        from offermap.dashboard.report.deck import deck_bytes

        return deck_bytes(report)
    if suffix == ".xlsx":
        from offermap.dashboard.report.workbook import workbook_bytes

        return workbook_bytes(report)
    from offermap.dashboard.report.html import report_html

    return report_html(report).encode()


def write_report(analysis: Analysis, path: str | Path, language: str | None = None) -> None:
    """Write what the path's suffix asks for. An earlier file stays until the new one is whole."""
    check_output(path, suffixes=SUFFIXES)
    with atomic(path) as temporary:
        temporary.write_bytes(report_bytes(analysis, Path(path).suffix.lower(), language))
