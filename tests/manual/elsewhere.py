"""What pages_test.py leaves to others. It runs every command that is not listed here."""

from fnmatch import fnmatchcase

# Pages whose commands another test takes from the page, since it has their costly setting.
PAGES = {
    "README.md": "tests/apps_chain/chain_test.cpp",
    "docs/sharing.md": "tests/apps_chain/chain_test.cpp",
    "docs/abi.md": "tests/apps_shipping/moved_prefix_test.cpp",
    "docs/embedding.md": "tests/apps_shipping/moved_prefix_test.cpp",
    "docs/plugins.md": "tests/apps_shipping/moved_prefix_test.cpp",
}

# Commands that are never run from a page, and what runs their like.
COMMANDS = {
    "*./dev *": ".ci/run",
    "sudo apt install g++ *": "dev",
    "micromamba create * cantera": "dev",
    "cmake -S . -B build -DTENON_BUILD_TESTS=OFF *": "dev",
    "cmake --build build --parallel": "dev",
    "*bench_store_read*": "tests/bench/store_read.py",
    "cpack *": "tests/apps_shipping/debian_package_test.cpp",
    "sudo apt install ./build/tenon_*.deb": "tests/apps_shipping/debian_package_test.cpp",
    "fpath+=*": "tests/shipping/reference_test.cpp",
    "tenon run examples/routes/*/example.yaml": "tests/evidence/every_route_test.cpp",
    "tenon run *study.yaml --executor slurm*": "tests/apps_slurm/studies_test.cpp",
    "tenon * examples/cluster/outputs/run.tmp-<id>*": "tests/apps_slurm/control_test.cpp",
    "module load *": None,  # A cluster's own command.
}


def is_listed(command):
    return any(fnmatchcase(command.text, pattern) for pattern in COMMANDS)
