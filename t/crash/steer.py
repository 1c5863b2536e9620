#!/usr/bin/python3
"""usage: steer.py BINDIR SHIM [STRIDE [SEED]]

Makes skip, reject and rebase go wrong at each of their points in turn, or at one of every STRIDE
that the seed picks.  Then the run's command is given, and the run has to end either as if the
command had been given whole, or as if it had not; the journal says which.  Every other trial gives
the command a second time first.  Prints TAP.  faults.c says what a point is.

In the run, `a` and `b` have landed, `c` has stopped, and a person has committed on the branch.
"""
import concurrent.futures
import contextlib
import fcntl
import json
import os
import pathlib
import random
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time

BINDIR, SHIM = (os.path.abspath(path) for path in sys.argv[1:3])
LONGEST_RUN = 300
RUN = "tc-run --state ../state --preset ../preset.json ../plan.json"
COMMANDS = {
    "skip": ("skip r c", "task.skipped"),
    "reject": ("reject r a -m Again.", "run.rewound"),
    "rebase": ("rebase", "run.rewound"),
}
AGENT = """#!/bin/sh
echo "$TC_TASK $TC_SEAT" >>"$CALLS"
case $TC_TASK:$TC_SEAT in
*:reviewer) echo '{"verdict":"PASS","findings":[]}' ;;
c:*) exit 78 ;;
*) echo line >>"src/$TC_TASK" ;;
esac
"""


class Trial:
    """A repository of its own.  As a run's folder holds its path, a night is restored in place."""

    def __init__(self, folder):
        self.saved, self.folder = folder / "saved", folder / "live"
        self.env = {"PATH": f"{BINDIR}:/usr/bin:/bin", "HOME": str(self.folder),
                    "TMPDIR": str(self.folder), "TC_NOW": "2030-01-01T00:00:00Z",
                    "CALLS": str(self.folder / "calls")}
        self.said = ""
        (self.folder / "repo/src").mkdir(parents=True)
        seat = {"wrapper": str(self.folder / "agent"), "writable": [self.env["CALLS"]]}
        preset = {"seats": {name: {**seat, "model": name}
                            for name in ("coder", "reviewer", "fixer", "resolver")}}
        plan = {"runId": "r", "gate": [{"name": "test", "cmd": "true"}],
                "tasks": [{"id": id, "prompt": id, "paths": [f"src/{id}"]} for id in "abc"]}
        for name, text in {"calls": "", "repo/src/start": "", "agent": AGENT,
                           "plan.json": json.dumps(plan), "preset.json": json.dumps(preset),
                           ".gitconfig": "[user]\nname = T\nemail = t@example.com\n"}.items():
            (self.folder / name).write_text(text)
        self.shell(f"""chmod +x ../agent && git init -q -b main --template= && git add . &&
            git commit -qm start && {{ {RUN}; test $? = 1; }} &&
            git switch -q tc/r && touch note && git add . && git commit -qm note &&
            git switch -q main && touch more && git add . && git commit -qm more &&
            cp -a {self.folder} {self.saved}""")
        self.old_tip = self.shell("git rev-parse tc/r").strip()

    def restore(self):
        shutil.rmtree(self.folder)
        subprocess.run(["cp", "-a", self.saved, self.folder], check=True)
        self.said = ""

    def shell(self, command, statuses=(0,)):
        done = subprocess.run(command, shell=True, cwd=self.folder / "repo", env=self.env,
                              capture_output=True, text=True, timeout=LONGEST_RUN)
        self.said += f"--- {command}\n{done.stderr}"
        assert done.returncode in statuses, f"exit {done.returncode}"
        return done.stdout

    def disturb(self, command, kind, point):
        """Returns the status and the points passed.  A command's children are on no tether, and
        the one that the shim holds at its point is killed with the group, as by a power cut."""
        counter = self.folder / "counter"
        env = {**self.env, "LD_PRELOAD": SHIM, "FAULT_COUNTER": str(counter),
               "FAULT_KIND": kind, "FAULT_AT": str(point)}
        with subprocess.Popen(["sh", "-c", f"read -r _; exec tc-run --state ../state {command}"],
                              cwd=self.folder / "repo", env=env, stdin=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, start_new_session=True) as process:
            counter.write_bytes(struct.pack("ii", 0, process.pid))
            process.stdin.close()
            deadline = time.monotonic() + LONGEST_RUN
            # It is left unreaped for now, so that the number of its group stays its own.
            while (not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG)
                   and time.monotonic() < deadline):
                time.sleep(0.01)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        with open(self.folder / "state/lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
        return process.returncode, struct.unpack("ii", counter.read_bytes())[0]

    def count(self, kind):
        lines = (self.folder / "state/journal.ndjson").read_text().split("\n")[:-1]
        return sum(json.loads(line)["type"] == kind for line in lines)

    def ending(self):
        self.shell("git reflog expire --expire=all --all && git prune")
        results = [json.loads(line) for line in self.shell(RUN, (0, 1)).splitlines()]
        self.shell("tc-ledger verify -j ../state/journal.ndjson && git fsck --no-dangling")
        assert self.shell(f"git for-each-ref --contains {self.old_tip}"), "the old tip is lost"
        return {"statuses": [(result["taskId"], result["status"]) for result in results],
                "commits": self.shell("git log --format='%s %T' tc/r"),
                "calls": sorted((self.folder / "calls").read_text().splitlines())}


def try_point(trial, name, kind, point, endings):
    command, event = COMMANDS[name]
    trial.restore()
    status, passed = trial.disturb(command, kind, point)
    assert passed >= point, "the point never came"
    assert status == (-signal.SIGKILL if kind == "kill" else 3), f"exit {status}"
    if point % 2:
        trial.shell(f"tc-run --state ../state {command}", (0, 1))
        assert trial.count(event) == 1, "given again, it did not happen exactly once"
    expected = endings[trial.count(event)]
    ending = trial.ending()
    assert ending == expected, f"{ending} is not {expected}"


def sweep(name, stride, seed):
    """Returns (title, problem) for each trial of that command."""
    dice, results = random.Random(seed), []
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(pathlib.Path(folder).resolve())
        endings = [trial.ending()]
        trial.restore()
        trial.shell(f"tc-run --state ../state {COMMANDS[name][0]}")
        endings.append(trial.ending())
        assert endings[0] != endings[1], f"{name} changes nothing"
        for kind in "kill", "space", "sync":
            trial.restore()
            points = trial.disturb(COMMANDS[name][0], kind, 0)[1]
            assert points, f"{name} has no point of the kind {kind}"
            for first in range(1, points + 1, stride):
                point, problem = dice.randint(first, min(first + stride - 1, points)), ""
                try:
                    try_point(trial, name, kind, point, endings)
                except AssertionError as error:
                    problem = f"{error}\n{trial.said}"
                results.append((f"{name}: {kind} at {point} of {points}", problem))
    return results


def main(stride="1", seed="1"):
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        results = sum(pool.map(lambda name: sweep(name, int(stride), int(seed)), COMMANDS), [])
    print(f"1..{len(results)}")
    for number, (title, problem) in enumerate(results, 1):
        print(f"{'not ok' if problem else 'ok'} {number} {title}")
        for line in problem.splitlines():
            print(f"# {line}")


if __name__ == "__main__":
    main(*sys.argv[3:])
