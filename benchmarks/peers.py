"""What an analyst would run instead, from file to file: python peers.py sklearn|paper|study IN.csv LANGUAGE OUT.csv

sklearn  TF-IDF, LSA and k-means, as in scikit-learn's text clustering example. It is the fastest peer.
paper    Séguéla and Saporta's advice on the usual stack: spaCy's tagger, CA, 60 axes, cosine, Ward, then k-means.
study    Their whole comparison on that stack: 4 methods, 2 dissimilarities and 20 numbers of axes.
"""

import html
import re
import sys

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.linalg import svds
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize
from timing import TAGGERS

Partitions = dict[str, np.ndarray]


def plain_sklearn(texts: pd.Series, language: str, clusters: int) -> Partitions:
    vectorizer = TfidfVectorizer(max_df=0.5, min_df=5, stop_words="english" if language == "en" else None)
    points = normalize(TruncatedSVD(100, random_state=0).fit_transform(vectorizer.fit_transform(texts)))
    return {"cluster": KMeans(clusters, max_iter=100, n_init=1, random_state=0).fit_predict(points)}


def paper(texts: pd.Series, language: str, clusters: int) -> Partitions:
    return {"cluster": ward_then_kmeans(normalize(coordinates(lemma_counts(texts, language), "ca", 60)), clusters)}


def study(texts: pd.Series, language: str, clusters: int) -> Partitions:
    counts, partitions = lemma_counts(texts, language), {}
    for method in ("lsa-tf", "lsa-tfidf", "lsa-logentropy", "ca"):
        points = coordinates(counts, method, 200)
        for axes in range(10, 201, 10):
            partitions[f"{method} euclidean {axes}"] = ward_then_kmeans(points[:, :axes], clusters)
            partitions[f"{method} cosine {axes}"] = ward_then_kmeans(normalize(points[:, :axes]), clusters)
    return partitions


def lemma_counts(texts: pd.Series, language: str) -> sparse.csr_array:
    import spacy

    nlp = spacy.load(TAGGERS[language], exclude=["parser", "ner"])
    plain = (" ".join(html.unescape(re.sub(r"<[^>]{0,300}>|\\n", " ", text)).split()) for text in texts)
    lemmas = [
        [word.lemma_.lower() for word in document if word.is_alpha and word.pos_ in ("NOUN", "VERB", "ADJ")]
        for document in nlp.pipe(plain, batch_size=64)
    ]
    return sparse.csr_array(CountVectorizer(analyzer=list, min_df=5, dtype=float).fit_transform(lemmas))


def coordinates(counts: sparse.csr_array, method: str, axes: int) -> np.ndarray:
    rows, columns = np.maximum(counts.sum(axis=1), 1), counts.sum(axis=0)
    if method == "ca":
        scaled = sparse.diags_array(rows**-0.5) @ counts @ sparse.diags_array(columns**-0.5)
        return factor_scores(scaled, axes + 1)[:, 1:] * np.sqrt(rows.sum() / rows)[:, None]
    if method == "lsa-tfidf":
        counts = counts @ sparse.diags_array(1 + np.log(len(rows) / counts.count_nonzero(axis=0)))
    if method == "lsa-logentropy":
        shares = counts @ sparse.diags_array(1 / columns)
        shares.data *= np.log(shares.data)
        counts = counts.log1p() @ sparse.diags_array(1 + shares.sum(axis=0) / np.log(len(rows)))
    return factor_scores(counts, axes)


def factor_scores(table: sparse.csr_array, axes: int) -> np.ndarray:
    left, values, _ = svds(table, min(axes, min(table.shape) - 1), random_state=0)
    return (left * values)[:, ::-1]


def ward_then_kmeans(points: np.ndarray, clusters: int) -> np.ndarray:
    groups = fcluster(linkage(points, "ward"), clusters, "maxclust")
    centres = np.array([points[groups == group].mean(axis=0) for group in np.unique(groups)])
    return KMeans(len(centres), init=centres, n_init=1).fit_predict(points)


def main(peer: str, source: str, language: str, target: str) -> None:
    offers = pd.read_csv(source, usecols=["title", "description", "label"], dtype=str)
    texts = offers.title.fillna("") + ". " + offers.description.fillna("")
    cluster = {"sklearn": plain_sklearn, "paper": paper, "study": study}[peer]
    pd.DataFrame(cluster(texts, language, offers.label.nunique())).to_csv(target, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
