"""Holds records to their schemas with a validator that is not Tenon's.

The argument is a JSON file: {version: {"schema": ..., "records": {place: record}}}.
"""

import json
import sys

from jsonschema import Draft202012Validator


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        kinds = json.load(file)

    for kind in kinds.values():
        Draft202012Validator.check_schema(kind["schema"])
        validator = Draft202012Validator(kind["schema"])
        for place, record in kind["records"].items():
            for error in validator.iter_errors(record):
                print(f"{place}: {list(error.absolute_path)}: {error.message}")


main()
