"""Opens FILE with gensim and saves it again as OUTPUT. KIND is text, binary or glove."""
import sys

from gensim.models import KeyedVectors


def main(kind: str, file: str, output: str) -> None:
    binary, header = kind == "binary", kind != "glove"
    vectors = KeyedVectors.load_word2vec_format(file, binary=binary, no_header=not header)
    vectors.save_word2vec_format(output, binary=binary, write_header=header)


if __name__ == "__main__":
    main(*sys.argv[1:])
