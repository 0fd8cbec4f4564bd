"""Prints, as JSON, what the rocrate package finds in the crate that is named."""

import hashlib
import json
import sys
from pathlib import Path

from rocrate.rocrate import ROCrate

crate = ROCrate(sys.argv[1])
[engine] = crate.get_by_type("OrganizeAction")
workflow = engine["result"]["instrument"]
files = crate.get_by_type("File")

print(json.dumps({
    "entities": len(list(crate.get_entities())),
    "workflow": [type(crate.mainEntity).__name__, workflow.id],
    "cases": {step["instrument"]["name"]: len(step["object"]) for step in engine["object"]},
    "digests": sorted(hashlib.sha256(Path(file.source).read_bytes()).hexdigest() for file in files),
}))
