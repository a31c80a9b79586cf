"""The report, the deck and the workbook: their figures against the exported rows, and users' text as text."""

import io
import re
import zipfile

import openpyxl
import pandas as pd
import pptx
import pytest
from lxml import html

from offermap import OffermapError, analyse, read_offers
from offermap.dashboard.report.files import report_bytes

MARKUP = "</style><img src=x> {{ 7 * 7 }} {units} & $5"
FORMULA = '=HYPERLINK("x")'


def page_of(analysis, language="en"):
    return html.fromstring(report_bytes(analysis, ".html", language))


def deck_of(analysis, language="en"):
    return pptx.Presentation(io.BytesIO(report_bytes(analysis, ".pptx", language)))


def sheets_of(analysis, language="en"):
    return pd.read_excel(io.BytesIO(report_bytes(analysis, ".xlsx", language)), sheet_name=None, engine="openpyxl")


def charts_of(deck):
    return [shape.chart for slide in deck.slides for shape in slide.shapes if shape.has_chart]


def plotted(deck, title):
    [plot] = (chart.plots[0] for chart in charts_of(deck) if chart.series[0].name == title)
    return dict(zip(plot.categories, plot.series[0].values, strict=True))


def barred(page, topic):
    rows = page.xpath(f"//figure[@id='{topic}']//tr")
    return {row[0].text_content(): int(re.sub(r"\D", "", row[2].text)) for row in rows}


@pytest.fixture(scope="module")
def counting_rows(english_analysis):
    return english_analysis.scoped("rows", period=(str(pd.Series(english_analysis.offers.dates).quantile(0.2)), None))


def test_all_three_give_the_figures_of_the_exported_rows(counting_rows):
    page, deck, sheets = page_of(counting_rows), deck_of(counting_rows), sheets_of(counting_rows)
    assert list(sheets) == ["Summary", "Clusters", "Skills", "Pay", "Trends", "Labels", "Rows"]
    rows = sheets["Rows"][counting_rows.offers.dates >= pd.Timestamp(counting_rows.scope.period[0])]

    sizes = rows["cluster_name"].value_counts().to_dict()
    assert barred(page, "clusters") == plotted(deck, "Kinds of job") == sizes
    assert sheets["Clusters"].set_index("Kind of job")["Rows"].to_dict() == sizes
    assert sheets["Trends"].groupby("Kind of job")["Rows"].sum().to_dict() == sizes

    rows = rows[rows["pay_currency"] == rows["pay_currency"].mode()[0]]
    medians = rows.groupby("cluster_name")["pay_yearly"].median().round().to_dict()
    medians["All rows"] = round(rows["pay_yearly"].median())
    assert barred(page, "pay") == plotted(deck, "Median yearly pay")
    assert barred(page, "pay").items() <= medians.items()
    assert sheets["Pay"].set_index("Kind of job")["Median yearly pay"].dropna().to_dict().items() <= medians.items()

    asking = counting_rows.skills()["skill"].value_counts().to_dict()
    assert sheets["Skills"].set_index("Skill")["Rows"].to_dict() == asking
    assert barred(page, "skills") == plotted(deck, "Hard skills in demand")
    assert barred(page, "skills").items() <= asking.items()


def test_a_categorys_figures_are_those_of_the_exported_rows(english_analysis):
    sheets = sheets_of(english_analysis.scoped("rows"))
    table = pd.crosstab(english_analysis.labels, sheets["Rows"]["cluster_name"].fillna(""))
    for label, size, cluster, matched, _ in sheets["Labels"].dropna().to_numpy():
        assert (size, matched) == (table.loc[label].sum(), table.loc[label, cluster])


def test_all_three_open_with_the_scope_and_the_findings(counting_rows):
    page, deck, sheets = page_of(counting_rows), deck_of(counting_rows), sheets_of(counting_rows)
    headlines = [finding.headline for finding in counting_rows.findings()]
    assert 5 <= len(headlines) <= 8
    assert page.xpath("//ol//b/text()") == headlines
    assert all(page.xpath(f"//*[@id='{link[1:]}']") for link in page.xpath("//a/@href"))
    assert headlines[0] == deck.slides[2].shapes.title.text
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9, abs=0.001)

    cover = " ".join(shape.text for shape in deck.slides[0].shapes)
    for top in (page.xpath("//header")[0].text_content(), cover, " ".join(sheets["Summary"].iloc[:2, 0])):
        assert counting_rows.offers.name in top
        assert f"{counting_rows.in_scope.sum():,} of {len(counting_rows.offers):,}\xa0rows" in top
        assert "Only: since" in top


def test_the_rows_sheet_keeps_the_users_cells(small_table):
    table = small_table.assign(reference="01000", note=FORMULA, openings=3)
    workbook = openpyxl.load_workbook(io.BytesIO(report_bytes(analyse(table), ".xlsx", "en")))
    header, *rows = workbook["Rows"].values
    assert {"cluster_name", "subcluster_name", "occupation"} <= set(header)
    assert [list(row[: table.shape[1]]) for row in rows] == table.to_numpy().tolist()


def test_users_text_stays_text(small_table):
    small_table["label"] = ["Sales\x02team", "Care\uffff", FORMULA] * 16
    analysis = analyse(read_offers(small_table, label="label")).rename(1, MARKUP).rename(2, FORMULA).rename(3, "A\x02b")

    page = page_of(analysis)
    assert not page.xpath("//script | //img")
    assert set(barred(page, "clusters")) == {MARKUP, FORMULA, "A b"}
    assert "Sales team" in barred(page, "labels")

    deck = deck_of(analysis)
    assert set(plotted(deck, "Kinds of job")) == {MARKUP, FORMULA, "A b"}
    workbooks = [chart.part.chart_workbook.xlsx_part.blob for chart in charts_of(deck)]
    for workbook in (*workbooks, report_bytes(analysis, ".xlsx")):
        with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
            assert not any(b"<f>" in parts.read(name) for name in parts.namelist())
    assert {MARKUP, FORMULA} <= set(sheets_of(analysis)["Clusters"]["Kind of job"])


def test_a_charts_sheet_holds_what_it_draws(english_analysis):
    for chart in charts_of(deck_of(english_analysis))[:4]:
        sheet = pd.read_excel(
            io.BytesIO(chart.part.chart_workbook.xlsx_part.blob), "Sheet1", index_col=0, engine="openpyxl"
        )
        assert sheet.index.tolist() == list(chart.plots[0].categories)
        for series in chart.series:
            assert sheet[series.name].dropna().tolist() == pytest.approx([v for v in series.values if v is not None])


def test_french_has_its_own_words_numbers_and_dates(english_analysis):
    page = page_of(english_analysis, "fr")
    assert page.get("lang") == "fr"
    assert re.search(r"du \d+(er)?\xa0[a-zéû.]+\xa020\d\d au", page.xpath("//p[@class='source']")[0].text)
    assert re.fullmatch(r"\d+\u202f\d{3}\xa0\D+", page.xpath("//figure[@id='pay']//td[@class='figure']")[0].text)
    assert deck_of(english_analysis, "fr").slides[1].shapes.title.text == "À retenir"
    assert "Salaires" in sheets_of(english_analysis, "fr")


def test_another_language_is_refused(english_analysis, tmp_path):
    with pytest.raises(OffermapError, match="en, fr"):
        english_analysis.report(tmp_path / "report.html", "de")
    assert not list(tmp_path.iterdir())


def test_titles_alone_give_all_three(small_table):
    analysis = analyse(small_table[["title"]])
    assert len(page_of(analysis).xpath("//article")) == len(analysis.names)
    assert sum(plotted(deck_of(analysis), "Kinds of job").values()) == 48
    assert not {"Pay", "Trends", "Labels"} & set(sheets_of(analysis))
