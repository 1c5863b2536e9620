#!/usr/bin/env python3
"""Scores tc-recover classify: score-failures.py BINDIR DIR.

DIR holds failures.ndjson, and may hold captures.ndjson.  Every capture has to be right in
class, reset, cost and message, and 97% of the failures in class and reset, apart from those
whose id ends in -judged.  No case at all may raise a false alarm or be given a wrong time.
"""
import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

ALARMS = {"auth", "unknown_model", "bad_request", "context_overflow", "quota_exhausted",
          "rate_limited"}


def load(path):
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def request(case):
    names = {"output": "output", "stdout": "stdout", "stderr": "stderr", "exit_code": "exitCode",
             "cli": "cli", "now": "now", "captured_at": "now", "tz": "tz"}
    return {names[key]: value for key, value in case.items() if key in names}


def classify(bindir, requests):
    done = subprocess.run([Path(bindir, "tc-recover"), "classify"], check=True, env={},
                          input="".join(json.dumps(each) + "\n" for each in requests).encode(),
                          stdout=subprocess.PIPE)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(answers) == len(requests)
    return answers


def near(got, wanted, slack):
    return got == wanted if None in (got, wanted) else abs(got - wanted) <= slack


def seconds(iso):
    return iso and datetime.fromisoformat(iso.replace("Z", "+00:00")).timestamp()


def mistakes(truth, answer, slack):
    wanted = "none" if truth["class"] == "ok" else truth["class"]
    if answer["failureClass"] != wanted:
        yield "false alarm" if wanted == "none" and answer["failureClass"] in ALARMS else "class"
    if not near(seconds(answer["resetAt"]), seconds(truth.get("reset_at")), slack):
        yield "wrong time" if answer["resetAt"] else "no time"
    if "cost_usd" in truth and not near(answer["costUsd"], truth["cost_usd"], 1e-9):
        yield "cost"
    if "final_message" in truth and answer["message"] != truth["final_message"]:
        yield "message"


def score(bindir, title, cases, share, slack=0, without=None):
    requests = [{k: v for k, v in request(case).items() if k != without} for case in cases]
    right, harmful = 0, 0
    for case, answer in zip(cases, classify(bindir, requests)):
        found = list(mistakes(case["truth"], answer, slack))
        right += not found
        harmful += "false alarm" in found or "wrong time" in found
        if found:
            print(f"  {case['id']}: {', '.join(found)}: {json.dumps(answer)[:200]}")
    print(f"{title}: {right} of {len(cases)} right, {harmful} false alarms or wrong times")
    return right >= share * len(cases) and not harmful


def main(bindir, folder):
    failures = load(Path(folder, "failures.ndjson"))
    judged = [case for case in failures if case["id"].endswith("-judged")]
    plain = [case for case in failures if case not in judged]
    passed = [bool(plain), score(bindir, "failures", plain, 0.97),
              score(bindir, "failures, not told the CLI", plain, 0.97, without="cli"),
              score(bindir, "failures, judged", judged, 0)]
    if Path(folder, "captures.ndjson").exists():
        passed.append(score(bindir, "captures", load(Path(folder, "captures.ndjson")), 1, slack=5))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
