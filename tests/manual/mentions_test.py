"""The commands and options that the manual's sentences name are those that the program has."""

import os
import re
import subprocess
import unittest

from pages import all_pages, prose_of, text_of

OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def help_of(command):
    words = [os.environ["TENON"], *command.split(), "--help"]
    return subprocess.check_output(words, text=True)


def options_of(command):
    names = re.findall(r"^  (-\S+)", help_of(command), re.MULTILINE)
    return set(OPTION.findall(" ".join(names)))


COMMANDS = re.findall(r"^  (\S+(?: \S+)?)  ", help_of(""), re.MULTILINE)
OPTIONS = {command: options_of(command) for command in COMMANDS}


def calls_in(page):
    """What follows `tenon` in each piece of code within a sentence or a table."""
    pieces = re.findall("`([^`]+)`", prose_of(page))
    return [" ".join(piece.split()[1:]) for piece in pieces if re.match(r"tenon\s[a-z]", piece)]


class MentionTests(unittest.TestCase):
    def test_each_call_has_a_command_and_only_its_options(self):
        calls = [(page, call) for page in all_pages() for call in calls_in(page)]
        self.assertGreater(len(calls), 40)

        for page, call in calls:
            with self.subTest(page=page, call=call):
                named = [name for name in COMMANDS if f"{call} ".startswith(f"{name} ")]
                self.assertEqual(len(named), 1)
                self.assertLessEqual(set(OPTION.findall(call)), OPTIONS[named[0]])

    def test_each_command_and_option_is_in_the_manual(self):
        self.assertGreater(len(COMMANDS), 20)
        mentioned = {option for page in all_pages() for option in OPTION.findall(text_of(page))}

        for command, options in OPTIONS.items():
            with self.subTest(command):
                self.assertIn(f"`{command}", text_of("docs/commands.md"))
                self.assertIn("--json", options)
                self.assertEqual(options - mentioned, set())


if __name__ == "__main__":
    unittest.main()
