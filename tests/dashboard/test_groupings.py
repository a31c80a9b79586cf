import pytest

from offermap.core.fitting import analyse
from offermap.core.labels.cleaning import adopt_clusters
from offermap.core.offers import read_offers
from offermap.dashboard.charts.listing import describing_columns


@pytest.fixture
def analysis(small_table):
    table = small_table[["title", "description"]].assign(salary="$50,000 a year", note="")
    return analyse(read_offers(table))


@pytest.mark.parametrize(
    ("view", "key", "choices"),
    [
        ("pay", "pay_by", {}),
        ("words", "words_by", {"words_tab": "Its offers"}),
        ("words", "topics_by", {"topics_tab": "By group"}),
    ],
)
def test_a_page_groups_by_anything_even_an_empty_column(view, key, choices, analysis, open_app):
    app = open_app(view, analysis)
    if key == "topics_by":
        app.session_state.tab.workspace.project.update_card(choices={"words_or_topics": "Topics"})
    if key == "words_by":
        choices = choices | {"word": analysis.corpus.vocabulary.terms[0]}
    project = app.session_state.tab.workspace.project
    for by, charts in (("subcluster", 1), ("column:note", 0)):
        project.update_card(choices=project.card["choices"] | {key: by})
        for name, value in choices.items():
            app.session_state[name] = value
        app.run()
        assert not app.exception and not app.error
        assert app.selectbox(f"setting_{key}").value == by
        assert len(app.get("vega_lite_chart")) == charts


def test_labels_taken_from_the_clusters_are_listed_though_the_file_has_none(analysis):
    listed = describing_columns(adopt_clusters(analysis, "cluster"), analysis.corpus.fitted[:5])
    assert listed["Label"].tolist() == listed["Cluster"].tolist()
