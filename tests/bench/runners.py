"""The same two workloads for each runner.

Fan: N steps each copy their own small file, and one joins the copies.
Chain: each step copies the file of the one before.
"""

import json
import os

from timing import discard

JOBS = len(os.sched_getaffinity(0))
JOIN = "find {} -type f -exec cat {{}} + > all.txt"


def write_sources(folder, count):
    (folder / "src").mkdir(parents=True)
    for index in range(count):
        (folder / "src" / f"{index}.txt").write_text(f"source {index}\n")


class Runner:
    """`argv` runs the workload in a folder, and `products` are what that leaves there."""

    largest = float("inf")

    def clean(self, folder):
        discard(*[folder / name for name in self.products])


class Tenon(Runner):
    name = "Tenon"
    products = ["outputs"]

    def __init__(self, program):
        self.program = program
        self.argv = [program, "run", "flow.json"]

    @staticmethod
    def node(keys=None, **fields):
        return {"route": "tenon.command/1", "with": fields, **(keys or {})}

    @staticmethod
    def copy(source, keys=None):
        return Tenon.node(
            keys, argv=["cp", "in", "out"], files={"in": source}, outputs={"out": "out"}
        )

    @staticmethod
    def write(folder, nodes, axes=None):
        document = {"version": "tenon.workflow/1", "axes": axes or {}, "nodes": nodes}
        (folder / "flow.json").write_text(json.dumps(document, indent=1))

    def fan(self, folder, count):
        join = self.node(
            shell=JOIN.format("parts"),
            files={"parts": "${{ all(nodes.copy.outputs.out) }}"},
            outputs={"all": "all.txt"},
        )
        nodes = {"copy": self.copy("${{ axes.file }}"), "join": join}
        self.write(folder, nodes, {"file": {"glob": "src/*.txt"}})

    def chain(self, folder, count):
        nodes = {"s0": self.copy("src/0.txt")}
        for index in range(1, count):
            nodes[f"s{index}"] = self.copy(f"${{{{ nodes.s{index - 1}.outputs.out }}}}")
        self.write(folder, nodes)


class Ninja(Runner):
    name = "Ninja"
    products = ["out", "all.txt", ".ninja_log"]
    argv = ["ninja", f"-j{JOBS}"]
    rules = ["rule copy", "  command = cp $in $out", "rule join"]
    rules += ["  command = " + JOIN.format("out")]

    def write(self, folder, builds):
        (folder / "build.ninja").write_text("\n".join(self.rules + builds) + "\n")

    def fan(self, folder, count):
        builds = [f"build out/{i}.txt: copy src/{i}.txt" for i in range(count)]
        copies = " ".join(f"out/{i}.txt" for i in range(count))
        self.write(folder, builds + [f"build all.txt: join {copies}"])

    def chain(self, folder, count):
        builds = [f"build out/{i}.txt: copy out/{i - 1}.txt" for i in range(1, count)]
        self.write(folder, ["build out/0.txt: copy src/0.txt"] + builds)


class Snakemake(Runner):
    name = "Snakemake"
    products = ["out", "all.txt", ".snakemake"]
    argv = ["snakemake", "--cores", JOBS, "--scheduler", "greedy", "--quiet"]

    @staticmethod
    def rule(name, inputs, output, shell="cp {input} {output}"):
        return f"rule {name}:\n  input: {inputs}\n  output: {output!r}\n  shell: {shell!r}\n"

    def fan(self, folder, count):
        join = JOIN.format("out").replace("{}", "{{}}")
        rules = [
            self.rule("join", f"expand('out/{{i}}.txt', i=range({count}))", "all.txt", join),
            self.rule("copy", "'src/{i}.txt'", "out/{i}.txt"),
        ]
        (folder / "Snakefile").write_text("".join(rules))

    def chain(self, folder, count):
        sources = ["src/0.txt"] + [f"out/{i}.txt" for i in range(count - 1)]
        rules = [self.rule(f"s{i}", repr(sources[i]), f"out/{i}.txt") for i in range(count)]
        (folder / "Snakefile").write_text("".join(reversed(rules)))


class Cwltool(Runner):
    name = "cwltool"
    products = ["out", "cache"]
    largest = 1000

    def __init__(self, program):
        self.argv = [program, "--quiet", "--parallel", "--no-container", "--cachedir", "cache"]
        self.argv += ["--outdir", "out", "flow.cwl", "job.json"]

    @staticmethod
    def write(folder, source, job, steps, last):
        workflow = {
            "cwlVersion": "v1.2",
            "class": "Workflow",
            "requirements": {"ScatterFeatureRequirement": {}},
            "inputs": {"source": source},
            "outputs": {"result": {"type": "File", "outputSource": f"{last}/out"}},
            "steps": steps,
        }
        tool = {
            "cwlVersion": "v1.2",
            "class": "CommandLineTool",
            "outputs": {"out": {"type": "File", "outputBinding": {"glob": "out"}}},
        }
        copy = {"baseCommand": "cp", "arguments": [{"valueFrom": "out", "position": 2}]}
        copy["inputs"] = {"given": {"type": "File", "inputBinding": {"position": 1}}}
        join = {"baseCommand": "cat", "stdout": "out"}
        join["inputs"] = {"given": {"type": "File[]", "inputBinding": {"position": 1}}}

        files = {"flow.cwl": workflow, "copy.cwl": tool | copy, "join.cwl": tool | join}
        for name, content in (files | {"job.json": {"source": job}}).items():
            (folder / name).write_text(json.dumps(content))

    @staticmethod
    def step(tool, given):
        return {"run": tool, "in": {"given": given}, "out": ["out"]}

    def fan(self, folder, count):
        steps = {
            "copy": self.step("copy.cwl", "source") | {"scatter": "given"},
            "join": self.step("join.cwl", "copy/out"),
        }
        job = [{"class": "File", "path": f"src/{i}.txt"} for i in range(count)]
        self.write(folder, "File[]", job, steps, "join")

    def chain(self, folder, count):
        sources = ["source"] + [f"s{i}/out" for i in range(count - 1)]
        steps = {f"s{i}": self.step("copy.cwl", sources[i]) for i in range(count)}
        self.write(folder, "File", {"class": "File", "path": "src/0.txt"}, steps, f"s{count - 1}")


class Dvc(Runner):
    name = "DVC"
    products = ["out", "all.txt", "dvc.lock", ".dvc"]

    # It rewrites its lock file after every stage, so its time grows with the square.
    largest = 200

    def __init__(self, program):
        self.argv = [program, "repro", "--quiet"]

    def clean(self, folder):
        super().clean(folder)
        (folder / "out").mkdir()
        (folder / ".dvc").mkdir()
        (folder / ".dvc" / "config").write_text(
            "[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n"
            "site_cache_dir = site\n"
        )

    @staticmethod
    def stage(source, target):
        return {"cmd": f"cp {source} {target}", "deps": [source], "outs": [target]}

    def fan(self, folder, count):
        stages = {f"s{i}": self.stage(f"src/{i}.txt", f"out/{i}.txt") for i in range(count)}
        stages["join"] = {"cmd": JOIN.format("out"), "deps": ["out"], "outs": ["all.txt"]}
        (folder / "dvc.yaml").write_text(json.dumps({"stages": stages}))

    def chain(self, folder, count):
        sources = ["src/0.txt"] + [f"out/{i}.txt" for i in range(count - 1)]
        stages = {f"s{i}": self.stage(sources[i], f"out/{i}.txt") for i in range(count)}
        (folder / "dvc.yaml").write_text(json.dumps({"stages": stages}))
