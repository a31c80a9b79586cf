import re

import pytest

from offermap import analyse


def with_long_names(analysis):
    """The tallest summary: many clusters with long names, long labels and employers, and a filter."""
    columns, table = analysis.offers.columns, analysis.offers.table.copy()
    for column in (columns.label, columns.company):
        table[column] = table[column].str.upper() + " OF THE NORTHERN AND WESTERN METROPOLITAN DISTRICTS"
    analysis = analyse(table, clusters=16)
    lines = [(number, f"{number} WAREHOUSE MANAGEMENT AND MAINTENANCE " * 2, None) for number in analysis.names]
    return analysis.edit_tree(lines).scoped(where={columns.company: table[columns.company].dropna().unique()[1:]})


@pytest.mark.parametrize(("change", "language"), [(lambda analysis: analysis, "en"), (with_long_names, "fr")])
def test_the_summary_prints_on_two_pages_with_no_request(english_analysis, browser, tmp_path, change, language):
    change(english_analysis).report(path := tmp_path / "report.html", language)
    with browser.new_context(offline=True) as context:
        page, requests = context.new_page(), []
        context.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.locator("section:has(article)").evaluate("profiles => profiles.remove()")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    assert requests == [path.as_uri()]
