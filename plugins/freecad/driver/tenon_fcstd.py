"""Edits FreeCAD's own files, which are zip archives around Document.xml."""

from __future__ import annotations

import html
import itertools
import json
import os
import posixpath
import re
import uuid
import zipfile

import FreeCAD

DOCUMENT = "Document.xml"
VIEW_SETTINGS = "GuiDocument.xml"


def read_members(path: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_members(path: str, members: dict[str, bytes]) -> None:
    """In their order, which FreeCAD relies on, and without dates."""
    # The file may be a link to a source that is used in place.
    os.remove(path)

    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def redirect(path: str, targets: dict[str, str]) -> None:
    def staged_link(link: re.Match[str]) -> str:
        target = targets.get(html.unescape(link[2]))
        if target is None:
            return link[0]
        return link[1] + html.escape(posixpath.relpath(target, posixpath.dirname(path) or "."))

    members = read_members(path)
    text = re.sub(r'(<XLink[^>]*? file=")([^"]+)', staged_link, members[DOCUMENT].decode())
    write_members(path, members | {DOCUMENT: text.encode()})


def redirect_links() -> None:
    """Points each link that leaves its model's folder at the staged copy; see model_files.hpp."""
    with open("tenon-driver/links.json", encoding="utf-8") as file:
        for path, targets in json.load(file).items():
            redirect(path, targets)


def without_stamps(text: str) -> str:
    dates = r'(name="(?:Creation|LastModified)Date"[^>]*>\s*<String value=")[^"]*'
    text = re.sub(dates, r"\g<1>1970-01-01T00:00:00Z", text)

    # Objects are numbered from a random start. From version 1 on, shapes refer to the numbers.
    if FreeCAD.Version()[0] == "0":
        numbers = itertools.count(1)
        text = re.sub(
            r'(<Object type="[^"]*" name="[^"]*" id=")\d+',
            lambda found: f"{found[1]}{next(numbers)}",
            text,
        )

    identity = r'(name="Uid"[^>]*>\s*<Uuid value=")[^"]*'
    content = uuid.uuid5(uuid.NAMESPACE_OID, re.sub(identity, "", text))
    return re.sub(identity, lambda old: f"{old[1]}{uuid.uuid5(content, str(old.start()))}", text)


def view_members(members: dict[str, bytes]) -> dict[str, bytes]:
    """The colours and visibilities, which FreeCAD drops when it has no windows."""
    if VIEW_SETTINGS not in members:
        return {}

    named = {name.decode() for name in re.findall(rb' file="([^"]+)"', members[VIEW_SETTINGS])}
    return {name: data for name, data in members.items() if name == VIEW_SETTINGS or name in named}


def finish_saved_document(path: str, view: dict[str, bytes]) -> None:
    members = read_members(path)
    members[DOCUMENT] = without_stamps(members[DOCUMENT].decode()).encode()
    for name, content in view.items():
        members.setdefault(name, content)
    write_members(path, members)
