"""Every command in a block of the manual is run, and prints what the page shows."""

import os
import shutil
import tempfile
import unittest
from fnmatch import fnmatchcase
from pathlib import Path

import elsewhere
from pages import CHECKOUT, Block, Command, all_pages, commands_of
from reader import Reader
from settings import SETTINGS

BUILD = Path(os.environ["TENON"]).parents[1]


def make_checkout(folder):
    shutil.copytree(
        CHECKOUT / "examples", folder / "examples", ignore=shutil.ignore_patterns("outputs")
    )
    (folder / "build").mkdir()
    (folder / "build/bin").symlink_to(BUILD / "bin")
    shutil.copy(BUILD / "cmake_install.cmake", folder / "build")


def follow(page, setting):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        make_checkout(home / "tenon")
        env = {
            "HOME": str(home),
            "PATH": f"{BUILD}/bin:/usr/bin:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "XDG_CACHE_HOME": str(BUILD / "tests/user-cache"),
        }
        with Reader(page, home / "tenon", env) as reader:
            setting(reader)


class PageTests(unittest.TestCase):
    def test_each_page_is_followed(self):
        self.assertLessEqual(SETTINGS.keys(), set(all_pages()))

        for page in all_pages():
            has_commands = not all(map(elsewhere.is_listed, commands_of(page)))
            if has_commands and page not in elsewhere.PAGES:
                with self.subTest(page):
                    follow(page, SETTINGS.get(page, lambda reader: None))

    def test_what_is_left_to_others_is_still_shown_and_still_theirs(self):
        for page, test in elsewhere.PAGES.items():
            self.assertRegex((CHECKOUT / test).read_text(), rf'follow_page\(\S+ "{page}"')

        shown = [command.text for page in all_pages() for command in commands_of(page)]
        for pattern, runner in elsewhere.COMMANDS.items():
            self.assertTrue(any(fnmatchcase(text, pattern) for text in shown), pattern)
            self.assertTrue(runner is None or (CHECKOUT / runner).is_file(), runner)

    def test_a_page_that_gains_a_wrong_command_or_output_fails(self):
        gains = {
            "tenon verfy\n": "there is no command",
            "false | true\ntrue\n": "'1' != '0'",
            "$ tenon --version\nmortise 1\n": "what is not printed",
            "echo sudo\n": "list it in elsewhere.py",
        }
        for text, cause in gains.items():
            with self.subTest(text), self.assertRaisesRegex(AssertionError, cause):
                follow("docs/editors.md", lambda reader: reader.follow(Block("sh", text)))

    def test_commands_are_split_as_the_shell_does(self):
        plain = Block("sh", "a \\\n  b\n\n# c\nd |\n  e  # f\n")
        self.assertEqual(plain.commands(), [Command("a \\\n  b"), Command("d |\n  e  # f")])

        prompted = Block("text", "$ a\nb\n\nc\n$ d\n")
        self.assertEqual(prompted.commands(), [Command("a", "b\n\nc"), Command("d")])


if __name__ == "__main__":
    unittest.main()
