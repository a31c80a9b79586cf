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
    assert "Line 5,002 " in refusal(("title\n" + "Employé de crèche\n" * 5000).encode() + b"Caf\xe9\n")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Медицинская сестра,Уход за пациентами в палате и на дому. Выдача лекарств по назначению врача."),
        ("cp1250", "Pielęgniarka,Zmiana opatrunków po operacji. Załadunek i rozładunek leków na oddziale."),
        ("gbk", "夜班护士,记录病人的体温和血压还要为病人更换纱布。协助医生准备手术。"),
        ("shift_jis", "看護師,病棟で患者さんの体温と血圧を記録します。手術の準備を手伝います。"),
    ],
)
def test_any_code_page_is_detected_and_named(encoding, text, read):
    offers = read(("title,description\n" + f"{text}\n" * 5).encode(encoding))
    assert ",".join(offers.table.iloc[0]) == text
    assert text.encode(encoding).decode(offers.encoding) == text


def test_the_user_may_name_the_encoding(read, refusal):
    offers = read("title\nEmployé\n".encode("cp850"), encoding="CP850")
    assert (offers.table["title"][0], offers.encoding) == ("Employé", "cp850")
    for unknown in "klingon", "base64":
        assert "no encoding called" in refusal("title\nCook\n", encoding=unknown)
