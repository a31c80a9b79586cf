"""Plain scikit-learn, from file to file, as in its text clustering example: python peer.py IN.csv K OUT.csv

It prints the seconds that each stage took, as JSON.
"""

import json
import sys
import time
from itertools import pairwise

import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

STAGES = ("read", "text", "space", "clusters", "write")


def main(source: str, clusters: str, target: str) -> None:
    marks = [time.perf_counter()]
    offers = pd.read_csv(source, usecols=["title", "description"], dtype=str).fillna("")
    marks.append(time.perf_counter())
    table = TfidfVectorizer(max_df=0.5, min_df=5).fit_transform(offers.title + " " + offers.description)
    marks.append(time.perf_counter())
    points = normalize(TruncatedSVD(100, random_state=0).fit_transform(table))
    marks.append(time.perf_counter())
    found = KMeans(int(clusters), n_init=1, random_state=0).fit_predict(points)
    marks.append(time.perf_counter())
    pd.DataFrame({"cluster": found}).to_csv(target, index=False)
    marks.append(time.perf_counter())
    print(json.dumps({stage: end - start for stage, (start, end) in zip(STAGES, pairwise(marks), strict=True)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
