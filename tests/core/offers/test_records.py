import json

import pytest

LAYOUTS = {
    "pages": lambda jobs: "\n".join(json.dumps({"page": n, "jobs": jobs[n::48]}) for n in range(48)),
    "keyed": lambda jobs: {"jobs": {f"A{n}": job for n, job in enumerate(jobs)}},
    "edges": lambda jobs: {"data": {"jobs": {"edges": [{"cursor": "x", "node": job} for job in jobs]}}},
    "search hits": lambda jobs: {"hits": {"hits": [{"_id": "x", "_source": job} for job in jobs]}},
    "two lists": lambda jobs: {"open": jobs[:40], "closed": jobs[40:]},
    "long facets": lambda jobs: {"towns": [{"name": "Lyon", "count": n} for n in range(900)], "jobs": jobs},
    "item list": lambda jobs: {"itemListElement": [{"item": {"@type": "JobPosting", **job}} for job in jobs]},
    "graph": lambda jobs: {"@graph": [{"@type": "WebSite"}, *({"@type": "JobPosting", **job} for job in jobs)]},
    "rows": lambda jobs: {"values": [list(jobs[0]), *(list(job.values()) for job in jobs)]},
}


def assert_same_offers(offers, clean):
    assert offers.text(offers.columns.title).to_pylist() == list(clean["title"])
    assert offers.text(offers.columns.description).to_pylist() == list(clean["description"])
    assert list(offers.labels) == list(clean["label"])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_offers_are_found_wherever_they_lie(layout, clean, read):
    assert_same_offers(read(LAYOUTS[layout](clean.to_dict("records"))), clean)


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
def test_every_layout_that_pandas_writes_is_read(orient, clean, read):
    assert_same_offers(read(clean.to_json(orient=orient)), clean)


def test_offers_filed_under_groups_are_all_read_with_their_group(read):
    job = "<job><title>{}</title><description>Work well</description></job>".format
    groups = (
        f'<category name="Food">{job("Cook")}{job("Baker")}</category><category name="Care">{job("Nurse")}</category>'
    )
    offers = read(f"<feed>{groups}</feed>")
    assert list(offers.table["title"]) == ["Cook", "Baker", "Nurse"]
    assert list(offers.labels) == ["Food", "Food", "Care"]


def test_a_field_that_few_offers_have_is_kept(read):
    offers = read([{"title": "Cook"}] * 300 + [{"title": "Nurse", "tags": ["night", "ward"]}])
    assert offers.table["tags"].tolist() == [""] * 300 + ["night, ward"]


def test_lists_inside_an_offer_are_not_taken_for_the_offers(clean, read):
    lists = [{"text": "Requirements", "content": "<li>Five years of experience in a like post</li>" * 5}] * 3
    postings = [
        {
            "text": title,
            "descriptionPlain": text,
            "categories": {"commitment": "Full-time", "team": team},
            "lists": lists,
        }
        for title, text, team in clean.to_numpy()
    ]
    offers = read(postings)
    assert_same_offers(offers, clean)
    assert offers.columns.of("description") == ("descriptionPlain",)  # the lists are the same in every offer


def test_a_second_list_with_other_fields_is_named_when_left_out(clean, read):
    offers = read({"jobs": clean.to_dict("records"), "archive": [{"titre": "Cook", "missions": "Make soup"}]})
    assert offers.notices == ("Lists read: jobs. Left out: archive.",)


@pytest.mark.parametrize(
    "inner",
    [
        {"customField": [{"fieldLabel": "Cost centre", "valueLabel": "Southern Regional Fund"}] * 9},
        {"sections": [{"title": "Why join us", "text": "We are a friendly firm with offices in five towns."}] * 9},
    ],
)
def test_fields_and_sections_are_not_the_offers_even_when_they_hold_more_text(inner, clean, read):
    assert len(read({"content": [{"title": title, **inner} for title in clean["title"]]})) == 48


def test_codes_beside_a_list_s_texts_are_not_the_profile(clean, read):
    skills = [{"libelle": "Planifier une intervention", "exigence": code} for code in "SSESE"]
    offers = read([{**job, "competences": skills} for job in clean.to_dict("records")])
    assert offers.columns.of("profile") == ("competences.libelle",)
