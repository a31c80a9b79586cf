import gc
import weakref
from concurrent.futures import wait
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from offermap.core.analysis import analyse
from offermap.core.editing import rename
from offermap.core.errors import OffermapError
from offermap.core.offers import read_offers
from offermap.core.settings import Settings
from offermap.dashboard.session import workspace as module
from offermap.dashboard.session.workspace import Shelf, Workspace


@pytest.fixture
def workspace(small_table):
    return Workspace(analyse(read_offers(small_table)))


def refit(**changes):
    return lambda old, progress: analyse(old.offers, old.settings, previous=old, progress=progress, **changes)


def finish(workspace, *changes):
    for change in changes:
        workspace.submit(change)
    wait(workspace.changes)
    return workspace.analysis


def test_changes_asked_for_in_a_row_all_apply(workspace):
    settings = finish(workspace, refit(method="ca"), refit(clusters=0), refit(clusters=3)).settings
    assert settings == Settings().change(method="ca", clusters=3)
    assert "at least 1" in workspace.problem


@pytest.mark.parametrize("error", [OffermapError("Choose another."), MemoryError()])
def test_a_failed_change_leaves_the_analysis(workspace, error):
    def fail(old, progress):
        raise error

    before = workspace.analysis
    assert finish(workspace, fail) is before
    assert workspace.problem


def test_opening_a_file_abandons_the_run_under_way(workspace, english_analysis):
    started, swapped, seen = Event(), Event(), []

    def long_run(old, progress):
        started.set()
        swapped.wait()
        return rename(old, 1, "Stale")

    def opening(old, progress):
        seen.append(old.names[1])
        return english_analysis

    workspace.submit(long_run, opens_file=True)
    workspace.submit(refit(clusters=2))
    started.wait()
    workspace.submit(opening, opens_file=True)
    swapped.set()
    assert finish(workspace) is english_analysis
    assert seen != ["Stale"]


@pytest.mark.parametrize("correct", [lambda old: rename(old, 1, "Mine"), lambda old: replace(old, decisions={0: "RH"})])
def test_dropped_corrections_can_be_gone_back_to_even_after_further_changes(workspace, english_analysis, correct):
    corrected = correct(workspace.analysis)
    workspace.update(corrected)
    finish(workspace, lambda *_: english_analysis, refit(clusters=3))
    workspace.go_back()
    assert finish(workspace) is corrected
    assert workspace.earlier is None


def test_going_back_keeps_the_corrections_made_since(workspace):
    workspace.update(rename(workspace.analysis, 1, "First"))
    workspace.update(rename(finish(workspace, refit(clusters=3)), 1, "Second"))
    workspace.go_back()
    assert finish(workspace).names[1] == "First"
    assert workspace.earlier.names[1] == "Second"


def test_a_refit_that_keeps_the_corrections_offers_no_way_back(workspace):
    workspace.update(replace(workspace.analysis, decisions={0: "RH"}))
    assert finish(workspace, refit(clusters=3)).decisions == {0: "RH"}
    assert workspace.earlier is None


def test_derived_values_follow_plain_values_by_equality_and_arrays_by_identity(workspace):
    rows, calls = np.arange(3), iter(range(9))

    def derive(*depends_on):
        return workspace.derived("name", depends_on, lambda: next(calls))

    assert derive(Settings(), {"a": [1]}, rows) == derive(Settings(), {"a": [1]}, rows) == 0
    assert derive(Settings(), {"a": [2]}, rows) == 1
    assert derive(Settings(), {"a": [2]}, rows.copy()) == 2


def test_an_edit_keeps_what_was_derived_from_the_words(workspace):
    first = workspace.derived("name", (workspace.analysis.corpus,), object)
    workspace.update(rename(workspace.analysis, 1, "Mine"))
    assert workspace.derived("name", (workspace.analysis.corpus,), object) is first


def test_derived_values_do_not_keep_an_old_analysis_alive(workspace):
    workspace.derived("name", (workspace.analysis,), list)
    workspace.derived("other", (workspace.analysis.corpus,), list)
    corpus = weakref.ref(workspace.analysis.corpus)
    finish(workspace, refit(min_offers=2))
    gc.collect()
    assert corpus() is None


@pytest.mark.parametrize(("bound", "value"), [("KEPT_WORKSPACES", 2), ("KEPT_OFFERS", 100)])
def test_the_shelf_is_bounded_but_never_loses_work_that_is_open(workspace, monkeypatch, bound, value):
    monkeypatch.setattr(module, bound, value)
    shelf, tokens = Shelf(), []
    shelf.keep(workspace)
    for _ in range(4):
        shelf.keep(closed := Workspace(workspace.analysis))
        tokens.append(closed.token)
    assert [shelf.find(token) is not None for token in tokens] == [False, False, True, True]
    assert shelf.find(workspace.token) is workspace
