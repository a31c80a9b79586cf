from playwright.sync_api import expect


def test_the_page_quotes_the_skill_that_is_chosen(open_app, english_analysis):
    app = open_app("skills", english_analysis)
    second = english_analysis.top_skills().iloc[1]
    app.main.selectbox[0].select(second["skill"]).run()
    assert not app.exception
    assert f"{second['jobs']} jobs" in app.main.subheader[0].value


def test_groups_then_a_list_of_ones_own(page, go_to, settle, tmp_path):
    go_to(page, "Skills")
    page.get_by_role("tab", name="By group").click()
    expect(page.get_by_text("What sets each group apart")).to_be_visible()
    page.get_by_role("tab", name="Add skills").click()
    expect(page.get_by_text("Your own list")).to_be_visible()
    settle(page)
    (tmp_path / "own.csv").write_text("name\nZorbtool\n")
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(tmp_path / "own.csv")
    expect(page.get_by_text("You added 1 skill: Zorbtool")).to_be_visible()
