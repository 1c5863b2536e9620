#!/usr/bin/env python3
"""Puts a night through an outage for each failure: score-outages.py BINDIR DIR.

DIR is as for score-failures.py.  A night has five tasks, and from the second its provider fails
for two hours, in the words of one case or in gibberish.  All five have to land with no attempt
spent; or some be blocked, if the case truly says that the key, the credit or the model is bad.

All that a run learns of a failure is its class and its reset.  So cases share a night if they
are read as the same class, with waits of the same order; it is that of the shortest wait.
"""
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

sys.dont_write_bytecode = True
failures = import_module("score-failures")

LASTING = {"auth", "quota_exhausted", "unknown_model"}
GIBBERISH = {"id": "gibberish", "output": "Vorpal wabe 7: the borogoves outgrabe\n",
             "now": "2030-01-01T00:00:00Z", "tz": "UTC", "truth": {"class": "none"}}
# The waits, in seconds, at which a run has more choices: a reset that has passed, one that is
# met many times in the outage or a few times, a park that is long enough to be probed, and one
# that is too long to be believed.
ORDERS = (0, 900, 3600, 35 * 86400)


def wait(case, answer):
    now = failures.seconds(case.get("now") or case["captured_at"])
    return answer["resetAt"] and failures.seconds(answer["resetAt"]) - now


def reading(case, answer):
    seconds = wait(case, answer)
    return answer["failureClass"], None if seconds is None else sum(seconds > n for n in ORDERS)


def night(bindir, case):
    """How many tasks ended in each way, the attempts that were spent, and the probes."""
    request = {"exitCode": 1, **failures.request(case)}
    coder = {"wrapper": str(Path(__file__).resolve().with_name("outage")), "model": "first"}
    seats = {"coder": coder, "fixer": coder, "resolver": coder,
             "reviewer": {**coder, "model": "second"}}
    files = {"case": request, "preset": {"probe": True, "seats": seats},
             "plan": {"gate": [{"name": "test", "cmd": "true"}],
                      "tasks": [{"id": name, "prompt": "Write it.", "paths": [name]}
                                for name in "abcde"]}}
    with tempfile.TemporaryDirectory() as home:
        for name, content in files.items():
            Path(home, f"{name}.json").write_text(json.dumps(content))
        Path(home, ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        journal = Path(home, "state/journal.ndjson")
        env = {"PATH": f"{bindir}:{os.environ['PATH']}", "HOME": home, "TC_NOW": request["now"],
               "JOURNAL": journal, "OUTAGE_CASE": f"{home}/case.json", "OUTAGE_SECONDS": "7200"}
        done = subprocess.run(
            "git init -q repo && cd repo && git commit -q --allow-empty -m Start && "
            "tc-run --state ../state --preset ../preset.json ../plan.json",
            shell=True, cwd=home, env=env, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode > 1:
            sys.exit(f"{case['id']}: {done.stderr.decode()}")
        events = failures.load(journal)
    if not any(event.get("exitCode") and event.get("seat") for event in events):
        sys.exit(f"{case['id']}: no call met the outage")
    return (Counter(json.loads(line)["status"] for line in done.stdout.splitlines()),
            sum(event["type"].endswith(".attempt") and event.get("outcome") == "failed"
                for event in events),
            sum(event["type"] == "step.ended" and event["step"] == "probe" for event in events))


def main(bindir, folder):
    cases = [GIBBERISH] + [case for name in ("failures", "captures")
                           for path in Path(folder).glob(f"{name}.ndjson")
                           for case in failures.load(path) if case["truth"]["class"] != "ok"]
    groups = defaultdict(list)
    requests = [{"exitCode": 1, **failures.request(case)} for case in cases]
    for case, answer in zip(cases, failures.classify(bindir, requests)):
        groups[reading(case, answer)].append((wait(case, answer) or 0, case))
    chosen = [min(group, key=lambda pair: pair[0])[1] for group in groups.values()]
    with ThreadPoolExecutor(2) as pool:
        nights = list(pool.map(lambda case: night(Path(bindir).resolve(), case), chosen))
    wrong = 0
    for group, first, (ends, attempts, probes) in zip(groups.values(), chosen, nights):
        print(f"{first['id']} and {len(group) - 1} like it: {dict(ends)}, "
              f"{attempts} attempts, {probes} probes")
        for _, case in group:
            may_block = case["truth"]["class"] in LASTING and set(ends) <= {"green", "blocked"}
            if attempts or not (ends == {"green": 5} or may_block):
                wrong += 1
                print(f"  {case['id']}: wrong")
    print(f"outages: {len(cases) - wrong} of {len(cases)} right, in {len(nights)} nights")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
