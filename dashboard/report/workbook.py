"""The report as an Excel workbook: the findings, the whole of each table behind them, and every row."""

import io
from collections.abc import Mapping

import pandas as pd
import pyarrow as pa

from offermap.core.analysis import Analysis
from offermap.core.describe.occupations import coded
from offermap.core.describe.pay import QUARTILES, has_pay, offer_pay
from offermap.core.describe.periods import natural_period, spans_several_days
from offermap.core.describe.skills import distinctive_skills, skills_by_group
from offermap.core.describe.trends import trends
from offermap.core.labels.cleaning import mapping_sheet
from offermap.core.offers import with_results
from offermap.core.offers.frames import to_arrow
from offermap.core.offers.typed import cell_column
from offermap.core.offers.xlsx_writer import write_xlsx
from offermap.dashboard.report.content import Report
from offermap.dashboard.report.exhibits import suggested_changes

MOST_PARTS = 4
PADDING = "_W"  # in a format, room for a letter, which keeps a figure from touching the text on its right
COUNTS = ("size", "stating", "total", "matched")


def workbook_bytes(report: Report) -> bytes:
    """The .xlsx file. A sheet that the offers cannot fill is left out."""
    tables = {
        "clusters": _clusters(report),
        "skills": _skills(report),
        "pay": _pay(report),
        "trends": _trends(report),
        "labels": report.figures.labels.rename(columns={"name": "label", "cluster": "paired"}),
    }
    sheets = {
        "summary": _summary(report),
        **{key: _formatted(table, report) for key, table in tables.items() if len(table)},
        "rows": to_arrow(every_row(report.analysis)),
    }
    named: dict[str, list[pa.Table]] = {report.words.say(f"sheets.{key}"): [table] for key, table in sheets.items()}
    named |= {name: [to_arrow(table)] for name, table in mapping_sheet(report.analysis).items()}
    write_xlsx(named, sink := io.BytesIO())
    return sink.getvalue()


def every_row(analysis: Analysis) -> pd.DataFrame:
    """The user's cells, then each row's cluster, occupation and any pay, under the names that the commands give."""
    ours = [analysis.results(), coded(analysis).table(analysis.corpus.vocabulary.language)]
    if has_pay(analysis):
        ours.append(offer_pay(analysis))
    return with_results(analysis.offers.table, pd.concat([part.reset_index(drop=True) for part in ours], axis=1))


def _summary(report: Report) -> pa.Table:
    """One line a row: a spreadsheet lets a text run over the empty cells beside it."""
    say = report.words.say
    findings = []
    for number, statement in enumerate(report.statements, 1):
        findings += [f"{number}. {statement.headline}", f"    {statement.detail}"]
    sections: Mapping[str, list[str]] = {
        "heading.findings": findings,
        "charts.changes.title": suggested_changes(report.figures, report.words) if "changes" in report.exhibits else [],
        "heading.about": report.notes,
    }
    lines = list(filter(None, [report.source, report.conditions]))
    for heading, section in sections.items():
        lines += ["", say(heading).upper(), *section] if section else []
    return to_arrow(pd.DataFrame({say("heading.title"): lines}))


def _clusters(report: Report) -> pd.DataFrame:
    figures, say = report.figures, report.words.say

    def parts(number: int) -> str:
        largest = figures.subclusters(number)[:MOST_PARTS]
        return ", ".join(say("profile.share", **part) for _, part in largest.iterrows())

    table = figures.clusters.rename(columns={"name": "cluster"})
    table = table.assign(median=figures.pay["median"], parts=table.index.map(parts))
    return table.dropna(axis="columns", how="all").reset_index(names="number")


def _skills(report: Report) -> pd.DataFrame:
    skills = report.figures.skills
    if skills.empty:
        return skills
    by_group = skills_by_group(report.analysis)
    apart = distinctive_skills(by_group, len(by_group)).groupby("skill")["group"].agg(" · ".join)
    kinds = [report.words.format_field(kind, "skill_kind") for kind in skills["kind"]]
    return skills.assign(kind=kinds, distinctive=skills["name"].map(apart)).rename(columns={"name": "skill"})


def _pay(report: Report) -> pd.DataFrame:
    figures = report.figures
    if not figures.overall_pay["stating"]:
        return pd.DataFrame()
    overall = pd.DataFrame([{"name": report.words.say("charts.all"), **figures.overall_pay}])
    table = pd.concat([figures.pay, overall]).rename(columns={"name": "cluster"})
    return table.assign(currency=figures.currency)


def _trends(report: Report) -> pd.DataFrame:
    if report.figures.period is None or not spans_several_days(report.analysis):
        return pd.DataFrame()
    table = trends(report.analysis, natural_period(report.analysis))
    table = table[table["total"] > 0].drop(columns=["cluster", "unit"])
    table = table.sort_values(["period", "count"], ascending=False, kind="stable")
    for column, choice in (("trend", "trend"), ("incomplete", "yes_no")):
        table[column] = [report.words.format_field(value, choice) for value in table[column].tolist()]
    return table.rename(columns={"cluster_name": "cluster", "count": "size"})


def _formatted(table: pd.DataFrame, report: Report) -> pa.Table:
    """Headings in the report's language, and figures that are numbers with a format."""
    formats = {"number": "0", "share": "0.0%", **dict.fromkeys(COUNTS, "#,##0")}
    formats |= dict.fromkeys(QUARTILES, report.words.cell_format("money"))
    formats = {name: code + PADDING for name, code in formats.items()}
    columns = {}
    for name, values in table.round(6).items():
        cells = ["" if pd.isna(value) else value for value in values.tolist()]
        columns[report.words.say(f"columns.{name}")] = cell_column(cells, [formats.get(name)] * len(cells))
    return pa.table(columns)
