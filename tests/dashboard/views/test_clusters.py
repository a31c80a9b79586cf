import pytest
from playwright.sync_api import expect

from offermap import analyse, read_offers


@pytest.fixture
def app(open_app, small_table):
    return open_app("clusters", analyse(read_offers(small_table)))


def current(app):
    return app.session_state.tab.workspace.project.analysis


def submit(app, key):
    return app.button(key).click().run()


def test_a_split_keeps_the_cluster_above_its_parts_unless_asked(app):
    names = current(app).names
    submit(app, "split")
    assert current(app).names == names and len(current(app).partition.tree.under(1)) == 2
    app.main.radio[0].set_value("Separate clusters")
    assert len(current(submit(app, "split")).names) == len(names) + 1


def test_the_table_keeps_its_changes_until_they_are_applied_as_one_step(app, press):
    before = current(app)
    app.button_group("clusters_view").set_value("Edit them all").run()
    changes = {0: {"name": "Mine"}, 1: {"into": f"2. {before.names[2]}"}}
    app.session_state[app.main.dataframe[0].key] = {"edited_rows": changes, "added_rows": [], "deleted_rows": []}
    app.run().button_group("clusters_view").set_value("One by one").run()
    app.button_group("clusters_view").set_value("Edit them all").run()
    assert current(app) is before
    press(app, "apply_tree")
    after = current(app)
    assert after.names[1] == "Mine" and set(after.clusters[before.subclusters == 1]) == {2}
    assert len(after.partition.edits) == 1


def test_a_refused_edit_is_explained_and_the_page_stays(app):
    app.button("merge").click().run()
    assert "at least two" in app.error[0].value
    assert app.main.dataframe and not current(app).partition.edits


def test_a_ticked_term_can_be_ignored(app):
    terms = app.main.dataframe[0]
    word, ticked = terms.value["term"][0], {"selection": {"rows": [0]}}
    app.session_state[terms.key] = ticked
    app.run()
    app.session_state[terms.key] = ticked  # AppTest forgets a table's selection at each run
    app.button("ignore_words").click().run()
    assert current(app).settings.text.excluded_words == (word,)
    assert word not in current(app).corpus.vocabulary.terms


def test_a_nearest_cluster_opens_on_a_click(app):
    label = app.button("nearest_0").label
    app.button("nearest_0").click().run()
    assert label.startswith(f"{app.main.selectbox[0].value}\\.")
    assert app.main.selectbox[0].value != 1


def test_rename_merge_and_undo_in_chromium(page, go_to, settle):
    name = "*Sales* <b>& $5 to $6"
    go_to(page, "Clusters")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill(name)
    page.get_by_role("button", name="Rename the cluster").click()
    expect(page.get_by_text("edited by hand (names only)")).to_be_visible()
    settle(page)

    page.get_by_role("button", name="Merge").click()
    page.get_by_role("combobox", name="Merge with").click()
    page.get_by_role("option", name="3. ").click()
    page.get_by_role("button", name="Merge the clusters").click()
    expect(page.get_by_text("fall into 7 kinds of job")).to_contain_text(f"The largest is “{name}”")
    settle(page)

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("fall into 8 kinds of job")).to_be_visible()
    expect(page.get_by_text("edited by hand (names only)")).to_be_visible()
    settle(page)

    page.get_by_text("How they relate").click()
    page.get_by_test_id("stVegaLiteChart").first.locator("text", has_text=name).click()
    expect(page.get_by_role("heading", name="Its characteristic terms")).to_be_visible()


def test_a_name_that_javascript_inherits_is_drawn_and_a_bar_is_one_step_back(page, go_to, settle):
    go_to(page, "Clusters")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("constructor")
    page.get_by_role("button", name="Rename the cluster").click()
    expect(page.get_by_text("edited by hand (names only)")).to_be_visible()
    go_to(page, "Trends")
    expect(page.get_by_test_id("stVegaLiteChart").locator("text", has_text="constructor").first).to_be_visible()

    go_to(page, "Overview")
    page.get_by_test_id("stVegaLiteChart").last.locator(".mark-rect path").first.click()
    expect(page).to_have_title("Clusters")
    settle(page)
    page.go_back()
    expect(page).to_have_title("Overview")


def test_a_profile_gives_the_pay_pages_median(open_app, english_analysis):
    shown = {metric.label: metric.value for metric in open_app("clusters", english_analysis).metric}
    medians = open_app("pay", english_analysis).main.dataframe[0].value["median"]
    assert shown["Median pay a year"] == f"{medians[english_analysis.names[1]]:,.0f} GBP"
