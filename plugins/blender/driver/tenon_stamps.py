"""Keeps dates, timings and paths out of rendered images."""

from __future__ import annotations

import re
import struct
from typing import Any

CHANGING_STAMPS = ("date", "render_time", "memory", "hostname", "filename")

# Cycles adds these whatever the scene's settings say.
TIMING = rb"cycles\.[^\0]*_time"


def switch_off_stamps(scene: Any) -> None:
    """The others, such as the frame and the note, are the same in every run."""
    for stamp in CHANGING_STAMPS:
        setattr(scene.render, f"use_stamp_{stamp}", False)


def png_without_timings(data: bytes) -> bytes:
    kept = [data[:8]]
    start = 8
    while start < len(data):
        (length,) = struct.unpack_from(">I", data, start)
        chunk = data[start:start + length + 12]
        if not re.match(b"tEXt" + TIMING + b"\0", chunk[4:]):
            kept.append(chunk)
        start += len(chunk)
    return b"".join(kept)


def jpeg_without_timings(data: bytes) -> bytes:
    comment, start_of_pixels = b"\xff\xfe", b"\xff\xda"

    kept = [data[:2]]
    start = 2
    while not data.startswith(start_of_pixels, start):
        (length,) = struct.unpack_from(">H", data, start + 2)
        segment = data[start:start + length + 2]
        if not (segment.startswith(comment) and re.search(TIMING + b":", segment)):
            kept.append(segment)
        start += len(segment)
    return b"".join(kept) + data[start:]


def exr_without_timings(data: bytes) -> bytes:
    """They become zero, since the file refers to its own parts by their offsets."""

    def zeroed(match: re.Match[bytes]) -> bytes:
        return match[1] + re.sub(rb"\d", b"0", match[2])

    return re.sub(b"(" + TIMING + rb"\x00string\x00.{4})([\d:.]+)", zeroed, data, flags=re.DOTALL)


def remove_timings(path: str) -> None:
    cleaners = {"png": png_without_timings, "jpg": jpeg_without_timings, "exr": exr_without_timings}
    clean = cleaners.get(path.rpartition(".")[2])
    if clean is None:
        return

    with open(path, "rb") as file:
        data = clean(file.read())
    with open(path, "wb") as file:
        file.write(data)
