import unicodedata

import pyarrow as pa
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.text.cleaning import plain_text
from offermap.core.text.lexicon import lexicon
from offermap.core.text.scanner import BREAK, forms_of, scan, sentences_of, unaccented
from offermap.core.text.stop_words import function_words, listed_languages
from offermap.core.text.tokeniser import tokenise


def tokens_of(*texts):
    return tokenise(pa.chunked_array([pa.array(texts, pa.large_string())]))


def terms(text, language="fr"):
    tokens = tokens_of(text)
    return [term for form in tokens.take([0]).ids if (term := lexicon(language).term(tokens.words.forms[form]))]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_names_of_technologies_are_terms(language):
    found = terms("C++, C#, .NET, (R&D) Node.js; 3D. ASP.NET", language)
    assert found == ["c++", "c#", ".net", "r&d", "node.js", "3d", "asp.net"]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("Comptable H/F", "comptable"),
        ("Comptable (m/f/d)", "comptable"),
        ("COMPTABLE (F-H)", "Comptable"),
        ("chargé(e)", "chargé"),
        ("chargé.e.s chargée", "chargé chargé"),
        ("développeur·se développeur/euse", "développeur développeur"),
        ("developpeur développeurs développeuse", "développeur développeur développeur"),
        ("Directeur.trice technicien-ne", "directeur technicien"),
        ("l'équipe l’équipe", "équipe équipe"),
        ("ressources commerciale", "ressource commercial"),
        ("œuvre", "oeuvre"),
        ("compta\u00adbilité \u00ad", "comptabilité"),
        (unicodedata.normalize("NFD", "conseiller(ère) préparé"), "conseiller préparé"),
    ],
)
def test_a_word_counts_with_its_plain_form(marked, plain):
    assert terms(marked) == terms(plain)
    assert len(terms(plain)) == len(plain.split())


def test_addresses_and_phone_numbers_are_not_terms():
    text = "Write https://example.com/a?b=3 www.example.org jobs.example.com h.r@example.com +33 6 12 (212)555-0100"
    assert terms(text, "en") == ["write"]


def test_glued_words_come_apart_but_product_names_do_not():
    assert terms("ResponsibilitiesManage JavaScript PowerPoint", "en") == terms(
        "responsibilities manage javascript powerpoint", "en"
    )


def test_negations_and_garbled_quotes_are_read():
    assert [span.word for span in scan(plain_text("isn't can’t DOFâ€™s tâche"))] == [
        "is",
        "not",
        "ca",
        "not",
        "dof",
        "s",
        "tâche",
    ]


@pytest.mark.parametrize(
    ("marked", "sentences"),
    [
        ("<style>li {margin: 0}</style><ul><li>G&eacute;rer</li><li>le <b>st</b>ock</li></ul>", ["Gérer", "le stock"]),
        ("&lt;p&gt;R&amp;amp;D&lt;/p&gt;", ["R&D"]),
        (r"One\nTwo", ["One", "Two"]),
        ("Knows <Python> and a < b", ["Knows <Python> and a < b"]),
    ],
)
def test_markup_goes_and_text_stays(marked, sentences):
    assert list(filter(None, sentences_of(plain_text(marked)))) == sentences


PIECES = [
    "Lead",
    "chargé(e)",
    "C++",
    ".NET",
    "H/F",
    "a@b.co",
    "isn't",
    "3.5",
    "<p>",
    "&amp;",
    "hf",
    "Ã©",
    "â€",
    "Â",
    "Ã",
    "&nbsp;",
    "NURSE",
    "护士",
    *" \n\r\t.,!\\n-·é9\xa0",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), min_size=1, max_size=5))
def test_the_stream_of_words_is_what_scanning_each_text_gives(texts):
    tokens = tokens_of(*texts)
    for row, text in enumerate(texts):
        assert [tokens.words.forms[form] for form in tokens.take([row]).ids] == [*forms_of(plain_text(text)), BREAK]


def test_stop_words_are_spacys_in_every_language():
    assert {unaccented(word) for word in spacy.blank("de").Defaults.stop_words} == function_words("de")
    assert all(function_words(language) for language in ("en", "fr", "pl", "ru", "zh"))
    assert all(isinstance(function_words(language), frozenset) for language in listed_languages())


def test_a_workbooks_escaped_carriage_returns_are_not_terms():
    assert terms("budget_x000D_\nbilan_x000d_") == terms("budget bilan")


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Front end, back end, full stack, call centre", "front end back end full stack call centre"),
        ("en", "Go, C and R", "go c r"),
        ("en", "ServiceNow, Socket.io and GIS", "servicenow socket.io gis"),
        ("en", "Socket.IO or SOCKET.IO", "socket.io socket.io"),
        ("en", r"**C\\+\\+**, C\# and R\\\\&D", "c++ c# r&d"),
        ("en", "<hl>Kuber</hl>netes <x-y><z>chef</z></x-y> <Python>", "kubernete chef python"),
        ("fr", "C'est du C. Le son et le car", "c son car"),
    ],
)
def test_job_words_and_names_are_terms(language, text, expected):
    assert terms(text, language) == expected.split()


@pytest.mark.parametrize(
    ("garbled", "repaired"),
    [
        ("the Divisionâ€™s â€œbestâ€ team â€“ yes", "the Division’s “best” team – yes"),
        ("DÃ©veloppeur dÃ©jÃ confirmÃ©", "Développeur déjà confirmé"),
        ("Tâche «CAFÉ» São Paulo, IRMÃ da BAÍA", "Tâche «CAFÉ» São Paulo, IRMÃ da BAÍA"),
    ],
)
def test_mojibake_is_repaired_and_real_accents_are_left(garbled, repaired):
    assert plain_text(garbled) == repaired
