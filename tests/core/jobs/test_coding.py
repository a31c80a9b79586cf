import io
import zipfile

import pandas as pd
import pytest

import offermap
from offermap import OccupationCoder, OffermapError, read_framework
from offermap.core.describe.grouping import group_by
from offermap.core.describe.occupations import overrule, use_framework
from offermap.core.offers import Upload

ESCO = """conceptType,iscoGroup,preferredLabel,altLabels,description,code
Occupation,2512,software developer,"programmer\ncoder",Writes software.,2512.4
Occupation,7512,baker,bread maker,Makes bread.,7512.1
"""
ISCO = "conceptType,code,preferredLabel\nISCOGroup,25,Computing\nISCOGroup,75,Food trades\n"
ROME = """code_grand_domaine,code_domaine_professionnel,numero_fiche_rome,intitule,libelle_appellation_long
D,,,Commerce,
D,11,,Commerce alimentaire,
D,11,02,Boulangerie,
,,,,Boulanger / Boulangère
M,,,Support,
M,18,,Informatique,
M,18,05,Développement,
,,,,Développeur / Développeuse web
"""
ONET = "O*NET-SOC Code\tTitle\tDescription\n15-1252.00\tSoftware Developers\tWrite code.\n51-3011.00\tBakers\tBake.\n"


def code(titles, descriptions="", framework=None, language=None):
    table = pd.DataFrame({"title": titles, "description": descriptions})
    return OccupationCoder(framework, language).code(
        offermap.read_offers(table, title="title", description="description")
    )


def zipped(**members):
    with zipfile.ZipFile(sink := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(f"download/{name}.csv", text)
    return Upload("download.zip", sink.getvalue())


@pytest.mark.parametrize(
    ("language", "title", "isco"),
    [
        ("en", "Senior Acountant - Leeds (maternity cover)", "2411"),
        ("en", "Account Manager", "3322"),
        ("fr", "INFIRMIERES DE NUIT H/F", "2221"),
        ("fr", "Data scientist confirmé(e)", "2511"),
        ("es", "Camarero/a para terraza", "5131"),
        ("de", "Gabelstaplerfahrer (m/w/d) Nachtschicht", "8344"),
        ("pt", "Enfermeiro", "2221"),
    ],
)
def test_titles_as_adverts_write_them(language, title, isco):
    assert code([title], language=language).code[0] == isco


def test_the_description_settles_a_vague_title():
    tasks = [
        "Reconcile the ledger, post journal entries, prepare VAT returns",
        "Write Python code, REST APIs and unit tests for our microservices, with Git, Docker and SQL",
    ]
    assert code(["Specialist"] * 2, tasks).family.tolist() == ["Finance and accounting", "IT and data"]


def test_an_offer_that_matches_nothing_gets_no_code_and_a_vague_one_little_confidence():
    coded = code(["Xyzzy plugh", "", "Officer", "Registered nurse"], ["The sky is blue", "", "", ""], language="en")
    assert coded.iloc[:2, 2:].isna().all(axis=None)
    assert coded.code_confidence[2] < 0.4 < 0.8 < coded.code_confidence[3]


def test_an_offer_is_coded_alike_in_any_batch(small_table):
    coder = OccupationCoder(language="fr")
    pd.testing.assert_frame_equal(coder.code(small_table.iloc[[30, 4, 9]]), coder.code(small_table).iloc[[30, 4, 9]])
    assert coder.code(small_table.head(0)).dtypes.iloc[-4:].equals(coder.code(small_table).dtypes.iloc[-4:])


@pytest.mark.parametrize(
    ("file", "codes", "family"),
    [
        (zipped(occupations_en=ESCO, ISCOGroups_en=ISCO, skills_en="a,b\n1,2\n"), ["2512.4", "7512.1"], "Computing"),
        (Upload("rome.csv", ROME.encode()), ["M1805", "D1102"], "Support"),
        (Upload("Occupation Data.txt", ONET.encode()), ["15-1252.00", "51-3011.00"], "Software Developers"),
        (
            Upload("ours.csv", b"Job family\nEngineering and software\nBakery\n"),
            ["Engineering and software", "Bakery"],
            "Engineering and software",
        ),
        (
            Upload(
                "ours.csv",
                b"Code;Name;Parent code;Other titles\nT;Tech;;\nT1;Builders;T;web developer|coder\nF1;Bread;;baker\n",
            ),
            ["T1", "F1"],
            "Tech",
        ),
    ],
)
def test_other_frameworks_code_offers_in_any_of_the_catalogues_languages(file, codes, family):
    for language, titles in {"en": ["Web developer", "Night baker"], "es": ["Programador web", "Panadero"]}.items():
        coded = code(titles, framework=read_framework(file), language=language)
        assert coded.code.tolist() == codes
        assert coded.family[0] == family


@pytest.mark.parametrize("file", [Upload("a.zip", b"no zip"), Upload("a.csv", b"name\n"), "missing.csv"])
def test_a_bad_framework_gets_a_sentence(file):
    with pytest.raises(OffermapError):
        read_framework(file)


def test_the_users_choices_outlast_a_refit_another_framework_and_saving(small_table, tmp_path, run_offermap):
    analysis = overrule(offermap.analyse(small_table), [0], "nurse")
    analysis = offermap.analyse(
        analysis.offers, clusters=3, previous=use_framework(analysis, Upload("r.csv", ROME.encode()))
    )
    analysis.save(tmp_path / "saved.offermap")
    opened = offermap.open_analysis(tmp_path / "saved.offermap")
    assert set(opened.occupations().code.dropna()) <= {"M1805", "D1102"}
    assert opened.occupations().equals(analysis.occupations())
    back = use_framework(opened, None)
    assert back.occupations().loc[0, ["code", "code_confidence"]].tolist() == ["2221", 1]
    assert group_by(back, "family").values[0] == "Santé"

    back.save(tmp_path / "saved.offermap")
    assert run_offermap("occupations", tmp_path / "saved.offermap", "--out", tmp_path / "out.csv")[0] == 0
    assert pd.read_csv(tmp_path / "out.csv", dtype=str).code.tolist() == back.occupations().code.tolist()


def test_the_command_spares_its_framework_and_checks_the_language(run_offermap, tmp_path):
    (table := tmp_path / "jobs.csv").write_text("title\nNurse\nCook\n")
    (framework := tmp_path / "ours.csv").write_text("name\nNurse\nCook\n")
    assert "overwritten" in run_offermap("occupations", table, "--framework", framework, "--out", framework)[2]
    assert "not supported" in run_offermap("occupations", table, "--language", "xx")[2]


def test_an_occupation_is_not_given_to_a_row_that_does_not_exist(english_analysis):
    with pytest.raises(OffermapError, match="There is no row -1"):
        overrule(english_analysis, [-1], "nurse")
