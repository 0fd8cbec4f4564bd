"""A scratch folder in which the real program runs, and the studies that the tests share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MARKUP = "</script><!--<script><img src=x onerror=alert(1)> & \"é\" {data}"

SIMULATE = r"""
echo "simulating $SIZE at $LOAD"
test "$SIZE,$LOAD" != 3,200 || { echo "it buckled" >&2; exit 3; }
echo "{\"stress\": $((SIZE * LOAD)), \"solver\": \"direct\", \"seed\": 9007199254740993}" > v.json
echo "$SIZE $LOAD" > 'a #1 50%?.txt'
"""


def command(keys=None, **fields):
    return {"route": "tenon.command/1", "with": fields, **(keys or {})}


def workflow(nodes, **keys):
    return {"version": "tenon.workflow/1", **keys, "nodes": nodes}


def sweep():
    """Three meshes and six solves, of which one fails and one misses a requirement."""
    nodes = {
        "mesh": command(
            files={"shape.txt": "shape.txt"},
            env={"SIZE": "${{ axes.size }}", "NOTE": "${{ inputs.note }}"},
            shell='mkdir d; cp shape.txt d; echo "{\\"cells\\": $((60 / SIZE))}" > v.json',
            outputs={"mesh": "d"},
            values="v.json",
        ),
        "solve": command(
            {"require": ["values.stress != 400"], "inherit_env": ["FLAVOUR"]},
            files={"mesh": "${{ nodes.mesh.outputs.mesh }}"},
            env={"SIZE": "${{ axes.size }}", "LOAD": "${{ axes.load }}"},
            shell=SIMULATE,
            outputs={"result": "a #1 50%?.txt"},
            values="v.json",
        ),
        "chart": {
            "route": "tenon.plot/1",
            "with": {
                "rows": "${{ ok({size: axes.size, stress: nodes.solve.values.stress}) }}",
                "x": "size",
                "y": "stress",
            },
        },
        "never": command({"if": "false", "needs": ["mesh"]}, argv=["true"]),
    }
    return workflow(nodes, inputs={"note": "plain"}, axes={"size": [1, 2, 3], "load": [100, 200]})


class Project:
    """It is removed when the test module ends."""

    def __init__(self):
        scratch = tempfile.TemporaryDirectory()
        unittest.addModuleCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.write("shape.txt", "round\n")

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def tenon(self, *arguments):
        return subprocess.run(
            [os.environ["TENON"], *arguments],
            cwd=self.folder,
            env={**os.environ, "FLAVOUR": "mild"},
            capture_output=True,
            text=True,
        )

    def reply(self, *arguments):
        """The JSON of a command that must succeed."""
        finished = self.tenon(*arguments, "--json")
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return json.loads(finished.stdout)

    def run(self, document, heading=""):
        """The run's directory. Its cases may fail."""
        self.write("flow.yaml", heading + json.dumps(document, indent=1, ensure_ascii=False))
        reply = json.loads(self.tenon("run", "flow.yaml", "--json").stdout)
        assert "run" in reply, reply
        return Path(reply["run"])

    def report(self, run, *options):
        return Path(self.reply("report", run, *options)["report"])

    def crate(self, run, name="crate"):
        self.reply("export", run, name, "--ro-crate")
        return self.folder / name


def overwrite(path, text):
    """Replaces a retained file, and leaves alone the others that were links to it."""
    path.unlink()
    path.write_text(text)
