"""The pages of the manual, their fenced blocks, and the commands in those."""

import re
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^( *)```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# A block that names no language is taken for commands, so that none is overlooked.
SHELLS = {"sh", "bash", "zsh", "shell", "console", ""}
PROMPT = "$ "
COMMAND_LINE = re.compile(r"^(?![ \t]*#)(?:.*(?:\\|\||&&)\n)*.+", re.MULTILINE)


@dataclass
class Command:
    text: str
    output: str = ""  # What the page shows below it.


@dataclass
class Block:
    language: str
    text: str

    def commands(self):
        if self.text.startswith(PROMPT):
            calls = ("\n" + self.text).split("\n" + PROMPT)[1:]
            return [prompted_command(call) for call in calls]

        if self.language in SHELLS:
            return [Command(text) for text in COMMAND_LINE.findall(self.text)]
        return []


def prompted_command(call):
    text = COMMAND_LINE.match(call)[0]
    return Command(text, call.removeprefix(text).strip("\n"))


def all_pages():
    """Their paths from the checkout."""
    paths = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]
    return [str(path.relative_to(CHECKOUT)) for path in paths]


def text_of(page):
    return (CHECKOUT / page).read_text("utf-8")


def prose_of(page):
    return FENCED.sub("", text_of(page))


def blocks_of(page):
    return [
        Block(language, re.sub(f"(?m)^{indent}", "", text))
        for indent, language, text in FENCED.findall(text_of(page))
    ]


def commands_of(page):
    return [command for block in blocks_of(page) for command in block.commands()]
