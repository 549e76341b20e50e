"""Compresses a card image in pieces, on every core. Its many empty pieces are compressed once.

Every piece becomes a block of one xz stream. Joining whole streams would be simpler, but a program
that reads only the last index would then take the card for a much smaller one.
"""

import hashlib
import os
import struct
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

from image.common import MIB
from image.tools import Tools

PIECE = 8 * MIB
# The size of a stream's header, and of its footer. See "The .xz File Format".
_EDGE = 12


class Compressor:
    def __init__(self, tools: Tools) -> None:
        self._command = [*tools.command("xz"), "-1", "--threads=1", "--stdout"]
        self._streams: dict[bytes, Future[bytes]] = {}

    def compress(self, source: Path, target: Path) -> str:
        """Returns the SHA-256 of `source`."""
        digest, streams = hashlib.sha256(), []
        with source.open("rb") as file, ThreadPoolExecutor(os.cpu_count()) as pool:
            while piece := file.read(PIECE):
                digest.update(piece)
                if piece not in self._streams:
                    self._streams[piece] = pool.submit(self._stream, piece)
                streams.append(self._streams[piece])
        target.write_bytes(joined([stream.result() for stream in streams]))
        return digest.hexdigest()

    def _stream(self, piece: bytes) -> bytes:
        done = subprocess.run(self._command, input=piece, capture_output=True, check=True, env={})
        return done.stdout


def joined(streams: list[bytes]) -> bytes:
    """Joins streams of one block each: at most 127, so that their count fits one byte."""
    assert 0 < len(streams) < 128
    blocks, index = [], bytes([0, len(streams)])
    for stream in streams:
        index_size = 4 * (int.from_bytes(stream[-8:-4], "little") + 1)
        blocks.append(stream[_EDGE : -_EDGE - index_size])
        # Its one record lies between a marker and a count, and the padding and a checksum.
        index += stream[-_EDGE - index_size : -_EDGE][2:-4].rstrip(b"\0")
    index += bytes(-len(index) % 4)
    header = streams[0][:_EDGE]
    footer = struct.pack("<I", len(index) // 4) + header[6:8]
    return b"".join((header, *blocks, index, _checksum(index), _checksum(footer), footer, b"YZ"))


def _checksum(data: bytes) -> bytes:
    return struct.pack("<I", crc32(data))
