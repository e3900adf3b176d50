"""Prints bing.tsv from tidytext's data: bing.py /usr/lib/R/site-library/tidytext/data/Rdata.rdb"""

import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

WORDS = 6786
# In R's serialisation, a vector of strings is this type and its length.
STRING_VECTOR = struct.pack(">ii", 16, WORDS)


def objects(database: bytes) -> Iterator[bytes]:
    """A lazy-load database holds each object as four bytes of length and a zlib stream."""
    while database:
        stream = zlib.decompressobj()
        yield stream.decompress(database[4:])
        database = stream.unused_data


def strings(column: bytes) -> Iterator[str]:
    at = 0
    for _ in range(WORDS):
        _flags, length = struct.unpack_from(">ii", column, at)
        yield column[at + 8 : at + 8 + length].decode()
        at += 8 + length


def main(path: str) -> None:
    table = next(found for found in objects(Path(path).read_bytes()) if found.count(STRING_VECTOR) == 2)
    _, words, labels = table.split(STRING_VECTOR)
    # A few words are listed under both labels.
    values: dict[str, int] = {}
    for word, label in zip(strings(words), strings(labels), strict=True):
        values[word] = values.get(word, 0) + {"positive": 1, "negative": -1}[label]
    for word, value in values.items():
        print(f"{word}\t{value}")


if __name__ == "__main__":
    main(sys.argv[1])
