"""Background work, and what the server keeps."""

import gc
import weakref
from concurrent.futures import wait
from pathlib import Path
from threading import Event

import pytest

from offermap import analyse, read_offers
from offermap.core.editing import rename
from offermap.core.project import refits
from offermap.core.project.calls import Call
from offermap.core.project.home import Home
from offermap.core.project.project import StaleError
from offermap.core.settings import Settings
from offermap.dashboard.session import preparing
from offermap.dashboard.session.registry import WorkspaceRegistry, registry

CLEAN = Path(__file__).parents[1] / "files/clean.csv"


@pytest.fixture
def server(tmp_path):
    return WorkspaceRegistry(Home(tmp_path / "home"))


@pytest.fixture
def workspace(server):
    return server.add(analyse(read_offers(CLEAN)))


def opened(server):
    workspace = server.open_files([CLEAN], Settings(), "browser")[1].future.result()
    workspace.project.save()
    return workspace


def test_of_settings_changed_quickly_only_the_last_runs_and_none_is_lost(workspace, monkeypatch):
    runs, free, real = [], Event(), refits.analyse
    monkeypatch.setattr(refits, "analyse", lambda *args, **named: runs.append(1) or real(*args, **named))
    workspace.submit(lambda _: free.wait())
    for change in ({"method": "ca"}, {"clusters": 5}, {"dissimilarity": "euclidean"}, {"clusters": 3}):
        job = workspace.perform(Call.of(refits.change_settings, **change), 0, "tab")
    free.set()
    job.future.result()
    assert workspace.project.analysis.settings == Settings().change(method="ca", clusters=3, dissimilarity="euclidean")
    assert len(runs) == workspace.project.head.version == 1


def test_a_setting_may_follow_this_tab_s_own_change_but_not_another_s(workspace):
    workspace.perform(Call.of(rename, 1, "Ours"), 0, "tab")
    with pytest.raises(StaleError):
        workspace.perform(Call.of(refits.change_settings, clusters=2), 0, "other tab")
    workspace.perform(Call.of(refits.change_settings, clusters=2), 0, "tab").future.result()
    assert len(workspace.project.analysis.names) == 2


def test_a_fault_in_the_background_becomes_a_sentence(workspace):
    job = workspace.submit(lambda _: 1 / 0)
    wait([job.future])
    assert "ZeroDivisionError" in job.problem


def test_a_closed_project_leaves_memory_and_comes_back_from_disk(server):
    first = opened(server)
    first.perform(Call.of(rename, 1, "Ours"), 0, "tab")
    project, table = first.project.id, weakref.ref(first.project.analysis.offers.table)
    first = opened(server)
    opened(server)
    gc.collect()
    assert table() is None
    assert server.find(project).project.analysis.names[1] == "Ours"


def test_with_no_folder_to_write_in_it_says_so_at_once_and_keeps_edits_in_memory(tmp_path):
    (tmp_path / "file").touch()
    server = WorkspaceRegistry(Home(tmp_path / "file" / "home"))
    workspace = server.open_files([CLEAN], Settings(), "browser")[1].future.result()
    assert workspace.project.save_error
    workspace.perform(Call.of(rename, 1, "Ours"), 0, "tab")
    server.keep(workspace)
    project, workspace = workspace.project.id, opened(server)
    assert [listing.id for listing in server.projects("browser")] == [project] and not server.projects("stranger")
    gc.collect()
    assert server.find(project).project.analysis.names[1] == "Ours"


def test_looking_at_a_sample_makes_no_project_and_a_change_does(open_app):
    app = open_app("data")
    app.selectbox("setting_sample").set_value("offers_fr").run()
    for tab in ("History", "Projects"):
        app.session_state["data_tab"] = tab
        assert not app.run().exception
    home, browser = registry().home, app.session_state.tab.browser
    assert not home.folder_of(app.session_state.tab.workspace.project.id).exists()
    app.number_input("setting_clusters").set_value(3).run()
    assert [(listing.name, listing.offers > 0) for listing in home.projects(browser)] == [("offers_fr.csv", True)]


def test_results_are_prepared_once_in_the_background(workspace, monkeypatch):
    prepared = []
    monkeypatch.setattr(preparing, "MIN_OFFERS", 0)
    monkeypatch.setattr(preparing, "PREPARED", [lambda _: 1 / 0, prepared.append])
    preparing.prepare(workspace).join()
    assert preparing.prepare(workspace) is None and prepared == [workspace.project.analysis]


def test_every_prepared_result_can_be_computed(english_analysis):
    for compute in preparing.PREPARED:
        compute(english_analysis)
    assert preparing.PREPARED[0](english_analysis) is preparing.PREPARED[0](english_analysis)
