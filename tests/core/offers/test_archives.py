import bz2
import gzip
import io
import json
import lzma
import zipfile

import pytest

from offermap.core.offers import Upload, limits, read_offers, table_bytes

WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{}</w:document>'


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a/offers": data})])
def test_a_packed_table_is_the_table(pack, suffix, clean, read):
    assert read(pack(table_bytes(clean, suffix))).table.equals(clean)


def test_an_archive_s_offers_are_stacked_and_its_other_files_named(clean, read):
    jobs = clean.to_dict("records")
    pages = {f"page{n}.json": json.dumps({"jobs": jobs[24 * n : 24 * n + 24]}) for n in range(3)}
    others = {"README.txt": "Exported on Monday", "towns.csv": "id,town\n1,Lyon", "__MACOSX/._page0.json": "\0"}
    offers = read(zipped(pages | others))
    assert offers.table[list(clean)].equals(clean)
    assert "Left out: towns.csv" in offers.notices[0]
    assert "README.txt" in offers.notices[1]


def test_a_folder_a_zip_and_several_uploads_hold_an_offer_in_each_document(tmp_path):
    paragraphs = "<w:p><w:r><w:t>Bak</w:t></w:r><w:r><w:t>er</w:t></w:r></w:p><w:p><w:r><w:t>Bake</w:t></w:r></w:p>"
    files = {
        "1.txt": "\r\nEmployé\r\n\r\nTenir la caisse".encode("utf-16"),
        "2.html": b"<title>Jobs</title><nav>Home</nav><h1>Nurse</h1><script>x</script><p>Give\n<b>ca</b>re</p>",
        "3.docx": zipped({"word/document.xml": WORD.format(paragraphs)}),
    }
    for name, data in {**files, ".DS_Store": b"\0"}.items():
        (tmp_path / name).write_bytes(data)
    for source in tmp_path, Upload("all.zip", zipped(files)), [Upload(*file) for file in files.items()]:
        assert read_offers(source).table.to_numpy().tolist() == [
            ["Employé", "Tenir la caisse", "1.txt"],
            ["Nurse", "Give care", "2.html"],
            ["Baker", "Bake", "3.docx"],
        ]


def test_subfolders_that_sort_the_offers_are_their_labels(clean, read):
    files = {f"{label}/{n}.txt": f"{title}\n{text}" for n, (title, text, label) in enumerate(clean.to_numpy())}
    assert sorted(read(zipped(files)).labels) == sorted(clean["label"])


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"offers.csv": data})])
def test_limits_are_judged_on_the_unpacked_size(pack, refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 10_000)
    assert "unpacks to" in refusal(pack(b"title\n" + b"Cook\n" * 10_000))


def test_archives_inside_archives_have_an_end(refusal):
    content = b"title\nCook"
    for _ in range(limits.MAX_ARCHIVE_DEPTH + 1):
        content = gzip.compress(content)
    assert "inside several" in refusal(content)
