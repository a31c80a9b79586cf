import re

from hypothesis import given
from hypothesis import strategies as st

from offermap.dashboard.components.markdown import escape_markdown


@given(st.text("ab *_$[]()!<>-=:@.\\`#\n"))
def test_literal_text_reads_the_same_and_has_no_bare_punctuation(text):
    escaped = escape_markdown(text).replace("\u2060", "")
    assert re.sub(r"\\(.)", r"\1", escaped) == " ".join(text.split())
    assert re.fullmatch(r"(\\.|[ab ])*", escaped)


def test_a_command_in_a_message_can_be_copied():
    assert "\u2060" not in escape_markdown("Run: python -m spacy download en_core_web_sm --user")
