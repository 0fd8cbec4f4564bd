"""Removes the times that LibreOffice has no switch for, so that equal inputs give equal bytes."""

from __future__ import annotations

import hashlib
import re
import zipfile
from pathlib import Path

PDF_STAMP = re.compile(rb"/CreationDate ?\(D:[^)]*\)|/DocChecksum /[0-9A-F]{32}")
PDF_IDENTIFIER = re.compile(rb"/ID \[ <[0-9A-F]{32}>\s<[0-9A-F]{32}> \]")


def copy_pdf(source: str, target: str) -> None:
    """Every object stays at its offset, which the file's index holds."""
    content = PDF_STAMP.sub(lambda stamp: b" " * len(stamp[0]), Path(source).read_bytes())

    digest = hashlib.sha256(PDF_IDENTIFIER.sub(b"", content)).hexdigest()[:32].upper().encode()
    Path(target).write_bytes(PDF_IDENTIFIER.sub(b"/ID [ <%b>\n<%b> ]" % (digest, digest), content))


def copy_zip(source: str, target: str) -> None:
    with zipfile.ZipFile(source) as stamped, zipfile.ZipFile(target, "w") as plain:
        for member in stamped.infolist():
            undated = zipfile.ZipInfo(member.filename)
            plain.writestr(undated, stamped.read(member), member.compress_type)


def copy_without_stamps(source: str, target: str) -> None:
    if target.endswith(".pdf"):
        copy_pdf(source, target)
    else:
        copy_zip(source, target)
