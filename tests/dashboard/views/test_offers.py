import pandas as pd

from offermap.core.fitting import analyse
from offermap.core.offers import read_offers


def open_tab(app, name):
    app.session_state["offers_tab"] = app.session_state["data_tab"] = name
    assert not app.run().exception and not app.error
    return next(tab for tab in app.tabs if tab.label == name)


def test_another_label_column_changes_the_scores_and_the_number_of_clusters(open_app, small_table):
    offers = read_offers(small_table)
    offers = read_offers(small_table.assign(side=["odd", "even"] * 24), label=offers.columns.label)
    app = open_app("data", analyse(offers))
    app.selectbox("setting_role_label").set_value("side").run()
    assert app.session_state.tab.workspace.project.analysis.agreement.table.shape == (2, 2)


def test_a_column_with_too_many_labels_is_refused(open_app, small_table):
    table = pd.concat([small_table] * 43, ignore_index=True).assign(number=lambda table: table.index.astype(str))
    analysis = analyse(read_offers(table), clusters=3)
    app = open_app("data", analysis)
    app.selectbox("setting_role_label").set_value("number").run()
    assert "different labels" in app.error[0].value
    assert app.selectbox("setting_role_label").value == analysis.offers.columns.label


def test_the_largest_group_of_reposts_leads_to_its_offers(open_app, english_analysis):
    groups, offers = open_tab(open_app("offers", english_analysis), "Reposts").dataframe
    table, largest = english_analysis.table(), groups.value.iloc[0]
    assert dict(groups.value[["Group", "Offers"]].to_numpy()) == table.repost_group.value_counts().to_dict()
    assert offers.value["Offer"].tolist() == table.title[table.repost_group == largest.Group].tolist()
    assert largest.Offer == offers.value["Offer"][0]


def test_the_sentences_removed_are_listed(open_app, english_analysis):
    listed = open_tab(open_app("data", english_analysis), "How it was read").dataframe[0].value
    assert listed.Sentence.tolist() == list(english_analysis.text_stats.boilerplate) != []


def test_unplaced_and_foreign_offers_are_listed(open_app, small_table):
    columns = read_offers(small_table).columns
    small_table.loc[0, [columns.title, columns.description]] = ["", "2024"]
    small_table.loc[1, columns.description] = "You will be in charge of all the stock, and of those who are with us."
    app = open_app("offers", analyse(read_offers(small_table)))
    assert "no usable text" in open_tab(app, "Not placed").dataframe[0].value.Reason.tolist()
    app.switch_page("views/data.py")
    assert open_tab(app, "How it was read").dataframe[-1].value.Language.tolist() == ["English"]


def test_without_labels_the_suggested_number_is_shown(open_app, small_table):
    analysis = analyse(read_offers(small_table, label=""))
    tab = open_tab(open_app("data", analysis), "How it was read")
    assert f"{analysis.suggestion.clusters} clusters" in tab.markdown[-1].value


def test_a_tab_with_nothing_to_show_is_left_out(open_app, small_table):
    app = open_app(
        "offers", analyse(read_offers(pd.DataFrame({"title": ["Head chef", "Sous chef", "Bus driver", "Van driver"]})))
    )
    assert [tab.label for tab in app.tabs] == ["All offers", "Occupations"]
