"""Rewrite the three samples or, with --out, write one file of made-up offers of any size."""

import argparse
import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from feedback import Feedback, generate_feedback
from offers import Offer, generate_offers

SAMPLES = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "fr")
OFFER_COUNT, FEEDBACK_COUNT, SEED = 900, 400, 4


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(rows)


def rewrite_samples() -> None:
    for language in LANGUAGES:
        write_csv(SAMPLES / f"offers_{language}.csv", Offer._fields, generate_offers(OFFER_COUNT, language, SEED))
    write_csv(SAMPLES / "feedback_en.csv", Feedback._fields, generate_feedback(FEEDBACK_COUNT, SEED))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="the CSV file to write")
    parser.add_argument("--count", type=int, default=OFFER_COUNT, help="number of offers")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    if options.out:
        write_csv(options.out, Offer._fields, generate_offers(options.count, options.language, options.seed))
    elif options == parser.parse_args([]):
        rewrite_samples()
    else:
        parser.error("--count, --language and --seed need --out FILE.csv")


if __name__ == "__main__":
    main()
