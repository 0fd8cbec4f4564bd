"""Measures Tenon, with every default, beside its peers. `./dev bench` runs it."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import applications
import costs
import evidence_commands
import peers
import report_page
import slurm
from runners import Cwltool, Dvc, Ninja, Snakemake, Tenon

PEERS = ["ninja", "snakemake", "cwltool", "dvc"]
SECTIONS = {
    **costs.SECTIONS,
    **evidence_commands.SECTIONS,
    **report_page.SECTIONS,
    "applications": applications.compare,
    "slurm": slurm.compare,
}


def conda_program(build, name):
    """Installs it from conda-forge, in the build folder. None without micromamba."""
    prefix = build / "peers" / name
    if not (prefix / "bin" / name).exists():
        if not shutil.which("micromamba"):
            print(f"{name} is left out: it needs micromamba")
            return None
        install = ["micromamba", "create", "--quiet", "-y", "-p", prefix, "-c", "conda-forge", name]
        subprocess.run(install, check=True)
    return prefix / "bin" / name


def chosen_peers(build, names):
    runners = [runner for runner in (Ninja(), Snakemake()) if runner.name.lower() in names]
    for name, runner in (("cwltool", Cwltool), ("dvc", Dvc)):
        if name in names and (program := conda_program(build, name)):
            runners.append(runner(program))
    return runners


def main():
    sections = ["peers", *SECTIONS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--keep", action="store_true", help="keep the runs, in the build folder")
    arguments = parser.parse_args()

    build = Path(os.environ.get("TENON_BUILD_DIR", "build")).resolve()
    tenon = Tenon(build / "bin" / "tenon")

    # Not in /tmp, which may be memory.
    top = Path(tempfile.mkdtemp(prefix="bench-", dir=build))
    tempfile.tempdir = str(top)

    for section in arguments.only:
        scratch = top / section
        scratch.mkdir()
        if section == "peers":
            peers.compare(tenon, chosen_peers(build, arguments.peers), scratch)
        else:
            SECTIONS[section](tenon, scratch)

    if not arguments.keep:
        shutil.rmtree(top)


if __name__ == "__main__":
    main()
