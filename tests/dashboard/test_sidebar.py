import gc
import weakref
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from offermap.core.editing import rename
from offermap.core.fitting import analyse
from offermap.core.offers import read_offers
from offermap.core.project.storage import analysis_bytes
from offermap.core.settings import Filter, Settings
from offermap.dashboard.session.opening import SAMPLES

FILES = Path(__file__).parents[1] / "files"


@pytest.fixture(scope="module")
def clean():
    return analyse(read_offers(FILES / "clean.csv"))


@pytest.fixture
def app(open_app, clean):
    return open_app("share", clean)


def held(app):
    assert not app.exception
    return app.session_state.tab.workspace.project.analysis


def send(app, *files):
    files = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
    app.sidebar.file_uploader[0].set_value([(*file, "application/octet-stream") for file in files]).run()
    app.session_state.tab.workspace.project.save()  # waits for the first write
    return held(app)


@pytest.mark.parametrize("file", sorted(FILES.glob("[!.]*")), ids=lambda file: file.name)
def test_every_format_gives_the_same_clusters_by_upload(app, clean, file):
    analysis = send(app, file)
    assert analysis is not clean and analysis.offers.name == file.name
    assert np.array_equal(analysis.clusters, clean.clusters)
    assert analysis.agreement.scores == clean.agreement.scores


def test_several_files_are_analysed_together(app, clean):
    assert len(send(app, FILES / "clean.csv", FILES / "workbook.xlsx").offers) == 2 * len(clean.offers)


@pytest.mark.parametrize(
    "files", [[("empty.csv", b"")], [("a.offermap", b"PK damaged")], [("a.offermap", b""), FILES / "clean.csv"]]
)
def test_a_bad_upload_is_explained_and_changes_nothing(app, clean, files):
    assert send(app, *files) is clean
    assert len(app.error) == 1 and app.title
    assert not app.button("dismiss_problem").click().run().error


def test_earlier_uploads_are_released(app):
    tables = [weakref.ref(send(app, FILES / "clean.csv").offers.table) for _ in range(4)]
    gc.collect()
    assert [table() is None for table in tables] == [True, True, True, False]


def test_the_widgets_of_a_page_left_behind_do_not_keep_its_offers(app):
    table = weakref.ref(send(app, FILES / "clean.csv").offers.table)
    app.switch_page("views/offers.py").run()
    app.switch_page("views/share.py").run()
    send(app, FILES / "pipes.csv")
    gc.collect()
    assert table() is None


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_opens(app, sample):
    assert held(app.selectbox("setting_sample").set_value(sample).run()).offers.name == f"{sample}.csv"


def test_every_setting_reaches_the_analysis_and_survives_a_change_of_page(app):
    wanted = {
        "method": ("selectbox", "lsa-tf"),
        "clusters": ("number_input", 3),
        "dissimilarity": ("selectbox", "euclidean"),
        "dimensions": ("number_input", 5),
        "clusterer": ("selectbox", "kmeans"),
        "local_weight": ("selectbox", "binary"),
        "global_weight": ("selectbox", "idf"),
        "language": ("selectbox", "fr"),
        "parts": ("multiselect", ["description"]),
        "min_offers": ("number_input", 2),
        "fit_offers": ("number_input", 40),
        "drop_boilerplate": ("checkbox", False),
        "group_reposts": ("checkbox", False),
        "set_aside_foreign": ("checkbox", False),
    }
    for name, (kind, value) in wanted.items():
        getattr(app, kind)(f"setting_{name}").set_value(value).run()
    app.switch_page("views/agreement.py").run()
    assert held(app).settings == Settings().change(**{name: value for name, (_, value) in wanted.items()})
    assert all(getattr(app, kind)(f"setting_{name}").value == value for name, (kind, value) in wanted.items())
    assert held(app.button("reset_settings").click().run()).settings == Settings()


def test_a_refused_setting_goes_back_to_its_value(app, clean):
    app.number_input("setting_clusters").set_value(150).run()
    assert held(app) is clean and "largest usable number" in app.error[0].value
    assert app.number_input("setting_clusters").value == 4


def test_leaving_lsa_drops_its_weights(open_app, clean):
    app = open_app("share", analyse(clean.offers, method="lsa-tf", global_weight="idf"))
    assert held(app.selectbox("setting_method").set_value("ca").run()).settings == Settings().change(method="ca")


def test_a_filter_is_set_and_lifted(app, clean):
    column, label = clean.offers.columns.label, clean.offers.labels[0]
    app.selectbox("filter_column").set_value(column).run()
    app.multiselect(f"setting_filter_on_{column}").set_value([label]).run()
    assert held(app).settings.text.filters == (Filter(column, (label,)),)
    assert np.array_equal(held(app).placed, clean.offers.labels == label)
    assert held(app.multiselect(f"setting_filter_on_{column}").set_value([]).run()).placed.all()


def test_a_new_file_keeps_the_method_but_not_what_suited_the_old_file(open_app, clean):
    app = open_app("share", analyse(clean.offers, method="ca", clusters=2, language="fr", excluded_words=["paie"]))
    assert send(app, FILES / "pipes.csv").settings == Settings().change(method="ca")


def test_the_widgets_follow_a_saved_analysis(app, clean):
    saved = rename(analyse(clean.offers, method="ca", clusters=3, excluded_words=["paie"]), 1, "Mine")
    assert send(app, ("kept.offermap", analysis_bytes(saved))).names == saved.names
    assert app.selectbox("setting_method").value == "ca"
    assert app.number_input("setting_clusters").value == 3
    assert app.multiselect("setting_excluded_words").value == ["paie"]


def test_a_refit_is_undone_like_an_edit(open_app, clean, press):
    edited = rename(clean, 1, "Mine")
    app = open_app("share", edited)
    assert len(held(app.number_input("setting_clusters").set_value(2).run()).names) == 2
    assert held(press(app, "undo")).names == edited.names
    assert app.number_input("setting_clusters").value == 4


def test_settings_chosen_with_the_labels_stay_marked_until_the_method_changes(open_app, clean):
    app = open_app("share", replace(clean, tuned_on_labels=True))
    assert held(app.number_input("setting_clusters").set_value(3).run()).tuned_on_labels
    assert not held(app.selectbox("setting_method").set_value("ca").run()).tuned_on_labels


def test_every_run_sends_the_settings_so_that_a_rebuilt_widget_cannot_reset_them(open_app):
    sidebar = open_app("share").run().sidebar
    widgets = [*sidebar.checkbox, sidebar.multiselect("setting_parts"), sidebar.selectbox("setting_method")]
    assert [widget.key for widget in widgets if not widget.proto.set_value] == []


def test_choosing_recommended_drops_what_was_tuned_for_another_method(open_app, clean):
    tuned = analyse(clean.offers, method="ca", dimensions=5, clusterer="kmeans", dissimilarity="euclidean")
    assert (
        held(open_app("share", tuned).selectbox("setting_method").set_value("recommended").run()).settings == Settings()
    )


def test_resetting_the_settings_clears_the_mark_of_tuning(open_app, clean):
    app = open_app("share", replace(clean, tuned_on_labels=True))
    assert not held(app.button("reset_settings").click().run()).tuned_on_labels


def test_the_method_ca_is_not_taken_for_the_language_of_that_code(open_app, english_analysis):
    app = open_app("share", english_analysis)
    assert "Correspondence analysis (CA)" in app.selectbox("setting_method").options
    assert "Catalan" in app.selectbox("setting_language").options
