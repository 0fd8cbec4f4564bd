"""For each page that needs it: what its reader has beforehand, and does between its commands.

A reader starts in a checkout that holds `examples` and `build`. The page is followed to its end
when the function returns.
"""

import json

MESH = """\
version: tenon.workflow/1
nodes:
  mesh: {route: tenon.command/1, with: {shell: echo 1 > mesh, outputs: {mesh: mesh}}}
"""

FIT = """\
version: tenon.workflow/1
nodes:
  fit:
    route: tenon.command/1
    pass_env: [MODEL]
    with: {shell: cat "$MODEL" > fit, outputs: {fit: fit}}
"""

SQUARE = """\
version: tenon.workflow/1
inputs: {unit: mm}
axes: {side: [1, 2]}
nodes:
  square:
    route: tenon.command/1
    with:
      env: {SIDE: "${{ axes.side }}", UNIT: "${{ inputs.unit }}"}
      shell: echo "$SIDE $UNIT" > side
      outputs: {side: side}
"""

# The process id gives each note another time of day, with no need to wait for the clock.
BEAM = r"""
version: tenon.workflow/1
inputs: {depth: 10}
axes: {width: [20, 30, 40]}
nodes:
  beam:
    route: tenon.command/1
    with:
      env: {W: "${{ axes.width }}", D: "${{ inputs.depth }}"}
      shell: |
        printf 'checked at %02d:%02d:%02d\n' $(($$ / 3600 % 24)) $(($$ / 60 % 60)) $(($$ % 60)) >n
        echo "{\"area\": $((W * D + 5))}" > values.json
      outputs: {note: n}
      values: values.json
"""


def run(reader, document, options=""):
    reader.save("study.yaml", document)
    return json.loads(reader.type(f"tenon run study.yaml --json {options}"))


def after_a_run(reader):
    run(reader, MESH)


def tutorial(reader):
    study = reader.read_up_to("yaml")
    reader.save("study.yaml", study)

    fault = reader.read_up_to("text")
    reader.assertIn("(3 succeeded; ", reader.outputs[-1])
    reader.save("study.yaml", study.replace("netlist:", "netlst:"))
    reader.compare(fault, reader.type("tenon run study.yaml", status=2))
    reader.save("study.yaml", study.replace(" r:", " res:"))
    reader.assertIn("'res'", reader.type("tenon run study.yaml", status=2))
    reader.save("study.yaml", study)

    further_nodes = reader.read_up_to("yaml")
    again, plan, _, rerun, why = reader.outputs[-5:]
    reader.assertIn("up to date", again)
    reader.assertIn("parameters.c", plan)
    reader.assertIn("(3 succeeded; ", rerun)
    reader.assertIn("lowpass.inc", why)

    study = study.replace("4700]", "4700, 6800]")
    reader.assertEqual(run(reader, study)["counts"]["succeeded"], 1)

    reader.save("study.yaml", study + further_nodes)
    reader.read_up_to("sh")
    reader.assertIn("(5 succeeded, 4 cached; ", reader.outputs[-2])
    reader.assertIn("/plot.svg", reader.outputs[-1])


def commands(reader):
    reader.save("flow.yaml", "version: tenon.command/1\nargv: [sort]\nstdni: data.txt\n")
    reader.compare(reader.read_up_to("text"), reader.type("tenon run flow.yaml", status=2))

    [shown] = json.loads(reader.read_up_to("json"))["faults"]
    [fault] = json.loads(reader.type("! tenon run flow.yaml --json"))["faults"]
    reader.assertLessEqual(shown.keys(), fault.keys())

    run(reader, SQUARE)
    reply = run(reader, SQUARE, "--set unit=cm")
    shown = json.loads(reader.read_up_to("json"))
    reader.assertEqual(shown.keys(), reply.keys())
    reader.assertEqual(shown["counts"].keys(), reply["counts"].keys())


def caching(reader):
    reader.type("mkdir ~/lib; export MODEL=~/lib/model.py")
    for model in ("first", "second"):
        reader.save("$MODEL", model)
        run(reader, FIT)


def comparing(reader):
    reader.run_id = run(reader, BEAM)["run"].rpartition("run-")[2]
    run(reader, BEAM.replace("40]", "40, 50]"), "--set depth=12")

    # A replay that finds other bytes exits with 1.
    reader.type('tenon() { command tenon "$@" || [ "$1 $?" = "replay 1" ]; }')


def install(reader):
    # The list of installed files must be this reader's own, since the page removes what it names.
    reader.type(r"""sed -i '/^file(WRITE/s|".*/|"build/|' build/cmake_install.cmake""")
    reader.type("""grep -q '^file(WRITE "build/' build/cmake_install.cmake""")


def report(reader):
    run(reader, MESH)
    reader.type("""xdg-open() { grep -q '<!DOCTYPE html>' "$1"; }""")


SETTINGS = {
    "docs/caching.md": caching,
    "docs/commands.md": commands,
    "docs/comparing.md": comparing,
    "docs/install.md": install,
    "docs/records.md": after_a_run,
    "docs/report.md": report,
    "docs/ro-crate.md": after_a_run,
    "docs/run-layout.md": after_a_run,
    "docs/tutorial.md": tutorial,
}
