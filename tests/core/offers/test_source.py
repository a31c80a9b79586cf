import pytest


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman"])
def test_accents_survive_the_usual_encodings(encoding, clean, read):
    assert read(clean.to_csv(index=False).encode(encoding)).table.equals(clean)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_after_a_megabyte(encoding, read):
    text = "title,description\n" + "Driver,Deliver parcels around the town\n" * 40_000 + "Employé,Caisse\n"
    assert read(text.encode(encoding)).table["title"].iloc[-1] == "Employé"


def test_utf8_with_garbled_quotes_inside_stays_utf8(read):
    assert read("title\nThe cityâ€™s café\n").table["title"][0] == "The cityâ€™s café"


def test_a_stray_byte_in_utf8_is_reported_with_its_line(refusal):
    assert "Line 12 " in refusal(("title\n" + "Employé de crèche\n" * 10).encode() + b"Caf\xe9\n")
