#!/usr/bin/python3
"""usage: sweep.py BINDIR SHIM [STRIDE [SEED [KIND...]]]

Makes one run go wrong at each of its points in turn, or at one of every STRIDE that the seed
picks, and holds what the same command then ends with against an undisturbed run.  Prints TAP.
faults.c says what a point is.

In the run, `head` is red and joins the merge queue first.  `a`, which meets with every mishap of
an agent's, and `b` are stacked on it.  When all three are being proved the head fails, and the
other two proofs are cancelled and made again.
"""
import collections
import concurrent.futures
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

AGENT = str(pathlib.Path(__file__).resolve().with_name("agent"))
BINDIR, SHIM = (os.path.abspath(path) for path in sys.argv[1:3])
COUNTED = ("retry.attempt", "fallback.attempt", "review.verdict", "fix.rung", "park.parked")
RECOVERY_POINTS = 23
LONGEST_RUN = 300
# A red proof waits for a lock that the trial holds: one for the head alone, one for the others.
GATE = """grep -rq broken src || exit 0
[ -e src/a ] || [ -e src/b ] || {{ flock -s {0}/hold-head true; exit 1; }}
flock -s {0}/hold-behind true; exit 1"""
TASKS = [
    {"id": "head", "prompt": "Be red.", "paths": ["src/head"], "risk": "low",
     "taskClass": "verification"},
    {"id": "a", "prompt": "Meet with every mishap.", "paths": ["src/a"]},
    {"id": "b", "prompt": "Go well.", "paths": ["src/b"], "risk": "low",
     "taskClass": "verification"},
]


def of_step(events, kind, step):
    return [event for event in events if (event["type"], event.get("step")) == (kind, step)]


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
        plan = {"runId": "r", "gate": [{"name": "test", "cmd": GATE.format(self.folder)}],
                "limits": {"maxAttempts": 4}, "tasks": TASKS}
        for name, text in {"calls": "", "repo/src/start": "", "plan.json": json.dumps(plan),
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
        command = ("read -r _; exec tc-run -j 1 --proofs 3 --state ../state"
                   " --preset ../preset.json ../plan.json")

        def passed():
            return struct.unpack("ii", counter.read_bytes())[0]

        with open(self.folder / "hold-head", "w") as head, \
                open(self.folder / "hold-behind", "w") as behind, \
                subprocess.Popen(["sh", "-c", command], cwd=self.folder / "repo", env=env,
                                 text=True, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                 stderr=subprocess.PIPE, start_new_session=True) as process:
            counter.write_bytes(struct.pack("ii", 0, process.pid))
            for hold in head, behind:
                fcntl.flock(hold, fcntl.LOCK_EX)
            deadline, line = time.monotonic() + LONGEST_RUN, "\n"
            while True:
                self.let_proofs_go(head, behind, kind != "kill" and passed() >= point > 0)
                try:
                    self.said += f"--- {kind} at {point}\n" + process.communicate(line, 0.1)[1]
                    break
                except subprocess.TimeoutExpired:
                    line = None
                if time.monotonic() > deadline:
                    os.killpg(process.pid, signal.SIGKILL)
                    raise AssertionError("the run, or a process that it left, did not end")
        with open(self.folder / "state/busy") as busy:
            fcntl.flock(busy, fcntl.LOCK_EX)
        assert not self.survivors(), f"processes were left: {self.survivors()}"
        return process.returncode, passed()

    def let_proofs_go(self, head, behind, is_failing):
        """Whichever order a crash leaves the queue in, both of these come to pass."""
        events = self.events()
        proving = {event["taskId"] for event in of_step(events, "step.started", "gate")}
        if is_failing or proving >= {"a", "b"}:
            fcntl.flock(head, fcntl.LOCK_UN)
        if is_failing or of_step(events, "step.ended", "commit"):
            fcntl.flock(behind, fcntl.LOCK_UN)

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
        """All but the decisions, which are long, and a line that is still being written."""
        if not self.journal.exists():
            return []
        return [json.loads(line) for line in self.journal.read_bytes().split(b"\n")[:-1]
                if b'"type":"decision"' not in line]

    def ending(self):
        self.shell("tc-ledger verify -j ../state/journal.ndjson && git fsck --no-dangling")
        events = self.events()
        green = {(event["ontoTree"], event["movedTree"])
                 for event in of_step(events, "step.ended", "gate")
                 if event.get("outcome") == "passed"}
        trees = self.shell("git log --reverse --format=%T tc/r").split()
        assert set(zip(trees, trees[1:])) <= green, "a commit landed without its proof"
        calls = (self.folder / "calls").read_text().splitlines()
        return {
            "tree": trees[-1],
            "commits": sorted(self.shell("git log --format=%s main..tc/r").splitlines()),
            **{task["id"]: {
                "calls": [call for call in calls if call.split()[0] == task["id"]],
                "counts": [(event["type"], event.get("outcome"), event.get("failureClass"))
                           for event in events if event["type"] in COUNTED
                           and event["taskId"] == task["id"]
                           and event.get("failureClass") != "crash"],
            } for task in TASKS},
        }

    def check_ending(self, expected):
        """A call can be killed before its end while another task writes.  Then it is made again,
        or what it left spares its task a mishap.  Any other task ends exactly as expected."""
        ending = self.ending()
        unfinished = collections.Counter(event["taskId"] for event in self.events()
                                         if event.get("cutOff") and not self.has_result(event))
        for task, times in unfinished.items():
            counts = [collections.Counter(each[task]["counts"]) for each in (ending, expected)]
            if (len(ending[task]["calls"]) <= len(expected[task]["calls"]) + times
                    and counts[0] <= counts[1]):
                ending[task] = expected[task]
        assert ending == expected, f"{ending} is not {expected}"

    def has_result(self, event):
        result = self.folder / f"state/tasks/{event['taskId']}/{event['serial']}/result"
        return result.exists() and result.stat().st_size > 0


def check_queue(events):
    """The queue was three deep, its head failed twice, and nothing came of the proofs behind it."""
    queue = of_step(events, "step.started", "gate")[:3]
    ended = of_step(events, "step.ended", "gate")
    assert queue[0]["taskId"] == "head", queue
    assert [one["movedTree"] for one in queue[:2]] == [one["ontoTree"] for one in queue[1:]], queue
    red, retry = ended[:2]
    assert red["taskId"] == "head" and red["again"] and red["seq"] > queue[2]["seq"], red
    assert retry["taskId"] == "head" and retry["outcome"] == "failed", retry
    assert {one["proofId"] for one in queue[1:]}.isdisjoint(
        one["proofId"] for one in ended), "a proof was not cancelled"


def undisturbed(kind):
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(folder)
        status, points = trial.run(kind, 0)
        assert status == 0, trial.said
        ending = trial.ending()
        assert {count[0] for task in TASKS
                for count in ending[task["id"]]["counts"]} == set(COUNTED), ending
        check_queue(trial.events())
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
        trial.check_ending(expected)
    except (AssertionError, subprocess.CalledProcessError) as error:
        return f"{error}\n{trial.said}in {trial.folder}"
    shutil.rmtree(trial.folder)
    return None


def main(stride="1", seed="1", *kinds):
    trials, dice, stride = [], random.Random(int(seed)), int(stride)
    for kind in kinds or ("kill", "space", "sync"):
        points, expected = undisturbed(kind)
        print(f"# {kind}: {points} points")
        trials += [(kind, dice.randint(first, min(first + stride - 1, points)), expected)
                   for first in range(1, points + 1, stride)]
    print(f"1..{len(trials)}")
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for number, problem in enumerate(pool.map(lambda trial: disturbed(*trial), trials), 1):
            kind, point, _ = trials[number - 1]
            print(f"{'not ok' if problem else 'ok'} {number} {kind} at {point}", flush=True)
            for line in (problem or "").splitlines():
                print(f"# {line}")


if __name__ == "__main__":
    main(*sys.argv[3:])
