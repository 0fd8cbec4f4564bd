"""Types the commands of a page into one shell, as its reader does.

As a program, it follows the page that is named, from the working directory.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import elsewhere
from pages import blocks_of

RUN_ID = r"\d{8}-\d{6}-[0-9a-f]{10}"
UNSTABLE = re.compile(rf"{RUN_ID}|\d\d:\d\d:\d\d|(?<=tenon-replay-)\w+|\b[\d.]+ m?s\b")
REACHES_OUTSIDE = re.compile(r"\b(sudo|apt|apt-get|pip|micromamba)\b|[ =>]/(?!dev/null)\w")


class Reader(unittest.TestCase):
    """Use it in a `with`, at whose end it follows the rest of the page."""

    maxDiff = None

    def __init__(self, page, folder, env):
        super().__init__()
        self.page = page
        self.blocks = blocks_of(page)
        self.outputs = []  # The standard output of each command of the page so far.
        self.run_id = ""  # It takes the place of one in a command.

        self.scratch = tempfile.TemporaryDirectory()
        self.places = {env["HOME"]: "/home/me", self.scratch.name: "/tmp"}
        self.shell = subprocess.Popen(
            ["bash", "-o", "pipefail"],
            cwd=folder,
            env={**env, "TMPDIR": self.scratch.name},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self.scratch, self.shell:
            while self.blocks and not failure:
                self.follow(self.blocks.pop(0))

    def type(self, line, status=0):
        """Gives the standard output, or the standard error of a line that is meant to fail."""
        out, err = (Path(self.scratch.name, name) for name in ("out", "err"))
        streams = f"</dev/null >{shlex.quote(str(out))} 2>{shlex.quote(str(err))}"
        print(f"eval {shlex.quote(line)} {streams}; echo $?", file=self.shell.stdin, flush=True)

        found = self.shell.stdout.readline().strip()
        said = f"{self.page}: {line}\n{out.read_text()}{err.read_text()}"
        self.assertEqual(found, str(status), said)
        return (err if status else out).read_text()

    def save(self, name, text):
        self.type(f"printf %s {shlex.quote(text)} > {name}")

    def read_up_to(self, language):
        """Follows the page up to its next block in that language, and gives that block's text."""
        while self.blocks[0].language != language:
            self.follow(self.blocks.pop(0))

        block = self.blocks.pop(0)
        self.follow(block)
        return block.text

    def follow(self, block):
        for command in block.commands():
            if elsewhere.is_listed(command):
                continue

            advice = f"{self.page}: keep it in the reader's folders, or list it in elsewhere.py"
            self.assertNotRegex(command.text, REACHES_OUTSIDE, advice)

            self.outputs.append(self.type(re.sub(RUN_ID, self.run_id, command.text)))
            if command.output:
                self.compare(command.output, self.outputs[-1])

    def compare(self, shown, printed):
        """But for ids, times, and the places of the home and the temporary directory."""
        for place, shown_place in self.places.items():
            printed = printed.replace(place + "/", shown_place + "/")

        shown, printed = (UNSTABLE.sub("*", text.strip()) for text in (shown, printed))
        self.assertEqual(shown, printed, f"{self.page} shows (-) what is not printed (+)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        with Reader(sys.argv[1], ".", {**os.environ, "HOME": home}) as reader:
            pass
    print("".join(reader.outputs), end="")
