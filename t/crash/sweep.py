#!/usr/bin/python3
"""usage: sweep.py BINDIR SHIM [STRIDE [KIND...]]

Makes one run go wrong at each of its writes in turn, or at every STRIDEth, and holds what the
same command then ends with against an undisturbed run.  Prints TAP.  See faults.c.
"""
import collections
import concurrent.futures
import fcntl
import json
import os
import pathlib
import shutil
import signal
import struct
import subprocess
import sys
import tempfile

AGENT = str(pathlib.Path(__file__).resolve().with_name("agent"))
BINDIR, SHIM = (os.path.abspath(path) for path in sys.argv[1:3])
COUNTED = ("retry.attempt", "fallback.attempt", "review.verdict", "fix.rung", "park.parked")
RECOVERY_POINTS = 23
PLAN = {
    "runId": "r",
    "gate": [{"name": "test", "cmd": "! grep -r broken src"}],
    "limits": {"maxAttempts": 4},
    "tasks": [
        {"id": "a", "prompt": "Meet with every mishap.", "paths": ["src/a"]},
        {"id": "b", "prompt": "Land while that is parked.", "paths": ["src/b"], "risk": "low",
         "taskClass": "verification"},
    ],
}


class Trial:
    """A repository of its own, in which the one command is given again and again."""

    def __init__(self, folder):
        self.folder = pathlib.Path(folder).resolve()
        self.env = {"PATH": f"{BINDIR}:/usr/bin:/bin", "HOME": str(self.folder),
                    "TMPDIR": str(self.folder), "TC_NOW": "2030-01-01T00:00:00Z",
                    "CALLS": str(self.folder / "calls")}
        self.journal = self.folder / "state/journal.ndjson"
        self.said = ""
        (self.folder / "repo/src").mkdir(parents=True)
        for name, text in {"calls": "", "repo/src/start": "", "plan.json": json.dumps(PLAN),
                           "preset.json": json.dumps(self.preset()),
                           ".gitconfig": "[user]\nname = T\nemail = t@example.com\n"}.items():
            (self.folder / name).write_text(text)
        self.shell("git init -q -b main --template= && git add . && git commit -qm start")

    def preset(self):
        def seat(model):
            return {"wrapper": AGENT, "model": model, "provider": model,
                    "writable": [self.env["CALLS"]]}
        coder = {"medium": {**seat("down"), "fallback": seat("up")}, "low": seat("other")}
        return {"seats": {"coder": coder, "reviewer": seat("reviews"), "fixer": seat("up"),
                          "resolver": seat("up")}}

    def shell(self, command):
        return subprocess.run(command, shell=True, cwd=self.folder / "repo", env=self.env,
                              check=True, capture_output=True, text=True).stdout

    def run(self, kind, point):
        """Returns the exit status and the points passed, once every process has gone."""
        counter = self.folder / "counter"
        env = {**self.env, "LD_PRELOAD": SHIM, "FAULT_COUNTER": str(counter),
               "FAULT_KIND": kind, "FAULT_AT": str(point)}
        command = "read -r _; exec tc-run --state ../state --preset ../preset.json ../plan.json"
        with subprocess.Popen(["sh", "-c", command], cwd=self.folder / "repo", env=env, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, start_new_session=True) as process:
            counter.write_bytes(struct.pack("ii", 0, process.pid))
            try:
                self.said += f"--- {kind} at {point}\n" + process.communicate("\n", 120)[1]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise AssertionError("the run, or a process that it left, did not end") from None
        with open(self.folder / "state/busy") as busy:
            fcntl.flock(busy, fcntl.LOCK_EX)
        assert not self.survivors(), f"processes were left: {self.survivors()}"
        return process.returncode, struct.unpack("ii", counter.read_bytes())[0]

    def survivors(self):
        found = []
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if f"CALLS={self.env['CALLS']}\0".encode() in (process / "environ").read_bytes():
                    found.append((process / "cmdline").read_bytes())
            except OSError:
                continue
        return found

    def events(self):
        return [json.loads(line) for line in self.journal.read_text().splitlines()]

    def ending(self):
        self.shell("tc-ledger verify -j ../state/journal.ndjson && git fsck --no-dangling")
        calls = collections.Counter((self.folder / "calls").read_text().splitlines())
        # Only b can be in a call while another task writes, and so be killed before its end.
        unfinished = [event for event in self.events() if event.get("cutOff")
                      and event["taskId"] == "b" and not self.has_result(event)]
        b_calls = sum(calls.pop(call) for call in list(calls) if call.startswith("b "))
        assert 1 <= b_calls <= 1 + len(unfinished), f"b was called {b_calls} times"
        return {
            "tree": self.shell("git rev-parse tc/r^{tree}"),
            "commits": sorted(self.shell("git log --format=%s main..tc/r").splitlines()),
            "calls": dict(calls),
            "counts": [(event["type"], event.get("outcome"), event.get("failureClass"))
                       for event in self.events() if event["type"] in COUNTED
                       and event["taskId"] == "a" and event.get("failureClass") != "crash"],
        }

    def has_result(self, event):
        result = self.folder / f"state/tasks/{event['taskId']}/{event['serial']}/result"
        return result.exists() and result.stat().st_size > 0


def undisturbed(kind):
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(folder)
        status, points = trial.run(kind, 0)
        assert status == 0, trial.said
        ending = trial.ending()
        assert {count[0] for count in ending["counts"]} == set(COUNTED), ending
        assert any(event.get("ontoHead", event.get("baseHead")) != event.get("baseHead")
                   for event in trial.events()), "no landing was stale"
        return points, ending


def disturbed(kind, point, expected):
    """Returns what went wrong, if anything did, and then keeps the folder."""
    trial = Trial(tempfile.mkdtemp(prefix=f"crash-{kind}-{point}-"))
    fatal = -signal.SIGKILL if kind == "kill" else 3
    try:
        for at in [point, 1 + point % RECOVERY_POINTS] if kind == "kill" else [point]:
            status, passed = trial.run(kind, at)
            assert status == (fatal if passed >= at else 0), f"exit {status} at {at}"
        assert trial.run(kind, 0)[0] == 0, "the same command did not finish the run"
        ending = trial.ending()
        assert ending == expected, f"{ending} is not {expected}"
    except (AssertionError, subprocess.CalledProcessError) as error:
        return f"{error}\n{trial.said}in {trial.folder}"
    shutil.rmtree(trial.folder)
    return None


def main(stride="1", *kinds):
    trials = []
    for kind in kinds or ("kill", "space", "sync"):
        points, expected = undisturbed(kind)
        print(f"# {kind}: {points} points")
        trials += [(kind, point, expected) for point in range(1, points + 1, int(stride))]
    print(f"1..{len(trials)}")
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for number, problem in enumerate(pool.map(lambda trial: disturbed(*trial), trials), 1):
            kind, point, _ = trials[number - 1]
            print(f"{'not ok' if problem else 'ok'} {number} {kind} at {point}", flush=True)
            for line in (problem or "").splitlines():
                print(f"# {line}")


if __name__ == "__main__":
    main(*sys.argv[3:])
