"""Short cases on the two-node Slurm of the tests, submitted by Tenon and by Snakemake."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from runners import Snakemake, write_sources
from timing import duration, measure, print_heading, print_row

CASES = 200
CLUSTER_SCRIPT = Path(__file__).resolve().parents[1] / "apps_slurm" / "cluster.sh"


@contextmanager
def cluster():
    """Gives the words that run a command on a new cluster of four slots."""
    # The path of a socket in it must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        script = subprocess.Popen(["bash", CLUSTER_SCRIPT, folder])
        try:
            while not Path(folder, "ready").exists():
                if script.poll() is not None:
                    sys.exit("the Slurm cluster did not start")
                time.sleep(0.1)
            network = f"--net=/proc/{script.pid}/ns/net"
            yield ["nsenter", network, "env", f"SLURM_CONF={folder}/slurm.conf"]
        finally:
            script.kill()
            script.wait()


def report(name, runner, options, folder):
    """Each runner gets a cluster of its own, whose queue then tells how many jobs it started."""
    write_sources(folder, CASES)
    runner.fan(folder, CASES)

    with cluster() as on_cluster:
        seconds = measure([*on_cluster, *runner.argv, *options], folder).seconds
        ended = [*on_cluster, "squeue", "--noheader", "--array", "--states=completed,completing"]
        jobs = subprocess.run(ended, check=True, capture_output=True).stdout.count(b"\n")
    print_row(name, duration(seconds), str(jobs))


def compare(tenon, scratch):
    if os.geteuid() != 0 or not shutil.which("slurmctld"):
        print("Slurm is left out: it needs root, slurmctld, slurmd, slurm-client and munge")
        return

    print_heading(f"{CASES} copies and a join, on four Slurm slots", "Time", "Jobs")
    report("Tenon", tenon, ["--executor", "slurm"], scratch / "tenon")

    # Snakemake gets the whole queue, and is let off the limits that it sets itself by default.
    submit = ["--cluster", "sbatch --parsable --output=/dev/null", "--jobs", CASES]
    unthrottled = ["--max-jobs-per-second", 1000, "--max-status-checks-per-second", 1000]
    report("Snakemake", Snakemake(), submit + unthrottled, scratch / "snakemake")
