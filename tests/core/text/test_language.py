import pandas as pd
import pytest

from offermap import Filter, read_offers
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus
from offermap.core.text.lexicon import lexicon
from offermap.core.text.scanner import words_of
from offermap.core.text.tokenised import TokenisedText

TEXTS = {
    "en": "You will be the one who repairs the trucks of our clients, and you will die for Java with the team.",
    "fr": "Vous serez chargé de réparer les camions de nos clients, et vous travaillerez avec Java dans une équipe.",
    "es": "Usted se encargará de reparar los camiones de nuestros clientes, y trabajará con Java en el equipo.",
    "de": "Sie reparieren die Lastwagen für unsere Kunden und arbeiten mit Java, auch wenn der Tag sehr lang ist.",
}


def corpus_of(shares, **settings):
    codes = [code for code, count in shares.items() for _ in range(count)]
    offers = read_offers(pd.DataFrame({"description": [TEXTS[code] for code in codes], "office": codes}), label="")
    return build_corpus(offers, TextSettings(group_reposts=False, drop_boilerplate=False, **settings)), codes


def terms_of(corpus, row):
    return {corpus.vocabulary.terms[term] for term in corpus.counts[row : row + 1].total.indices}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("pl", "Opieka nad pacjentami w szpitalu oraz w domu. Podawanie leków na oddziale."),
        ("ru", "Уход за пациентами в палате и на дому. Выдача лекарств по назначению врача."),
        ("ca", "Busquem una persona amb experiència en la gestió de magatzems i en l'atenció als nostres clients."),
        ("zh", "协助医生准备手术以及负责照顾病房里的病人。"),
        ("ja", "病棟で患者さんの看護と記録をお願いします。"),
        ("sw", "Tunatafuta dereva mwenye uzoefu wa kuendesha magari makubwa na kusafirisha mizigo kwa wateja."),
    ],
)
def test_any_language_is_told_and_gives_terms(code, text):
    vocabulary = build_corpus(read_offers(pd.DataFrame({"description": [text] * 3})), TextSettings()).vocabulary
    assert vocabulary.language == code
    assert len(vocabulary.terms) >= 4


def test_titles_alone_tell_their_language():
    titles = ["Técnico de enfermagem", "Motorista de caminhão", "Assistente de contabilidade", "Analista fiscal"]
    assert set(TokenisedText.of(titles * 3, "title").languages) == {"pt"}


def test_each_offer_of_a_mixed_file_is_read_in_its_own_language():
    corpus, codes = corpus_of({"fr": 8, "en": 7, "es": 6, "de": 5})
    assert (corpus.vocabulary.language, list(corpus.languages)) == ("fr", codes)
    assert "die" in terms_of(corpus, codes.index("en")) - terms_of(corpus, codes.index("de"))
    assert not {"the", "vous", "los", "und"} & set(corpus.vocabulary.terms)
    assert (corpus.vocabulary.count(corpus.text, TextSettings()).total != corpus.counts.total).nnz == 0


def test_an_offer_set_aside_is_placed_by_the_names_that_it_shares():
    corpus, codes = corpus_of({"en": 20, "es": 1})
    assert corpus.foreign.tolist() == [""] * 20 + ["es"]
    assert "java" in terms_of(corpus, codes.index("es"))


def test_the_main_language_is_that_of_the_filtered_offers():
    corpus, _ = corpus_of({"en": 9, "de": 5}, filters=(Filter("office", ("de",)),))
    assert corpus.vocabulary.language == "de"
    assert set(corpus.foreign) == {""}


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("es", "vendedor vendedora Vendedores"),
        ("es", "tecnología tecnologia tecnologías"),
        ("de", "Entwickler Entwicklerin Entwickler*innen Entwickler/-in"),
        ("de", "Pflegekraft Pflegekräfte"),
        ("ru", "водитель водителя водителей"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(language, forms):
    assert len({lexicon(language).term(word) for word in words_of(forms)} - {None}) == 1


def test_chinese_and_japanese_are_cut_into_words():
    assert words_of("夜班护士记录体温，使用Python") == ["夜班", "护士", "记录", "体温", "使用", "python"]
    found = [word for word in words_of("経理事務のシステムを開発します") if lexicon("ja").term(word)]
    assert found == ["経理", "事務", "システム", "開発"]


def test_new_offers_languages_are_numbered_as_the_fitted_ones():
    corpus, _ = corpus_of({"fr": 8, "en": 7, "es": 6})
    words = corpus.vocabulary.count(TokenisedText.of([TEXTS["es"], TEXTS["de"]]), TextSettings()).words
    assert [words.languages[code] for code in words.language_codes] == ["es", "fr"]


def test_a_language_that_is_asked_for_leads_and_the_others_are_still_known():
    corpus, codes = corpus_of({"fr": 8, "en": 7}, language="en")
    assert (corpus.vocabulary.languages, list(corpus.languages)) == (("en", "fr"), codes)


@pytest.mark.parametrize("titles", [["Nurse", "Cook", "Driver"], ["the", "a", "of", "and", "12"] * 3])
def test_a_word_or_two_show_no_other_language(titles):
    text = TokenisedText(read_offers(pd.DataFrame({"title": titles})))
    assert list(text.languages.categories) == ["en"]
