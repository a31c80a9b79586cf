import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from offermap.dashboard.charts.listing import highlighted


def marks(*arguments):
    return re.findall("<mark>(.*?)</mark>", highlighted(*arguments))


def test_every_form_of_a_word_is_marked():
    text = "INGENIEURS et ingénieur, sans ingéniosité"
    assert marks(text, ["ingénieur"], "fr") == ["INGENIEURS", "ingénieur"]


def test_letters_and_numbers_are_marked_but_not_stop_words():
    assert marks("The use of R and Office 365.", ["the", "r", "and", "365"], "en") == ["R", "365"]


@given(st.lists(st.sampled_from(["sales", "<b>", "&amp;", " ", ".", "don't", "salesManager"])).map("".join))
def test_the_text_stays_whole_and_stays_text(text):
    html = re.sub("</?mark>", "", highlighted(text, ["sales", "manager"], "en"))
    assert "<" not in html and unescape(html) == text
