"""The rocrate package reads a crate back. TENON_ROCRATE_PYTHON names a Python that has it."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

from crate_rules import Crate
from pages import blocks_of
from project import Project, sweep

SKIPPED = 77


def read_back(folder):
    python = os.environ["TENON_ROCRATE_PYTHON"]
    script = Path(__file__).with_name("read_crate.py")
    return json.loads(subprocess.check_output([python, "-B", script, folder]))


class ReaderTests(unittest.TestCase):
    def test_it_finds_every_entity_the_steps_and_the_bytes_of_the_files(self):
        project = Project()
        crate = Crate(project.crate(project.run(sweep())))
        found = read_back(crate.folder)

        self.assertEqual(found["entities"], len(crate.graph))
        self.assertEqual(found["workflow"], ["ComputationalWorkflow", "documents/flow.yaml"])
        self.assertEqual(found["cases"], {"mesh": 3, "solve": 6, "chart": 1})
        self.assertEqual(found["digests"], sorted(e["sha256"] for e in crate.typed("File")))

    def test_the_manuals_script_lists_the_actions_of_a_zip(self):
        project = Project()
        project.crate(project.run(sweep()), "bracket.zip")
        [script] = [x.text for x in blocks_of("docs/ro-crate.md") if x.language == "python"]

        python = os.environ["TENON_ROCRATE_PYTHON"]
        listed = subprocess.check_output([python, "-c", script], cwd=project.folder, text=True)
        self.assertIn("solve@size=3,load=200 http://schema.org/FailedActionStatus\n", listed)


if __name__ == "__main__":
    if not os.environ.get("TENON_ROCRATE_PYTHON"):
        print("SKIPPED: point TENON_ROCRATE_PYTHON to a Python that has the rocrate package")
        sys.exit(SKIPPED)
    unittest.main()
