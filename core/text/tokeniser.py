"""Cut texts into tokens. NumPy splits them at white space, and Python sees each distinct piece once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..batches import in_batches, in_threads
from ..errors import OffermapError
from ..offers.cells import text_column
from .cleaning import mended, without_tags
from .scanner import BREAK, PAUSE, forms_of
from .stream import BREAK_ID, Stream, offsets_of
from .tokens import Batch, Tokens, Words, renumbered

# Five million words of real offers hold about 150,000 distinct ones, and the share falls as a file grows.
MAX_DISTINCT_WORDS, MAX_DISTINCT_SHARE = 500_000, 0.1
MAX_WORD_BYTES = 24  # a longer piece is an address, or a clause of a language without spaces
# Most pieces are one plain word, perhaps with a mark after it. Arrow cuts these as the scanner would.
PLAIN_PIECE = r"^(?P<word>[A-Za-zÉ][a-zéèêàçôîíóúñäöü]{2,}|[A-Z]{3,})(?P<mark>[,.]?)[ \r]?(?P<line>\n?)$"


def tokenise(texts: pa.ChunkedArray) -> Tokens:
    """The tokens of each text, once its markup is gone."""
    split = in_batches(lambda rows: _split(without_tags(texts[rows].combine_chunks())), len(texts))
    pieces = pa.concat_arrays([distinct for distinct, _ in split]).dictionary_encode()
    _check_variety(pieces.dictionary, sum(len(stream.ids) for _, stream in split))
    words, forms_of_piece = _scan(pieces.dictionary)
    pieces_of_batch = np.split(pieces.indices.to_numpy(), np.cumsum([len(distinct) for distinct, _ in split]))
    streams = {number: stream for number, (_, stream) in enumerate(split)}
    del split

    def expand(number: int) -> Batch:
        return _expand(streams.pop(number), forms_of_piece.take(pieces_of_batch[number]))  # frees pieces as it goes

    batches = in_threads(expand, list(streams))
    pa.default_memory_pool().release_unused()
    return Tokens(words, tuple(batches))


def tokenise_strings(texts: Sequence[str]) -> Tokens:
    """As `tokenise`, for Python strings such as a catalogue's titles."""
    return tokenise(text_column(texts))


def _split(texts: pa.LargeStringArray) -> tuple[pa.Array, Stream]:
    """The distinct pieces, and the texts as their numbers. A piece keeps the space after it, so no byte is copied."""
    _, offsets_buffer, data = texts.buffers()
    offsets = np.frombuffer(offsets_buffer, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    data = (data or pa.py_buffer(b""))[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    is_boundary = np.empty(len(data) + 1, bool)
    np.less_equal(np.frombuffer(data, np.uint8), ord(" "), out=is_boundary[1:])
    is_boundary[offsets] = True
    boundaries = np.flatnonzero(is_boundary)
    pieces = pa.LargeStringArray.from_buffers(len(boundaries) - 1, pa.py_buffer(boundaries), data).dictionary_encode()
    ids = pieces.indices.to_numpy().astype(np.min_scalar_type(len(pieces.dictionary)))
    return pieces.dictionary, Stream(ids, np.searchsorted(boundaries, offsets))


def _check_variety(pieces: pa.Array, total: int) -> None:
    distinct = np.count_nonzero(pc.binary_length(pieces).to_numpy() <= MAX_WORD_BYTES)
    if distinct > max(MAX_DISTINCT_WORDS, MAX_DISTINCT_SHARE * total):
        raise OffermapError(
            f"The offers' text holds {distinct:,} different words in {total:,}, far more than a language has. "
            "Check that the columns chosen hold text, rather than codes."
        )


def _scan(pieces: pa.Array) -> tuple[Words, Stream]:
    """The distinct forms, and each piece as their numbers."""
    matches = pc.extract_regex(pieces, PLAIN_PIECE)
    is_plain = matches.is_valid().to_numpy(zero_copy_only=False)
    word, mark, line = matches.filter(is_plain).flatten()
    has_mark, has_line = (pc.binary_length(field).to_numpy() > 0 for field in (mark, line))
    others = [forms_of(mended(piece)) for piece in pieces.filter(~is_plain).to_pylist()]

    listed = [BREAK, PAUSE, *(form for forms in others for form in forms)]
    forms = pa.concat_arrays([pa.array(listed, word.type), word]).dictionary_encode()
    other_ids, word_ids = np.split(forms.indices.to_numpy(), [len(listed)])
    is_comma = pc.equal(mark, PAUSE).to_numpy(zero_copy_only=False)
    plain_ids = np.column_stack([word_ids, other_ids[is_comma.astype(int)], np.full(len(word_ids), BREAK_ID)])
    present = np.column_stack([np.ones(len(word_ids), bool), has_mark, has_line])

    sizes = np.append(present.sum(axis=1), np.fromiter(map(len, others), int))
    plain_first = Stream(np.append(plain_ids[present], other_ids[2:]), offsets_of(sizes))
    places = np.argsort(np.argsort(~is_plain, kind="stable"))
    return Words(forms.dictionary.to_pylist()), plain_first.take(places)


def _expand(pieces: Stream, forms_of_piece: Stream) -> Batch:
    """Replace each piece by its forms, and close each text with a BREAK."""
    forms, ids = renumbered(forms_of_piece.ids)
    tokens = Stream(ids, forms_of_piece.offsets).take(pieces.ids)
    offsets = tokens.offsets[pieces.offsets]
    return Batch(Stream(np.insert(tokens.ids, offsets[1:], BREAK_ID), offsets + np.arange(len(offsets))), forms)
