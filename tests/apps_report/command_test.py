"""What `tenon report` writes, where it writes it, and what it refuses."""

import hashlib
import json
import os
import re
import shutil
import unittest

from project import Project, command, overwrite, sweep, workflow

MIB = 1 << 20


def data_of(report):
    found = re.search('id="run-data">(.*?)</script>', report.read_text())
    return json.loads(found[1])


class SweepTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = Project()
        cls.directory = cls.project.run(sweep())

    def test_it_prints_only_the_path_of_a_file_beside_the_run(self):
        finished = self.project.tenon("report", "outputs/latest")

        self.assertEqual((finished.returncode, finished.stderr), (0, ""))
        self.assertEqual(finished.stdout, f"outputs/report-{self.directory.name}.html\n")
        self.assertTrue((self.project.folder / finished.stdout.strip()).is_file())

        self.assertTrue(self.project.reply("verify", self.directory)["verified"])
        self.assertEqual(self.project.reply("store", "inspect", "outputs")["faults"], [])
        self.assertEqual(len(self.project.reply("runs")["runs"]), 1)

    def test_the_reply_and_the_page_without_scripts_give_the_seal(self):
        reply = self.project.reply("report", self.directory, "-o", "new/page.html")
        page = self.project.folder / "new/page.html"
        seal = hashlib.sha256((self.directory / "SHA256SUMS").read_bytes()).hexdigest()

        expected = {"report": str(page), "run": str(self.directory), "seal": seal}
        sizes = {"bytes": page.stat().st_size, "left_out": [], "warnings": []}
        self.assertEqual(reply, {**expected, **sizes})
        self.assertRegex(page.read_text(), f"(?s)<main>.*failed.*{seal}.*</main>")
        self.assertIn("Michael Bostock", page.read_text())

    def test_an_export_elsewhere_gives_the_same_page(self):
        elsewhere = Project()
        self.project.reply("export", self.directory, elsewhere.folder / "copy")

        page = elsewhere.report("copy")
        self.assertEqual(page, elsewhere.folder / "report-copy.html")
        self.assertEqual(page.read_bytes(), self.project.report(self.directory).read_bytes())
        self.assertNotIn(str(self.project.folder), page.read_text())

    def test_a_damaged_run_is_refused_with_the_file_named(self):
        damages = {
            "results.json": lambda path: overwrite(path, "{}"),
            "nodes/chart/outputs/plot.svg": lambda path: overwrite(path, "<svg/>"),
            "nodes/solve@size=1,load=100/stdout.log": os.unlink,
            "nodes/chart/extra": lambda path: path.write_text(""),
        }
        for name, damage in damages.items():
            with self.subTest(name):
                project = Project()
                shutil.copytree(self.directory.parent, project.folder / "outputs", symlinks=True)
                damage(project.folder / "outputs/latest" / name)

                finished = project.tenon("report", "outputs/latest", "-o", "page.html")
                self.assertEqual((finished.returncode, finished.stdout), (1, ""))
                self.assertIn(name, finished.stderr)
                self.assertFalse((project.folder / "page.html").exists())

    def test_it_writes_into_no_run_and_over_nothing_but_a_page(self):
        (self.project.folder / "flow.html").symlink_to("flow.yaml")
        (self.project.folder / "link.html").symlink_to(self.directory / "results.csv")
        os.mkfifo(self.project.folder / "pipe")
        refusals = {
            "outputs/latest": "RESERVED_DESTINATION",
            "outputs/latest/nodes/new/page.html": "RESERVED_DESTINATION",
            "link.html": "RESERVED_DESTINATION",
            "pipe": "IO_ERROR",
            "flow.yaml": "DESTINATION_EXISTS",
            "flow.html": "DESTINATION_EXISTS",
        }
        for destination, code in refusals.items():
            with self.subTest(destination):
                finished = self.project.tenon("report", self.directory, "-o", destination, "--json")
                self.assertEqual(json.loads(finished.stdout)["faults"][0]["code"], code)
        self.assertTrue(self.project.reply("verify", self.directory)["verified"])

        self.project.write("old.html", "<p>old")
        self.project.write("empty", "")
        for destination in ("old.html", "empty", "empty"):
            page = self.project.report(self.directory, "-o", destination)
            self.assertIn("run-data", page.read_text())

    def test_a_bad_limit_is_bad_usage(self):
        finished = self.project.tenon("report", self.directory, "--media-limit", "lots")
        self.assertEqual(finished.returncode, 2)
        self.assertIn("--media-limit", finished.stderr)


class OtherRunTests(unittest.TestCase):
    def test_a_finished_run_names_the_command(self):
        project = Project()
        project.write("a.yaml", "version: tenon.command/1\nargv: ['true']\n")

        finished = project.tenon("run", "a.yaml")
        self.assertRegex(finished.stderr, r"tenon report outputs/run-\S+\n")
        self.assertNotIn("tenon report", project.tenon("run", "a.yaml", "--json").stderr)

    def test_outputs_take_turns_within_the_media_limit(self):
        def picture(size, name):
            return f"head -c {size} /dev/urandom > {name}"

        nodes = {
            "frame": command({"each": ["n"]}, shell=picture(1000, "f.png"), outputs={"f": "f.png"}),
            "last": command(shell=picture(1500, "l.png"), outputs={"l": "l.png"}),
            "scan": command(shell=picture(10, "s.tif"), outputs={"s": "s.tif"}),
        }
        project = Project()
        run = project.run(workflow(nodes, axes={"n": [1, 2, 3, 4]}))
        finished = project.tenon("report", run, "--media-limit", "3600")
        data = data_of(project.folder / finished.stdout.strip())

        self.assertEqual([file["output"] for file in data["media"]], ["f", "f", "l"])
        self.assertEqual(data["left_out"], [
            "2 media files beyond the size that --media-limit allows: "
            "nodes/frame@n=3/outputs/f.png and 1 more",
            "1 media file that browsers cannot show: nodes/scan/outputs/s.tif",
        ])
        self.assertEqual(finished.stderr, "".join(f"left out: {x}\n" for x in data["left_out"]))

    def test_long_logs_and_values_leave_the_page_small(self):
        script = """
            seq 500000; head -c 4000000 /dev/zero | tr '\\0' '\\377' >&2
            echo "{\\"list\\": [$(seq -s, 100000)], \\"text\\": \\"$(seq -s. 100000)\\"}" > v.json
        """
        project = Project()
        run = project.run(workflow({"loud": command(shell=script, values="v.json")}))
        page = project.report(run)

        self.assertLess(page.stat().st_size, MIB / 2)
        self.assertIn(r"499999\n500000\n", page.read_text())
        self.assertIn('"... 99800 more"', page.read_text())

    def test_details_beyond_their_limit_are_left_out_but_not_those_of_a_failure(self):
        script = r"""
            printf '{"texts": [%s""]}' "$(seq -f "\"$N%04000g\"," 199)" > v.json
        """
        step = command(
            {"require": ["axes.n < 24"]}, env={"N": "${{ axes.n }}"}, shell=script, values="v.json"
        )
        project = Project()
        run = project.run(workflow({"wide": step}, axes={"n": list(range(1, 25))}))
        data = data_of(project.report(run))

        lacking = [node_id for node_id, *_, details, _ in data["cases"] if not details]
        self.assertEqual(lacking, ["wide@n=22", "wide@n=23"])
        self.assertEqual(
            data["left_out"],
            ["the parameters, checks and files of 2 of 24 cases, to keep the page small"],
        )


if __name__ == "__main__":
    unittest.main()
