import numpy as np
import pandas as pd
import pytest

from offermap.core.offers import ROLES, Columns, read_offers

# Headers of real exports. After "=", what the column holds: a role, or a kind of distraction.
EXPORTS = {
    "NYC": """Job ID=id;Agency=company;Posting Type=status;Civil Service Title=grade;Business Title=title;
        Title Classification=status;Title Code No=id;Level=status;Job Category=label;
        Full-Time/Part-Time indicator=contract;
        Career Level=grade;Work Location=town;Division/Work Unit=unit;Job Description=description;
        Minimum Qual Requirements=profile;Preferred Skills=notes;Additional Information=notes;To Apply=notes;
        Residency Requirement=notes;Post Until=day;Posting Updated=day;Posting Date=date;Process Date=day""",
    "France Travail": """id=id;intitule=title;description=description;dateActualisation=day;dateCreation=date;
        lieuTravail.libelle=town;romeCode=code;romeLibelle=label;appellationlibelle=grade;entreprise.nom=company;
        entreprise.description=company_description;typeContratLibelle=contract;experienceLibelle=grade;
        competences.libelle=profile;qualificationLibelle=grade;secteurActiviteLibelle=sector;origineOffre.urlOrigine=url""",
    "Greenhouse": """absolute_url=url;internal_job_id=id;location.name=town;metadata.name=status;updated_at=day;
        title=title;company_name=company;first_published=date;content=description;departments.id=code;
        departments.name=label;offices.name=town""",
    "Indeed": """title=title;date=date;referencenumber=id;url=url;company=company;sourcename=unit;city=town;
        description=description;education=grade;jobtype=contract;category=label;experience=grade;expirationdate=day""",
    "LinkedIn": """job_id=id;company_id=code;company_name=company;title=title;description=description;
        formatted_work_type=contract;formatted_experience_level=grade;skills_desc=profile;industries=sector;
        job_function=label;posting_domain=site;application_type=status""",
    "EMSCAD": """job_id=id;title=title;location=town;department=unit;company_profile=company_description;
        description=description;requirements=profile;benefits=notes;employment_type=contract;required_experience=grade;
        industry=sector;function=label;fraudulent=flag""",
    "Glassdoor": """Job Title=title;Job Description=description;Rating=stars;Company Name=company;Headquarters=town;
        Type of ownership=status;Industry=sector;Sector=sector;Competitors=company2""",
    "Workday": """Job Requisition ID=id;Job Requisition Status=status;Job Profile=grade;Job Posting Title=title;
        Job Family=label;Worker Sub-Type=contract;Supervisory Organization=unit;Hiring Manager=person;
        Job Description Summary=notes;Job Description=description;Company=company;Recruiting Start Date=date""",
    "French board": """Référence=id;Poste=title;Société=company;Présentation de l'entreprise=company_description;
        Descriptif du poste=description;Profil recherché=profile;Catégorie de contrat=contract;Catégorie=letter;
        Famille de métiers=label;Date limite=day;Date de publication=date""",
    "our export": """title=title;description=description;cluster=code;cluster_name=family;predicted_label=family;
        cluster_input=code;confidence=stars""",
}
DISTRACTIONS = {
    "company": ["Altair SA", "Borée", "Cobalt Group"],
    "company2": ["Dune", "Écume", "Fjord"],
    "company_description": ["We are a family firm that has served its customers all over the country since 1950."],
    "profile": ["You hold a degree and have five years of experience.", "You are careful and like to work in a team."],
    "notes": ["Send your application through our site before the end of the month, with two references."],
    "status": ["Internal", "External", "Internal"],
    "contract": ["CDI", "CDD", "Stage"],
    "grade": ["Senior analyst", "Junior clerk", "Manager"],
    "town": ["Lyon", "Nantes", "Lille", "Paris", "Metz"],
    "unit": [f"Unit {letter}" for letter in "ABCDEFGHIJKLMNOPQRS"],
    "sector": ["Retail", "Software", "Transport"],
    "person": ["Ann Lee", "Bob Roy", "Cy Day"],
    "site": ["jobs.example.com", "careers.example.org"],
    "url": [f"https://example.com/{n}" for n in range(48)],
    "id": [f"R-{n}" for n in range(48)],
    "code": ["11", "12", "13"],
    "letter": ["A", "B", "C"],
    "flag": ["0", "1"],
    "stars": ["3", "4", "5"],
    "date": ["2026-03-01T09:00:00Z", "2026-03-02T10:00:00Z"],
    "day": ["01/04/2026", "02/04/2026"],
}


def table(clean, kinds):
    cells = {**clean.to_dict("list"), "family": list(clean["label"]), **DISTRACTIONS}
    return pd.DataFrame({name: np.resize(cells[kind], len(clean)) for name, kind in kinds.items()})


def export(name):
    return dict(column.strip().split("=") for column in EXPORTS[name].split(";"))


@pytest.mark.parametrize("name", EXPORTS)
def test_the_columns_of_real_exports_are_found_in_any_order(name, clean):
    kinds = export(name)
    expected = {kind: column for column, kind in kinds.items() if kind in ROLES and kind != "id"}
    frame = table(clean, kinds)
    for rows in frame, frame.iloc[::-1, ::-1]:
        found = read_offers(rows).columns.main()
        assert {role: name for role, name in found.items() if name and role not in ("id", "place")} == expected


@pytest.mark.parametrize("names", [True, False])
def test_no_label_is_better_than_a_town_a_contract_or_a_company(names, clean):
    kinds = ["title", "description", "town", "contract", "status", "company", "date", "id", "person", "flag"]
    columns = {kind if names else f"c{place}": kind for place, kind in enumerate(kinds)}
    assert read_offers(table(clean, columns)).columns.label is None


def test_headers_that_say_nothing_are_settled_by_content(clean):
    kinds = ["id", "person", "town", "profile", "label", "contract", "description", "title", "day", "url"]
    found = read_offers(table(clean, dict(zip("abcdefghij", kinds, strict=True)))).columns
    assert (found.title, found.description, found.label, found.date) == ("h", "g", "e", "i")


@pytest.mark.parametrize("name", ["label", "Category"])
@pytest.mark.parametrize("values", [["Food"], ["Food", "", "", "Care", "", ""], [""]])
def test_a_column_named_as_labels_stays_so_with_blanks_or_one_value(name, values, clean):
    frame = table(clean, {"title": "title", "town": "town"}).assign(**{name: np.resize(values, 48)})
    assert read_offers(frame).columns.label == name


def test_a_label_for_each_offer_is_taken_only_when_asked_for(clean):
    frame = clean.assign(label=[f"Kind {n % 46}" for n in range(48)])
    offers = read_offers(frame)
    assert offers.columns.label is None
    assert "nearly every offer" in offers.notices[0]
    assert len(read_offers(frame, label="label").labels.categories) == 46


@pytest.mark.parametrize(
    ("text", "mark"), [("review", "rating"), ("feedback", "opinion"), ("Comment", "stars"), ("a", "b")]
)
def test_opinions_need_only_a_text_and_a_mark(text, mark):
    frame = pd.DataFrame({text: [f"It broke after {n} days" for n in range(30)], mark: [1, 2, 3, 4, 5] * 6})
    offers = read_offers(frame)
    assert offers.columns == Columns(description=text, label=mark)
    assert list(offers.labels.categories) == list("12345")


@pytest.mark.parametrize("name", ["title", "x"])
def test_titles_alone_are_enough(name, clean):
    assert read_offers(table(clean, {name: "title"})).columns == Columns(title=name)


def test_a_chosen_role_is_kept_and_an_empty_choice_leaves_it_empty(clean):
    assert read_offers(clean, title="", description=None, label=" TITLE").columns == Columns(
        None, "description", "title"
    )


def test_the_label_of_a_review_is_its_rating_rather_than_its_product_s_category():
    frame = pd.DataFrame({"review": "It broke", "category": ["Phones", "Films"] * 15, "rating": [1, 3, 5] * 10})
    assert read_offers(frame).columns.label == "rating"


@pytest.mark.parametrize(
    "header",
    [
        "Stellentitel;Stellenbeschreibung;Berufsfeld;Arbeitgeber;Arbeitsort;Gehalt;Veröffentlicht am",
        "Puesto;Descripción;Categoría;Empresa;Ciudad;Salario;Fecha de publicación",
        "Cargo;Descrição da vaga;Área;Nome da empresa;Cidade;Salário;Data",
        "Titolo;Descrizione;Categoria;Azienda;Sede;Retribuzione;Data pubblicazione",
        "Functietitel;Functieomschrijving;Vakgebied;Bedrijfsnaam;Plaats;Salaris;Publicatiedatum",
        "Stanowisko;Opis stanowiska;Kategoria;Pracodawca;Lokalizacja;Wynagrodzenie;Data publikacji",
        "Название вакансии;Описание;Специализация;Название компании;Город;Зарплата;Дата публикации",
        "职位名称;职位描述;职位类别;公司名称;工作地点;薪资;发布日期",
    ],
)
def test_headers_are_understood_in_other_languages(header, clean):
    roles, names = ["title", "description", "label", "company", "place", "pay", "date"], header.split(";")
    kinds = ["title", "description", "label", "company", "town", "code", "date"]
    found = read_offers(table(clean, dict(zip(names, kinds, strict=True))).iloc[:, ::-1]).columns
    assert found == Columns(**dict(zip(roles, names, strict=True)))


def test_pay_takes_its_amounts_first_and_then_their_terms(clean):
    pay = {"interval": "yearly", "min_amount": 30_000, "max_amount": 40_000, "currency": "USD"}
    assert read_offers(clean.assign(**pay)).columns.of("pay") == ("min_amount", "max_amount", "interval", "currency")


def test_duties_join_the_description_but_its_html_copy_does_not(clean):
    duties = np.roll(clean["description"], 1)
    frame = clean.assign(description_html="<p>" + clean["description"] + "</p>", duties=duties)
    found = read_offers(frame).columns.of("description")
    assert len(found) == 2
    assert "duties" in found


@pytest.mark.parametrize("description", [None, "We are a friendly firm with a long history and an office in {}."])
def test_skills_are_read_when_the_description_is_missing_or_an_introduction(description, clean):
    frame = clean.rename(columns={"description": "Skills"})
    if description:
        frame["Description"] = [description.format(town) for town in np.resize(DISTRACTIONS["town"], 48)]
    offers = read_offers(frame)
    assert offers.columns.description == "Skills"
    assert "“Skills”" in offers.notices[0]


def test_numbers_that_restart_in_pasted_exports_are_no_ids(clean):
    assert read_offers(clean.assign(id=range(48))).columns.id == "id"
    assert read_offers(clean.assign(id=[n % 23 for n in range(48)])).columns.id is None


def test_japanese_headers():
    headers = {"id": "求人番号", "company": "事業所名", "title": "職種", "place": "勤務地", "pay": "給与"}
    rows = [
        ["13010-1", "山田商事", "看護師", "東京都", "時給1,200円"],
        ["13010-2", "佐藤運輸", "運転手", "大阪府", "応相談"],
    ]
    columns = read_offers(pd.DataFrame(rows, columns=list(headers.values()))).columns
    assert {role: name for role, name in columns.main().items() if name} == headers


@pytest.mark.parametrize("command", ["cluster", "occupations", "pay", "topics"])
def test_an_export_opened_again_has_the_same_columns(command, small_table, run_offermap, tmp_path):
    source, export = tmp_path / "offers.csv", tmp_path / "export.csv"
    small_table.iloc[:, :2].assign(salaire="2 000 € par mois sur 13 mois").to_csv(source, index=False)
    assert run_offermap(command, source, "--out", export)[0] == 0
    assert read_offers(export).columns == read_offers(source).columns


def test_an_index_that_copies_a_column_adds_none(small_table):
    table = small_table.set_index(small_table.columns[0], drop=False)
    assert list(read_offers(table).table) == list(table)
