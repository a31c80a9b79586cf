import pandas as pd

import offermap
from offermap.core.offers import read


def test_a_file_in_batches_a_saved_analysis_and_the_library_agree(
    run_offermap, english_analysis, tmp_path, monkeypatch
):
    english_analysis.offers.table.to_parquet(tmp_path / "offers.parquet", row_group_size=100)
    english_analysis.save(tmp_path / "jobs.offermap")
    monkeypatch.setattr(read, "BATCH_BYTES", 50_000)
    expected = english_analysis.skills().reset_index(drop=True)
    assert list(expected) == ["row", "skill", "kind", "mention"] and len(expected) > len(english_analysis.offers)
    for name in ("offers.parquet", "jobs.offermap"):
        code, summary, _ = run_offermap("skills", tmp_path / name, "--out", tmp_path / "out.csv", "--json")
        assert code == 0 and summary["top"][0]["offers"] == expected["skill"].value_counts().max()
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out.csv"), expected, check_dtype=False)


def test_one_offer_with_a_list_of_ones_own(run_offermap, tmp_path):
    offers, own, out = (tmp_path / name for name in ("offers.csv", "own.txt", "out.csv"))
    offers.write_text("title,description\nCariste,Vous avez le permis B et vous maîtrisez Zorbtool.\n", "utf-8")
    own.write_text("Zorbtool\nBlip\n")
    assert run_offermap("skills", offers, "--skills", own, "--names-in", "fr", "--out", out)[0] == 0
    assert pd.read_csv(out)["skill"].tolist() == ["Permis B", "Zorbtool"]


def test_offers_with_no_skill_give_an_empty_table(run_offermap, tmp_path):
    (tmp_path / "offers.csv").write_text("title,description\nHelper,Come and join us by the sea.\n")
    assert run_offermap("skills", tmp_path / "offers.csv", "--out", tmp_path / "out.csv")[0] == 0
    assert list(pd.read_csv(tmp_path / "out.csv")) == ["row", "skill", "kind", "mention"]
    assert offermap.SkillFinder().find(offermap.read_offers(tmp_path / "offers.csv")).empty
