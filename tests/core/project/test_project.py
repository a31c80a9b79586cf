import errno
import os
import shutil
import stat
import tempfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from offermap import OffermapError, read_offers
from offermap.core import editing
from offermap.core.analysis import Analysis
from offermap.core.cache import if_ready
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.describe.scoping import set_scope
from offermap.core.fitting import analyse
from offermap.core.labels.cleaning import adopt_clusters
from offermap.core.labels.decisions import decide_jobs, take_back_jobs
from offermap.core.offers.identity import offer_ids
from offermap.core.project.calls import ACTIONS, Call
from offermap.core.project.folder import JOURNAL
from offermap.core.project.home import Home, new_secret
from offermap.core.project.project import Project, StaleError
from offermap.core.project.records import RECORDS
from offermap.core.project.refits import change_settings, choose_columns
from offermap.core.project.schema import SECTIONS

CLEAN = Path(__file__).parents[2] / "files/clean.csv"


@pytest.fixture(scope="module")
def clean():
    return analyse(read_offers(CLEAN))


@pytest.fixture
def project(clean, tmp_path):
    return Project(tmp_path / "project", clean)


def seen(analysis):
    """All that a user could tell two analyses apart by."""
    chosen = analysis.settings, analysis.offers.columns, analysis.scope
    return chosen, analysis.names, analysis.results().to_csv()


def test_a_project_always_equals_the_replay_of_its_history(clean, tmp_path):
    clusters, rows = st.integers(1, 4), st.lists(st.integers(0, 47), min_size=1, max_size=3, unique=True)
    calls = st.one_of(
        st.builds(Call.of, st.just(editing.rename), clusters, st.sampled_from(["Ours", "=1", "Été\x02"])),
        st.builds(Call.of, st.just(editing.merge), st.sets(clusters, min_size=2, max_size=2)),
        st.builds(Call.of, st.just(editing.split), clusters),
        st.builds(Call.of, st.just(decide_jobs), rows, st.sampled_from(["RH", "Santé"])),
        st.builds(Call.of, st.just(take_back_jobs), rows),
        st.builds(Call.of, st.just(editing.move_offers), rows, clusters | st.just("Moved")),
        st.builds(Call.of, st.just(adopt_clusters)),
        st.builds(Call.of, st.just(set_scope), unit=st.sampled_from(["jobs", "rows"])),
        st.builds(Call.of, st.just(change_settings), clusters=st.none() | st.integers(2, 5)),
        st.builds(Call.of, st.just(change_settings), method=st.sampled_from(["ca", "recommended"])),
        st.builds(Call.of, st.just(change_settings), excluded_words=st.sampled_from([(), ("paie",)])),
        st.builds(Call.of, st.just(choose_columns), label=st.sampled_from([None, clean.offers.columns.label])),
    )

    class Afternoon(RuleBasedStateMachine):
        """The oracle is a plain list of the analyses that the user saw, with a cursor."""

        def __init__(self):
            super().__init__()
            self.path = Path(tempfile.mkdtemp(dir=tmp_path))
            self.project, self.states, self.at = Project(self.path, clean), [seen(clean)], 0
            self.project.save()

        @rule(batch=st.lists(calls, min_size=1, max_size=2))
        def change(self, batch):
            for call in batch:
                version = self.project.head.version
                try:
                    self.project.perform(call, version)
                except OffermapError:
                    assert self.project.head.version == version
                if self.project.head.version != version:
                    self.at += 1
                    self.states[self.at :] = [seen(self.project.analysis)]

        @rule(steps=st.sampled_from([-1, -2, 1, 2]))
        def undo_or_redo(self, steps):
            self.project.go(steps, self.project.head.version)
            self.at = min(max(self.at + steps, 0), len(self.states) - 1)

        @rule()
        def reopen(self):
            head, self.project = self.project.head, Project.open(self.path)
            assert self.project.head.version == head.version

        @invariant()
        def is_what_the_user_saw_and_what_its_log_gives(self):
            assert seen(self.project.analysis) == self.states[self.at] == seen(self.project.replay())

    run_state_machine_as_test(Afternoon, settings=settings(max_examples=10, stateful_step_count=12))


def test_a_write_cut_at_any_byte_leaves_a_project_that_opens(project, tmp_path, monkeypatch):
    """A change's files are noted in the order that it writes them, then put back a byte at a time."""
    project.perform(Call.of(editing.rename, 1, "Kept"))
    path, written, real_open = tmp_path / "project", [], os.open
    before = {file: file.read_bytes() for file in path.iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", lambda name, *rest: written.append(Path(name)) or real_open(name, *rest))
        project.perform(Call.of(decide_jobs, [3], "Cut"))
    after = {file: file.read_bytes() for file in written if file.is_file()}
    for file in after:
        file.unlink()
    (path / JOURNAL).write_bytes(before[path / JOURNAL])

    found = []
    for file, data in after.items():
        for end in range(len(before.get(file, b"")), len(data) + 1):
            file.write_bytes(data[:end])
            analysis = Project.open(path).analysis
            found.append((analysis.names[1], analysis.decisions.get(3)))
    assert len(found) > 500 and set(found[:-1]) == {("Kept", None)} and found[-1] == ("Kept", "Cut")

    (path / JOURNAL).write_bytes(after[path / JOURNAL][:-20])  # the next change must not be glued to half a line
    Project.open(path).perform(Call.of(decide_jobs, [4], "Later"))
    assert set(Project.open(path).analysis.decisions.values()) == {"Later"}


def test_a_first_write_that_is_cut_lists_no_project_or_one_that_opens(clean, tmp_path):
    home, name = Home(tmp_path), new_secret()
    home.grant("browser", name)
    Project(home.folder_of(name), clean).save()
    journal = home.folder_of(name) / JOURNAL
    whole = journal.read_bytes()
    for kept in (0, 1, len(whole) - 1):
        journal.write_bytes(whole[:kept])
        assert not home.projects("browser")


def test_undoing_and_reopening_compute_nothing(project, tmp_path, monkeypatch):
    project.perform(Call.of(editing.split, 1))
    split = seen(project.analysis)
    project.perform(Call.of(change_settings, method="ca", clusters=2))
    for name, action in ACTIONS.items():  # as if a later version had other methods
        monkeypatch.setitem(ACTIONS, name, replace(action, change=None))
    opened = Project.open(tmp_path / "project")
    opened.go(-1)
    assert seen(opened.analysis) == split


def test_the_offers_are_written_once(project, tmp_path):
    for call in (
        Call.of(choose_columns, label=None),
        Call.of(change_settings, clusters=2),
        Call.of(decide_jobs, [0], "RH"),
    ):
        project.perform(call)
    assert len(list((tmp_path / "project").glob("*.parquet"))) == 1


def test_the_log_names_an_offer_by_its_id(project):
    project.perform(Call.of(decide_jobs, [np.int64(7)], "RH"))
    step = project.history.done[-1]
    assert (step.action, step.arguments["rows"]) == ("decide_labels", [offer_ids(project.analysis.offers)[7]])


def test_a_stale_change_is_refused_even_if_another_offermap_made_it_so(project, tmp_path):
    project.perform(Call.of(editing.rename, 1, "First"), 0)
    Project.open(tmp_path / "project").perform(Call.of(editing.rename, 2, "Elsewhere"), 1)
    for stale in (lambda: project.perform(Call.of(editing.split, 1), 1), lambda: project.go(-1, 1)):
        with pytest.raises(StaleError):
            stale()
    assert [project.analysis.names[1], project.analysis.names[2]] == ["First", "Elsewhere"]


def test_an_edit_made_during_a_refit_stays(project):
    def edit_once(step, done):
        if not project.head.version:
            project.perform(Call.of(decide_jobs, [0], "RH"), 0)

    project.perform(Call.of(change_settings, clusters=2), 0, edit_once)
    assert len(project.analysis.names) == 2 and project.analysis.decisions == {0: "RH"}


def test_the_edits_that_came_with_a_file_can_be_undone(clean, tmp_path):
    project = Project(tmp_path, editing.merge(editing.rename(clean, 1, "Ours"), [2, 3]))
    assert project.undoable
    project.go(-1, 0)
    assert project.analysis.names == clean.names | {1: "Ours"}
    assert seen(Project.open(tmp_path).analysis) == seen(project.analysis)


def test_with_a_full_disk_work_goes_on_and_is_saved_once_there_is_room(project, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        project.perform(Call.of(editing.rename, 1, "One"))
        project.perform(Call.of(change_settings, clusters=2))
        project.go(-1)
    assert project.save_error == "No space left on device" and not project.is_saved
    project.perform(Call.of(decide_jobs, [0], "RH"))
    assert project.save_error is None
    assert seen(Project.open(tmp_path / "project").analysis) == seen(project.analysis)


def test_a_project_that_lost_a_file_is_damaged(project, tmp_path):
    project.save()
    next((tmp_path / "project").glob("*.npy")).write_bytes(b"")
    with pytest.raises(OffermapError, match="damaged"):
        Project.open(tmp_path / "project")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_only_its_user_can_read_a_project(clean, tmp_path):
    home, name = Home(tmp_path / "home"), new_secret()
    home.grant("browser", name)
    Project(home.folder_of(name), clean).perform(Call.of(decide_jobs, [0], "RH"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in [home.path, *home.path.rglob("*")]} == {0o600, 0o700}


def test_every_field_of_an_analysis_has_a_section():
    assert {field.name for field in fields(Analysis)} - {"offers", "cache"} == {section.name for section in SECTIONS}


def test_the_map_is_kept_until_the_points_change(project, tmp_path):
    project.save()
    positions = neighbourhood(project.analysis)
    project.keep_results()
    assert np.array_equal(if_ready(neighbourhood, Project.open(tmp_path / "project").analysis), positions)
    project.perform(Call.of(change_settings, method="ca"))
    assert if_ready(neighbourhood, Project.open(tmp_path / "project").analysis) is None


@pytest.mark.parametrize("kind", RECORDS)
def test_every_field_of_a_record_is_saved(kind):
    record, saved = RECORDS[kind]
    assert {field.name for field in fields(record) if field.compare} == set(saved.split())


def test_a_project_deleted_by_another_offermap_goes_on_in_memory(project, tmp_path):
    project.save()
    shutil.rmtree(tmp_path / "project")
    project.perform(Call.of(editing.rename, 1, "Ours"))
    assert project.save_error and project.analysis.names[1] == "Ours" and not (tmp_path / "project").exists()


def test_only_an_old_folder_whose_first_write_never_ended_is_swept_away(clean, tmp_path):
    home = Home(tmp_path)
    whole, abandoned, under_way = folders = [home.folder_of(new_secret()) for _ in range(3)]
    for folder in folders:
        Project(folder, clean).save()
    for folder in (abandoned, under_way):
        (folder / JOURNAL).unlink()
    for folder in (whole, abandoned):
        os.utime(folder, (0, 0))
    home.sweep()
    assert [folder.exists() for folder in folders] == [True, False, True]
