import gzip
from random import Random

import pytest

from bot.cogs.privacy.cards import Download
from rules.language.refusal import Refusal


def written(pieces):
    download = Download(limit=1000)
    for piece in pieces:
        download.write(piece)
    return download.file("data.json")


def test_a_file_is_compressed_only_once_it_outgrows_the_limit():
    plain, packed = written([b"ab"] * 500), written([b"ab"] * 5000)
    assert (plain.name, plain.data) == ("data.json", b"ab" * 500)
    assert (packed.name, gzip.decompress(packed.data)) == ("data.json.gz", b"ab" * 5000)


def test_one_that_is_too_large_even_so_is_refused():
    with pytest.raises(Refusal, match="over Discord's limit"):
        written([Random(1).randbytes(2000)])
