#!/usr/bin/env python3
"""Score `tc-manifest import` on real plans: score-plans.py BINDIR DIR.

DIR/plans.ndjson has a file a line: format, name, text, how many items are open and done, and
perhaps deps, the [task, prerequisite] pairs that it states.
"""
import json
import os
import re
import subprocess
import sys
import tempfile


def ask(program: str, verb: str, path: str) -> dict:
    done = subprocess.run([program, verb, path], capture_output=True, env={}, check=False)
    if done.returncode > 2 or done.returncode < 0:
        sys.exit(f"score-plans: tc-manifest {verb} ended with {done.returncode}")
    return json.loads(done.stdout)


def number(pattern: str, notes: str) -> int:
    found = re.search(pattern, notes)
    return int(found[1]) if found else 0


def faults(program: str, case: dict, path: str) -> list[str]:
    plan, settings = ask(program, "import", path), ask(program, "settings", path)
    notes = "\n".join(settings.get("notes") or [settings["error"]])
    if "read as" not in notes:
        return [notes]
    tasks = {task["id"]: task for task in plan.get("tasks", [])}
    # The labels count as open whatever is not done, though it may be no task to run.
    counted = (len(tasks) + number(r"(\d+) left out", notes) + number(r"epics.*: (\d+)", notes),
               number(r"(\d+) done", notes))
    stated = {(task.replace(".", "-"), first.replace(".", "-"))
              for task, first in case.get("deps", [])}
    wanted = {pair for pair in stated if tasks.keys() >= set(pair)}
    found = {(name, first) for name, task in tasks.items() for first in task.get("blockedBy", [])}
    wrong = [f"{what} dependency {task} on {first}"
             for what, pairs in (("no", wanted - found), ("an unstated", found - wanted))
             for task, first in sorted(pairs)]
    if stated and tasks and not tasks.keys() & {task for pair in stated for task in pair}:
        wrong.append("no task has an id that the dependencies name")
    if counted != (case["open"], case["done"]):
        wrong.append(f"{counted} open and done, not {case['open'], case['done']}")
    return wrong


def main() -> int:
    program = os.path.join(sys.argv[1], "tc-manifest")
    with open(os.path.join(sys.argv[2], "plans.ndjson"), encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]
    right = 0
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, os.path.basename(case["name"]))
            with open(path, "w", encoding="utf-8", newline="") as file:
                file.write(case["text"])
            wrong = faults(program, case, path)
        right += not wrong
        for fault in wrong:
            print(f"  {case['format']} {case['name']}: {fault}")
    print(f"plans: {right} of {len(cases)} have the right tasks and dependencies")
    return int(right < len(cases))


if __name__ == "__main__":
    sys.exit(main())
