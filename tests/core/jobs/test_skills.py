import io
import re
import zipfile
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap import OffermapError, SkillFinder, read_offers
from offermap.core.jobs.catalogue import LANGUAGES
from offermap.core.jobs.skill_list import KINDS, built_in_skills, read_skills
from offermap.core.offers import Upload
from offermap.core.text.tokenised import TokenisedText

FINDER = SkillFinder()
PITCH = "At Acme, Salesforce and Python power the products that delight millions of people every day."
TITLES = ["Nurse", "Welder", "Accountant", "Cook", "Lawyer", "Driver"]


def find(texts, finder=FINDER):
    return finder.find(pd.DataFrame({"description": texts}), description="description")


@pytest.fixture
def pitched():
    texts = [f"{PITCH}\nExcellent communication skills.\nWe are in town {number}." for number in range(len(TITLES))]
    texts[2] += "\nYou know Python."
    return pd.DataFrame({"title": TITLES, "description": texts}, index=list("abcdef"))


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("You excel at Excel.", ["Excel"]),
        ("You will excel in a busy team.", []),
        ("Java, Go or R", ["Java", "Go", "R"]),
        ("Experience with Go.", ["Go"]),
        ("Go the extra mile with Java. Toys R Us. Vitamin C.", ["Java"]),
        ("Python\nGo\nDocker", ["Python", "Go", "Docker"]),
        ("Manejo de excel y word", ["Excel", "Word"]),
        ("Spread the word. Word travels fast.", []),
        ("C++, C# and .NET", ["C++", "C#", ".NET"]),
        ("SQL Server", ["SQL Server"]),
        ("Mind the machine, learning as you go.", []),
        ("Degree in finance, economics or law", ["Finance", "Economics", "Law"]),
        ("Work with the finance and sales teams.", []),
        ("J'ai un tableau en vue. C'est sage.", []),
        ("Permis C exigé", ["Heavy goods licence"]),
        ("GESTION DES PROJETS, rigoureuse", ["Project management", "Thoroughness"]),
        ("Trabajo los fines de semana, en torno a las diez. Ingles avanzado.", ["English"]),
        ("Gute Deutschkenntnisse und Staplerschein", ["German", "Forklift licence"]),
        ("Health & safety; data visualisation", ["Health and safety", "Data visualization"]),
        ("Acme Trading PLC", []),
        ("We offer English lessons and a laptop with Linux.", []),
        ("<ul><li>Docker</li><li>Kubernetes</li></ul>", ["Docker", "Kubernetes"]),
    ],
)
def test_skills_of_a_sentence(text, skills):
    assert find([text])["skill"].tolist() == skills


def test_mentions_are_as_written():
    texts = ["CI/CD, front-end et gestion d’équipe", "ci / cd and FRONT END", "Front-end"]
    assert find(texts)["mention"].tolist() == [
        *("CI/CD", "front-end", "gestion d’équipe"),
        "ci / cd",
        "FRONT END",
        "Front-end",
    ]


def test_every_spelling_in_the_catalogue_finds_its_own_skill():
    skills = built_in_skills()
    assert len(skills) > 2400 and {skill.kind for skill in skills} == set(KINDS)
    for language in LANGUAGES:
        assert Counter(skill.name(language).casefold() for skill in skills).most_common(1)[0][1] == 1
    pairs = [(spelling, skill.name()) for skill in skills for spelling in skill.spellings if spelling[-1] != "?"]
    found = find([spelling for spelling, _ in pairs])
    hits = set(zip(found["row"], found["skill"], strict=True))
    assert [pair for row, pair in enumerate(pairs) if (row, pair[1]) not in hits] == []


@given(st.lists(st.lists(st.sampled_from(["zorb", "quux", "blip", "mog", ","]), max_size=12), min_size=1, max_size=5))
def test_phrases_match_as_a_regular_expression_does(texts):
    texts = [" ".join(["hello", *words]) for words in texts]
    found = find(texts, MADE_UP)
    expected = {(row, name) for row, text in enumerate(texts) for name in MADE_UP_NAMES if re.search(name, text)}
    assert set(zip(found["row"], found["skill"], strict=True)) == expected


MADE_UP_NAMES = ["zorb quux", "quux blip blip", "mog"]
MADE_UP = SkillFinder(MADE_UP_NAMES)


def test_the_employers_pitch_is_left_out_but_a_shared_requirement_is_not(pitched):
    found = FINDER.find(pitched.assign(company_description="We love Kubernetes."))
    assert found["skill"].value_counts().to_dict() == {"Communication skills": 6, "Python": 1}
    assert found.index[found["skill"] == "Python"].tolist() == ["c"]


def test_one_trades_task_is_no_boilerplate(pitched):
    titles = [f"{level} data analyst" for level in ("Junior", "Senior", "Lead", "Chief", "Sales", "Web")]
    assert (FINDER.find(pitched.assign(title=titles))["skill"] == "Salesforce").sum() == 6


def test_batches_give_what_the_whole_gives(pitched):
    offers = read_offers(pitched.reset_index(drop=True))
    batches = [offers.take(pd.RangeIndex(start, start + 2).to_numpy()) for start in (0, 2, 4)]
    tables = FINDER.find_in_batches((batch, TokenisedText(batch)) for batch in batches)
    pd.testing.assert_frame_equal(pd.concat(tables, ignore_index=True), FINDER.find(offers).reset_index(drop=True))


def test_a_fitted_finder_knows_the_boilerplate_in_any_partition(pitched):
    finder = SkillFinder().fit(pitched)
    found = pd.concat(finder.find(pitched[start : start + 2]) for start in (0, 2, 4))
    assert found["skill"].to_dict() == FINDER.find(pitched)["skill"].to_dict()


@pytest.mark.parametrize(
    "content", ["Zorbtool\nBlip\n", "Skill\nZorbtool\nBlip\n", "Compétence;Niveau\nZorbtool;1\nBlip;2\n"]
)
def test_a_plain_list_of_names(content):
    assert [skill.name() for skill in read_skills(Upload("own.csv", content.encode()))] == ["Zorbtool", "Blip"]


def test_a_users_table_adds_skills_and_spellings():
    content = "name,kind,spellings,unless\nOrbit,Software,Orbit CRM|OrbitX,in orbit\nPython,,py3,\n"
    found = find(["Use orbit crm and py3.", "A satellite in orbit."], SkillFinder(Upload("own.csv", content.encode())))
    assert found[["row", "skill", "kind"]].to_numpy().tolist() == [[0, "Orbit", "tool"], [0, "Python", "tool"]]


def test_a_users_list_keeps_the_catalogues_doubts():
    finder = SkillFinder(["go", "Spring", "React"])
    found = find(["We go out in spring, and react fast.", "Java, Spring, React and Go"], finder)
    assert found["row"].tolist() == [1] * 4


def test_escos_zip():
    table = (
        "conceptUri,skillType,preferredLabel,altLabels\n"
        'a,skill/competence,tune pianos,"tuning pianos\nadjust pianos"\n'
        "b,knowledge,Python (computer programming),\n"
        "c,knowledge,logic,\n"
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("v1/skills_en.csv", table)
        archive.writestr("v1/occupations_en.csv", "conceptUri,preferredLabel\nd,pianist\n")
    finder = SkillFinder(Upload("esco.zip", packed.getvalue()))
    found = find(["Tuning pianos with Python defies logic.", "Knowledge of logic."], finder)
    assert found["skill"].tolist() == ["Tune pianos", "Python", "Logic"]


@pytest.mark.parametrize("content", ["", "name,kind\n", "kind,spellings\ntool,x\n"])
def test_a_list_with_no_skill_is_refused(content):
    with pytest.raises(OffermapError):
        read_skills(Upload("own.csv", content.encode()))
