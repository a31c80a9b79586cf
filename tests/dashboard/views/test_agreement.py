from contextlib import suppress
from dataclasses import replace

from playwright.sync_api import expect

from offermap.core.editing import merge, rename
from offermap.core.fitting import analyse
from offermap.core.labels.contingency import contingency
from offermap.core.offers import read_offers
from offermap.dashboard.session.opening import FIRST, sample_analysis


def notes(app):
    return " ".join(note.value for note in app.info)


def test_the_scores_stand_beside_what_chance_gives(open_app, english_analysis):
    app, agreement = open_app("agreement", english_analysis), english_analysis.agreement
    shown = {metric.label: metric.value for metric in app.metric}
    assert shown["Kappa"] == f"{agreement.scores.kappa:.2f}" and shown["Rand"] == f"{agreement.scores.rand:.2f}"
    assert any(f"Chance gives {agreement.chance.rand:.2f}" in caption.value for caption in app.caption)


def test_merging_marks_the_scores_but_renaming_does_not(open_app, english_analysis):
    assert "edited" not in notes(open_app("agreement", rename(english_analysis, 1, "Mine")))
    app = open_app("agreement", merge(english_analysis, [1, 2]))
    assert "edited" in notes(app)
    assert app.dataframe[0].value.cluster.tolist().count("(none)") == 1


def test_scores_that_chose_their_settings_are_marked(open_app, english_analysis):
    assert "flatters" in notes(open_app("agreement", replace(english_analysis, tuned_on_labels=True)))


def test_offers_without_a_label_are_said_to_be_left_out(open_app, small_table):
    small_table.loc[:4, read_offers(small_table).columns.label] = ""
    assert "leave out 5 " in notes(open_app("agreement", analyse(read_offers(small_table))))


def test_one_cluster_is_no_better_than_chance(open_app, small_table):
    app = open_app("agreement", analyse(read_offers(small_table), clusters=1))
    assert "no better than chance" in app.main.markdown[0].value


def test_without_labels_the_page_says_why_it_is_empty(open_app, small_table):
    app = open_app("agreement", analyse(read_offers(small_table, label="")))
    assert "no label column" in notes(app) and not app.metric


def test_a_cell_leads_to_its_offers(page, go_to):
    go_to(page, "Agreement")
    shown = contingency(sample_analysis(FIRST)).shown()
    heading = page.get_by_text(f"{shown.iat[0, 0]} jobs labelled “{shown.index[0]}” in")
    for _ in range(3):  # a forced click does not wait for the chart to settle, so it can miss
        page.locator(".mark-rect.role-mark path").first.click(force=True)
        with suppress(AssertionError):
            expect(heading).to_be_visible(timeout=10_000)
            break
    expect(heading).to_be_visible()
