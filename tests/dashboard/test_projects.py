"""Work is never lost, and never lands on something unseen: in Chromium."""

import re
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from offermap.core.project.home import Home
from offermap.core.project.project import Project

ROOT = Path(__file__).parents[2]
CLEAN = ROOT / "tests/files/clean.csv"


def sidebar(page):
    return page.get_by_test_id("stSidebar")


def button(page, name):
    return page.get_by_role("button", name=name).filter(visible=True).first


def project_id(page):
    expect(page).to_have_url(re.compile("project=[0-9a-f]{32}"))
    return re.search("project=([0-9a-f]{32})", page.url)[1]


def on_disk(page):
    return Project.open(Home().folder_of(project_id(page)))


def rename_cluster(page, name):
    button(page, "Rename").click()
    page.get_by_label("New name").fill(name)
    button(page, "Rename the cluster").click()
    expect(sidebar(page)).to_contain_text(re.compile(f"Saved: Renamed .* to “{name}”"))


def open_doubts(page, server):
    page.goto(f"{server}/clean_up")
    page.get_by_role("tab", name="Doubtful labels").click()
    expect(button(page, "Accept the suggestion")).to_be_visible()


def accept(page):
    button(page, "Accept the suggestion").click()
    expect(sidebar(page)).to_contain_text("Saved: Labelled")


@pytest.fixture
def listed(settle):
    def listed(page, server):
        page.goto(f"{server}/data")
        settle(page)
        page.get_by_role("tab", name="Projects").click()
        expect(page.get_by_text(re.compile("You have .* project"))).to_be_visible()
        settle(page)
        return page.get_by_role("tabpanel", name="Projects")

    return listed


def test_edits_and_decisions_outlive_a_killed_server(visit, shared_server, settle, upload, download, tmp_path):
    server = shared_server.address
    (file := tmp_path / "ours.csv").write_bytes((ROOT / "sample_data/offers_fr.csv").read_bytes())
    page = visit(f"{server}/clusters")
    upload(page, file)
    rename_cluster(page, "Ours")
    open_doubts(page, server)
    accept(page)
    page.goto(f"{server}/share")
    settle(page)
    before = pd.read_csv(download(page, "CSV"))

    shared_server.kill()
    shared_server.start()
    page.goto(f"{server}/share")
    settle(page)
    assert pd.read_csv(download(page, "CSV")).equals(before)
    assert "Ours" in set(before.cluster_name) and before.reviewed_label.notna().any()
    button(page, "Undo").click()
    expect(sidebar(page)).to_contain_text("Saved: Renamed")
    settle(page)
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    settle(page)
    undone = pd.read_csv(download(page, "CSV"))
    assert "Ours" not in set(undone.cluster_name) and "reviewed_label" not in undone


def test_a_page_works_again_after_its_session_expired(visit, server, settle, upload, download, small_table, tmp_path):
    page, sockets, online = visit("about:blank"), [], [True]

    def connect(socket):
        sockets.append((socket, socket.connect_to_server())) if online[0] else socket.close()

    page.route_web_socket(re.compile("/stream"), connect)
    page.goto(f"{server}/share")
    upload(page, CLEAN)
    link = page.url
    online[0] = False
    for end in sockets.pop():
        end.close()
    expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    page.wait_for_timeout(1500)  # longer than the tests' server keeps a session
    online[0] = True
    expect(page.locator(".st-key-files_0")).to_be_visible()  # the uploader of a new session
    settle(page)
    assert page.url == link and len(pd.read_csv(download(page, "CSV"))) == 48
    small_table[:30].to_csv(file := tmp_path / "next.csv", index=False)
    upload(page, file)


def test_a_double_click_counts_once_and_a_second_tab_cannot_act_unseen(visit, server, settle):
    page = visit("about:blank")
    open_doubts(page, server)
    settle(page)
    accept(page)
    settle(page)
    where = button(page, "Accept the suggestion")
    saved = sidebar(page).get_by_text("Saved: Labelled")
    first = saved.inner_text()
    where.click()
    expect(saved).not_to_have_text(first)
    settle(page)
    where.hover()
    page.mouse.down(click_count=2)  # a double click's second half, after the page was drawn again
    page.mouse.up(click_count=2)
    button(page, "Undo").dblclick()
    expect(button(page, "Redo")).to_be_enabled()
    settle(page)
    history = on_disk(page).history
    assert (len(history.done), len(history.undone)) == (2, 1)

    other = page.context.new_page()
    open_doubts(other, server)
    settle(other)
    assert project_id(other) == project_id(page)
    button(other, "Redo").click()
    expect(button(other, "Redo")).to_be_disabled()
    button(page, "Accept the suggestion").click()
    expect(page.get_by_test_id("stAlert").filter(has_text="That was not done")).to_be_visible()
    expect(button(page, "Redo")).to_be_disabled()
    assert on_disk(page).head.version == 4


def test_a_browser_sees_only_the_projects_that_it_made_or_was_given(visit, shared_server, upload, listed, tmp_path):
    server = shared_server.address
    (file := tmp_path / "confidential.csv").write_bytes(CLEAN.read_bytes())
    first = visit(f"{server}/share")
    upload(first, file)
    link = first.url

    second = visit("about:blank")
    expect(listed(second, server)).to_contain_text("You have no project yet")
    expect(second.get_by_text("confidential")).to_have_count(0)
    second.goto(link)
    expect(sidebar(second)).to_contain_text("confidential.csv")
    expect(listed(second, server)).to_contain_text("You have 1 project")

    owner = visit(re.search(r"http\S+key=\w+", shared_server.output.read_text())[0])
    expect(sidebar(owner)).to_contain_text("confidential.csv")
    assert "key=" not in owner.url

    projects = listed(first, server)
    button(projects, "Rename").click()
    first.get_by_label("New name").fill("Spring")
    button(first, "Rename the project").click()
    expect(sidebar(first)).to_contain_text("Spring")
    folder = Home().folder_of(project_id(first))
    button(projects, "Delete").click()
    button(first, "Delete the project").click()
    expect(sidebar(first)).to_contain_text("offers_en.csv")
    assert not folder.exists()
    second.goto(link)
    expect(second.get_by_text("There is no project at this address")).to_be_visible()
