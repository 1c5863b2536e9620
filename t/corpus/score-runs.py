#!/usr/bin/env python3
"""Score `tc-profile failures` and `attribute` on real runs: score-runs.py BINDIR DIR.

DIR/runs.ndjson has a run a line: id (VARIANT/SCENARIO), command, root, exit_code, output,
same_as, and truth, which is {failing: [{name, file}], complete}.  VARIANT/fail is the baseline
of its variant.
"""
import json
import os
import re
import subprocess
import sys
import tempfile

LEAST_EXACT = 0.97
NEW_BREAKAGE = ("fail-plus-", "known-plus-", "load-error")


def ask(program, verb, request, loki="/nonexistent"):
    done = subprocess.run([program, verb], input=json.dumps(request), stdout=subprocess.PIPE,
                          encoding="utf-8", env={"LOKI_DIR": loki}, check=False)
    if done.returncode > 1:
        sys.exit(f"score-runs: tc-profile {verb} ended with {done.returncode}")
    return json.loads(done.stdout)


def check_of(run):
    return {"name": "test", "exitCode": run["exit_code"], "output": run["output"],
            "root": run["root"]}


def fits(test, found, output):
    """The id holds the name, and the stem of the file or package where that is printed."""
    stem = re.sub(r"\.\w+$", "", os.path.basename(test["file"] or ""))
    return test["name"] in found and (stem in found or stem not in output)


def pair_off(tests, ids, output):
    if not tests:
        return not ids
    return any(fits(tests[0], found, output) and pair_off(tests[1:], ids - {found}, output)
               for found in ids)


def is_exact(run):
    ids, tests = run["answer"]["failingIds"], run["truth"]["failing"]
    return len(ids) == len(tests) and pair_off(tests, set(ids), run["output"])


def stops_early(run):
    """The labels call this complete, and tc-profile(1) does not."""
    return "cargo test" in run["command"] and "--no-fail-fast" not in run["command"]


def is_excused(program, base, run):
    """With the guard against fewer tests off, so that the ids alone decide."""
    with tempfile.TemporaryDirectory() as loki:
        ask(program, "baseline", {"repo": loki, "revision": "base", "checks": [check_of(base)],
                                  "gate": [{"name": "test", "cmd": base["command"]}]}, loki)
        answer = ask(program, "attribute", {"baseSha": "base", "allowFewerTests": True,
                                            "checks": [check_of(run)]}, loki)
    return not answer["introduced_checks"]


def with_exit_0(run):
    return {**run, "exit_code": 0}


def names_a_failure_as_passed(run):
    """Only an id that has its file can be told from a namesake's."""
    return bool(set(run["answer"]["failingIds"]) & {
        found for found in run["answer"]["passedIds"] if re.search(r"[./].*( > |::)", found)})


def report(title, runs, holds, least=1.0):
    missed = [run["id"] for run in runs if not holds(run)]
    print(f"runs: {title}: {len(runs) - len(missed)} of {len(runs)}")
    for name in missed:
        print(f"  missed {name}")
    return len(runs) - len(missed) >= least * len(runs)


def main(bindir, folder):
    program = os.path.join(bindir, "tc-profile")
    with open(os.path.join(folder, "runs.ndjson"), encoding="utf-8") as lines:
        by_id = {run["id"]: run for run in map(json.loads, lines)}
    runs = list(by_id.values())
    for run in runs:
        variant, run["scenario"] = run["id"].rsplit("/", 1)
        run["base"] = by_id.get(variant + "/fail")
        run["answer"] = ask(program, "failures", {**check_of(run), "passes": True})
    based = [run for run in runs if run["base"]]

    def same_print(run, other):
        return run["answer"]["failureFingerprint"] == other["answer"]["failureFingerprint"]

    return bool(runs) and all([
        report("exact ids in complete runs", [run for run in runs if run["truth"]["complete"]],
               is_exact, LEAST_EXACT),
        report("complete as labelled", [run for run in runs if not stops_early(run)],
               lambda run: run["answer"]["complete"] == run["truth"]["complete"], 0),
        report("new breakage blocked",
               [run for run in based if run["scenario"].startswith(NEW_BREAKAGE)],
               lambda run: not is_excused(program, run["base"], run)),
        report("old failures excused",
               [run for run in based if run["scenario"] in ("fail", "fail-repeat")
                and not stops_early(run)],
               lambda run: is_excused(program, run["base"], run), 0),
        report("look-alikes in a green run not blamed",
               [run for run in runs if run["exit_code"] == 0],
               lambda run: is_excused(program, {**run, "output": ""}, run), 0),
        report("a swallowed exit code caught", [run for run in runs if run["scenario"] == "fail"],
               lambda run: not is_excused(program, {**with_exit_0(run), "output": ""},
                                          with_exit_0(run))),
        report("no failure among the passes", runs,
               lambda run: not names_a_failure_as_passed(run)),
        report("same fingerprint for a repeat", [run for run in runs if run["same_as"] in by_id],
               lambda run: same_print(run, by_id[run["same_as"]])),
        report("another fingerprint for one more failure",
               [run for run in based if run["scenario"].startswith("fail-plus-")],
               lambda run: not same_print(run, run["base"])),
    ])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: score-runs.py BINDIR DIR")
    sys.exit(0 if main(*sys.argv[1:]) else 1)
