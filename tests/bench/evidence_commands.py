"""The commands that verify a run and then use it, on 10,000 cases."""

from costs import make_fan
from timing import discard, duration, measure, median_seconds, print_heading, print_row

CASES = 10_000
RUN = "outputs/latest"
PRODUCTS = ["report.html", "share", "copy", "copy.zip"]

CALLS = [
    ["verify", RUN],
    ["report", RUN, "-o", "report.html"],
    ["diff", "earlier", RUN],
    ["promote", RUN, "join", "all", "share/all.txt"],
    ["promote", RUN, "copy", "out", "share/{file.stem}.txt"],
    ["sign", RUN, "--key", "key.pem"],
    ["export", RUN, "copy"],
    ["export", RUN, "copy", "--ro-crate"],
    ["export", RUN, "copy.zip"],
    ["replay", RUN],
]


def undo_additions(run):
    """Takes back what `promote` and `sign` add, so that each call does all of its work."""
    discard(run / "signatures.intoto.jsonl", *(run / "promotions").iterdir())
    discard(run / "manifest.json")
    (run / "manifest.json").write_bytes((run / "manifest.finalized.json").read_bytes())


def evidence_commands(tenon, scratch):
    make_fan(tenon, scratch, CASES)
    measure(["openssl", "genpkey", "-algorithm", "ed25519", "-out", "key.pem"], scratch)

    # Without the cache, so that the second call makes a run of its own.
    measure([*tenon.argv, "--cache", "off"], scratch)
    (scratch / "earlier").symlink_to((scratch / RUN).resolve())
    measure([*tenon.argv, "--cache", "off"], scratch)

    def start_afresh():
        discard(*[scratch / name for name in PRODUCTS])
        undo_additions(scratch / RUN)

    print_heading("Command", f"{CASES:,} cases")
    for call in CALLS:
        seconds = median_seconds([tenon.program, *call], scratch, start_afresh, 5, 10)
        print_row(f"`{' '.join(call)}`", duration(seconds))


SECTIONS = {"evidence-commands": evidence_commands}
