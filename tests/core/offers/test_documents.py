import pytest


def test_json_values_stay_as_typed(read):
    offers = read('[{"title": "Cook \\ud83d", "pay": 1.50, "id": 12345678901234567890, "open": true, "x": NaN}]')
    assert offers.table.iloc[0].tolist() == ["Cook ?", "1.50", "12345678901234567890", "true", ""]


def test_broken_json_lines_are_refused_with_the_line(refusal):
    assert "line 2," in refusal('{"title": "Cook"}\n{"title": Nurse}\n')


@pytest.mark.parametrize("depth", [60, 5000])
def test_deep_nesting_is_refused(depth, refusal):
    assert "nested" in refusal('{"a":' * depth + "1" + "}" * depth)
    assert "nested" in refusal("<list>" * depth + "</list>" * depth)


def test_xml_entities_are_neither_fetched_nor_expanded(refusal, tmp_path):
    (tmp_path / "note.txt").write_text("Cook")
    nested = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for definitions in nested, '<!ENTITY e9 "Cook">', f'<!ENTITY e9 SYSTEM "{(tmp_path / "note.txt").as_uri()}">':
        assert "defines entities" in refusal(f"<!DOCTYPE jobs [{definitions}]><jobs><title>&e9;</title></jobs>")


def test_xml_attributes_namespaces_and_inline_html_are_read(read):
    job = '<j:job id="1"><j:title>Cook</j:title><description><p>Peel</p><p>Cut</p></description>{}</j:job>'
    job = job.format('<category code="7">Food</category><field name="town">Lyon</field>')
    offers = read(f'<jobs xmlns:j="urn:jobs">{job * 2}</jobs>')
    assert offers.table.iloc[1].to_dict() == {
        "title": "Cook",
        "description": "Peel\nCut",
        "category": "Food",
        "category.code": "7",
        "town": "Lyon",
        "id": "1",
    }


def test_xml_follows_its_declared_encoding(read):
    feed = '<?xml version="1.0" encoding="ISO-8859-15"?><jobs><job><title>Maître d\'œuvre</title></job></jobs>'
    offers = read(feed.encode("iso-8859-15"))
    assert offers.text(offers.columns.title).to_pylist() == ["Maître d'œuvre"]


@pytest.mark.parametrize(
    "markup", ["Run <b>Kuber</b>netes <i>daily</i>", "Run <hit>Kubernetes</hit> daily", "<b>Run Kubernetes daily</b>"]
)
def test_inline_tags_in_xml_leave_the_sentence_whole(markup, read):
    offers = read("<jobs>" + f"<job><title>Engineer</title><description>{markup}</description></job>" * 2 + "</jobs>")
    assert offers.table.iloc[0].to_dict() == {"title": "Engineer", "description": "Run Kubernetes daily"}
