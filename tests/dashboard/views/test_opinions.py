from offermap.dashboard.session.opening import sample_analysis


def test_feedback_gets_its_scores_and_two_sides(open_app):
    app = open_app("opinions", sample_analysis("feedback_en"))
    texts = [text.value for text in app.main.markdown]
    assert "of unseen opinions are read correctly" in texts[0]
    assert {"**Favourable**", "**Unfavourable**"} <= set(texts)


def test_job_offers_are_read_as_opinions_only_on_request(open_app):
    app = open_app("opinions")
    assert "no such labels" in app.main.info[0].value
    assert not app.main.radio
    app.main.toggle[0].set_value(True).run()
    assert "Sales" in app.main.selectbox[0].options


def test_the_sample_is_one_click_away(open_app):
    app = open_app("opinions")
    app.main.button[0].click().run()
    assert "of unseen opinions are read correctly" in app.main.markdown[0].value
