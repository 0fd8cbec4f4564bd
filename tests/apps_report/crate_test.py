"""What `tenon export --ro-crate` says of a run."""

import hashlib
import json
import unittest
from datetime import datetime

from crate_rules import DESCRIPTOR, RULES, Crate, broken_rules, types
from project import MARKUP, Project, command, overwrite, sweep, workflow

MAIN = "documents/flow.yaml"
SOLVE = "#case/solve@size=2,load=100"


def named_values(crate, action, key):
    entities = crate.follow(crate.by_id[action], key)
    return {e["name"]: e["value"] for e in entities if "PropertyValue" in types(e)}


class SweepTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = Project()
        cls.directory = cls.project.run(sweep())
        cls.crate = Crate(cls.project.crate(cls.directory))

    def test_it_keeps_every_rule(self):
        self.assertEqual(broken_rules(self.crate), {})

    def test_each_rule_finds_a_crate_that_breaks_it(self):
        wrong = {"@id": "#engine"}
        damages = [
            (SOLVE, "result", {"@id": "#nothing"}),
            ("#language", "@id", "#a b"),
            (DESCRIPTOR, "about", wrong),
            ("./", "license", ""),
            ("./", "conformsTo", []),
            ("./", "hasPart", []),
            ("./", "mainEntity", wrong),
            (MAIN, "programmingLanguage", wrong),
            (MAIN, "@type", ["File", "SoftwareSourceCode", "ComputationalWorkflow"]),
            (MAIN, "step", []),
            (SOLVE, "instrument", []),
            ("#control/solve", "instrument", {"@id": "#step/mesh"}),
            ("#organize", "result", {"@id": SOLVE}),
            ("#step/solve", "position", 0),
            (f"{MAIN}#input/note", "additionalType", ""),
            ("results.csv", "exampleOfWork", {"@id": f"{MAIN}#input/note"}),
        ]
        self.assertEqual(len(damages), len(RULES))
        for rule, (entity, key, value) in zip(RULES, damages):
            with self.subTest(rule.__name__):
                crate = Crate(self.crate.folder)
                crate.by_id[entity][key] = value
                crate.by_id[crate.by_id[entity]["@id"]] = crate.by_id[entity]
                self.assertIn(rule.__name__, broken_rules(crate))

    def test_each_file_has_its_digest_and_every_output_is_there(self):
        for entity in self.crate.typed("File"):
            content = self.crate.path(entity).read_bytes()
            self.assertEqual(entity["sha256"], hashlib.sha256(content).hexdigest())
            self.assertEqual(entity["contentSize"], str(len(content)))

        parts = {self.crate.path(part) for part in self.crate.follow(self.crate.root, "hasPart")}
        index = json.loads((self.directory / "outputs/index.json").read_text())
        self.assertLess({self.crate.folder / o["path"] for o in index["outputs"]}, parts)

        seal = self.crate.by_id["SHA256SUMS"]["sha256"]
        self.assertEqual(self.crate.root["identifier"], f"sha256:{seal}")

    def test_a_case_has_its_axes_values_and_times_and_takes_its_producers_output(self):
        action = self.crate.by_id[SOLVE]
        given = named_values(self.crate, SOLVE, "object")
        self.assertEqual((given["axes.size"], given["axes.load"]), (2, 100))
        self.assertEqual(named_values(self.crate, SOLVE, "result")["values.stress"], 200)
        self.assertEqual(named_values(self.crate, SOLVE, "environment"), {"FLAVOUR": "mild"})

        mesh = "nodes/mesh@size=2/outputs/d/"
        self.assertIn(mesh, self.crate.ids(action, "object"))
        self.assertIn(mesh, self.crate.ids(self.crate.by_id["#case/mesh@size=2"], "result"))

        trace = json.loads((self.directory / "nodes" / action["name"] / "trace.json").read_text())
        start, end = (
            datetime.strptime(action[key], "%Y-%m-%dT%H:%M:%S.%f%z")
            for key in ("startTime", "endTime")
        )
        self.assertEqual((end - start).total_seconds(), trace["seconds"])

    def test_failures_have_their_errors_and_skipped_cases_no_action(self):
        actions = {action["name"]: action for action in self.crate.typed("CreateAction")}
        failed = {name for name, action in actions.items() if "Failed" in action["actionStatus"]}
        run = f"Run {self.directory.name.removeprefix('run-')}"

        self.assertEqual(failed, {run, "solve@size=2,load=200", "solve@size=3,load=200"})
        self.assertEqual(failed, {name for name, action in actions.items() if "error" in action})
        self.assertIn("REQUIREMENT_UNMET", actions["solve@size=2,load=200"]["error"])
        self.assertNotIn("never", actions)

    def test_an_export_of_the_crate_has_the_same_metadata(self):
        again = self.project.crate(self.crate.folder, "again")
        self.assertEqual(Crate(again).document, self.crate.document)

    def test_verify_accepts_a_licence_and_refuses_another_digest(self):
        crate = Crate(self.project.crate(self.directory, "edited"))

        crate.root["license"] = "CC-BY-4.0"
        overwrite(crate.folder / DESCRIPTOR, json.dumps(crate.document))
        self.assertTrue(self.project.reply("verify", crate.folder)["verified"])

        crate.by_id["results.csv"]["sha256"] = "0" * 64
        overwrite(crate.folder / DESCRIPTOR, json.dumps(crate.document))
        finished = self.project.tenon("verify", crate.folder)
        self.assertEqual(finished.returncode, 1)
        self.assertIn(DESCRIPTOR, finished.stderr)


class ShapeTests(unittest.TestCase):
    def test_any_kind_of_run_keeps_every_rule(self):
        project = Project()
        copy = {"shell": "cat a > index.json", "outputs": {"out": "index.json"}}
        source = command(files={"a": "shape.txt"}, **copy)
        offer = {"out": "${{ nodes.deep.outputs.out }}"}
        project.write("inner.yaml", json.dumps(workflow({"deep": source}, outputs=offer)))

        nested = workflow({
            "taker": command(files={"a": "${{ nodes.outer.outputs.out }}"}, **copy),
            "outer": {"workflow": "inner.yaml"},
        })
        documents = {
            "standalone": {"version": "tenon.command/1", "argv": ["true"]},
            "skipped": workflow({"n": command({"if": "false"}, argv=["true"])}),
            "external": workflow(
                {"n": command(files={"a": {"path": "shape.txt", "retain": False}}, **copy)}
            ),
            "text": workflow(
                {"n": {**source, "each": ["a"]}}, axes={"a": [MARKUP, None, [1], {"b": 2}]}
            ),
            "nested": nested,
            "cached": {**nested, "inputs": {"unused": 1}},
        }
        crates = {}
        for name, document in documents.items():
            with self.subTest(name):
                crates[name] = Crate(project.crate(project.run(document), name))
                self.assertEqual(broken_rules(crates[name]), {})

        crate = crates["cached"]
        self.assertEqual(crate.ids(crate.by_id["#workflow/outer"], "step"), ["#step/outer.deep"])

        producer, taker = crate.by_id["#case/outer.deep"], crate.by_id["#case/taker"]
        self.assertLess(set(crate.ids(producer, "result")), set(crate.ids(taker, "object")))
        self.assertIn("Reused from the cache", taker["description"])


if __name__ == "__main__":
    unittest.main()
