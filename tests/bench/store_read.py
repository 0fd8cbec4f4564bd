"""Times a verified read of a schema reference, written with json and hashlib.

Usage: store_read.py REFERENCE REPEATS. Prints the median CPU time of one read, in milliseconds.
"""

import hashlib
import json
import statistics
import sys
import time
from pathlib import Path

MAPS = {
    *("properties", "patternProperties", "dependentSchemas", "dependencies"),
    *("$defs", "definitions"),
}
APPLICATORS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
}
REFERENCES = {"$ref", "$dynamicRef", "$recursiveRef"}


def require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(what)


def require_standalone(schema: object) -> None:
    if isinstance(schema, list):
        for item in schema:
            require_standalone(item)
    elif isinstance(schema, dict):
        for keyword, value in schema.items():
            if keyword in APPLICATORS:
                require_standalone(value)
            elif keyword in MAPS:
                require_standalone(list(value.values()))
            elif keyword in REFERENCES:
                require(value.startswith("#"), "standalone")


def read(path: Path) -> bytes:
    reference = json.loads(path.read_bytes())
    stored = path.parent / reference["root"] / reference["schema"]
    require(not any(step.is_symlink() for step in (path, stored, stored.parent)), "no link")

    payload = stored.read_bytes()
    require(len(payload) == reference["bytes"], "size")
    require(hashlib.sha256(payload).hexdigest() == reference["sha256"], "digest")

    # Bytes that equal their own canonical form hold no duplicate key.
    schema = json.loads(payload)
    text = json.dumps(
        schema, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )
    require((text + "\n").encode() == payload, "canonical")
    require_standalone(schema)
    require(schema["properties"]["version"]["const"] == reference["documentVersion"], "version")
    return payload


def timed_read(path: Path) -> float:
    start = time.process_time()
    read(path)
    return (time.process_time() - start) * 1000


if __name__ == "__main__":
    print(statistics.median(timed_read(Path(sys.argv[1])) for _ in range(int(sys.argv[2]))))
