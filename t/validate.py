#!/usr/bin/python3
"""usage: validate.py JOURNAL...  Checks every event against the schema, and the hash chain."""
import hashlib
import json
import pathlib
import sys

import jsonschema

SCHEMA = pathlib.Path(__file__).parent.parent / "man/schema/events.schema.json"


def main(paths: list[str]) -> None:
    schema = json.loads(SCHEMA.read_text())
    validator = jsonschema.Draft202012Validator(schema)
    for path in paths:
        previous = b"0" * 64
        for number, line in enumerate(pathlib.Path(path).read_bytes().split(b"\n")[:-1], 1):
            event = json.loads(line)
            for error in validator.iter_errors(event):
                sys.exit(f"{path}:{number}: {error.json_path}: {error.message}")
            digest = hashlib.sha256(previous + line[:line.rindex(b',"sum":"')]).hexdigest()
            if (event["seq"], event["sum"]) != (number, digest):
                sys.exit(f"{path}:{number}: the chain is broken")
            previous = digest.encode()


if __name__ == "__main__":
    main(sys.argv[1:])
