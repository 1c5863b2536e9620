#!/usr/bin/python3 -B
"""usage: bench.py BINDIR [NAME...]

The names are calls, ledger, plan, import, run, night-24, night-6, night-red, growth-edit and
growth-add; night and growth stand for all that begin so.  SEEDS lists the nights to draw.

Prints each speed as a ratio, most of them of two median wall times.  The two commands take
turns, so that a busy machine slows both.  It exits 0 even if a target is missed: no test rests
on a time.
"""
import ctypes
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

import night

HERE = pathlib.Path(__file__).resolve().parent
SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "1 2 3").split()]
PR_SET_CHILD_SUBREAPER = 36
TRUE = ["/bin/true"]
LIST_ITEMS = {
    "boxes": "- [ ] Mend part {n} of the reader\n  - [ ] and its test\n",
    "headings": "### Task {n}: Mend a part\n\nFiles:\n- `src/{n}.c`\n\n",
    "beads": '{{"id":"b-{n}","title":"Mend a part","status":"open"}}\n',
}
PARSE_AND_COUNT = """
let attempts = 0;
for (const line of require("fs").readFileSync("long", "utf8").split("\\n")) {
    const event = line && JSON.parse(line);
    if (event.taskId === "t7" && event.failureFingerprint === "f7" && event.outcome === "failed")
        attempts++;
}
process.exitCode = attempts === 1 ? 0 : 1;
"""


def seconds(argv: list[str]) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, fd, "/dev/null", os.O_RDWR, 0) for fd in (0, 1, 2)]
    program = subprocess.check_output(["sh", "-c", 'command -v "$0"', argv[0]]).strip()
    env = dict(os.environb)
    start = time.perf_counter()
    status = os.waitpid(os.posix_spawn(program, argv, env, file_actions=quiet), 0)[1]
    elapsed = time.perf_counter() - start
    if status:
        sys.exit(f"bench: {' '.join(argv)} failed")
    return elapsed


def medians(rounds: int, *commands: list[str]) -> list[float]:
    times = [[seconds(argv) for argv in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def report(work: str, ours: float, theirs: float, target: float) -> None:
    verdict = "ok" if ours / theirs <= target else "MISSED"
    print(f"{work:<46}{ours * 1000:11.2f}{theirs * 1000:11.2f}{ours / theirs:7.2f}{target:7g}"
          f"  {verdict}", flush=True)


def report_figure(what: str, figure: float, target: float) -> None:
    verdict = "ok" if figure <= target else "MISSED"
    print(f"  {what:<66}{figure:7.2f}{target:7g}  {verdict}", flush=True)


def write(name: str, value: object) -> None:
    pathlib.Path(name).write_text(json.dumps(value))


def manifest_request(streams: int) -> dict:
    return {"baseSha": "b", "integrationOwner": "o", "streams": [
        {"name": f"s{n}", "paths": [f"src/{n % (streams // 4)}/x", f"test/{n}"],
         "acceptance": "Works.", "blockedBy": [f"s{n - 7}"] if n % 10 == 9 else []}
        for n in range(streams)]}


def bench_calls() -> None:
    write("small.json", manifest_request(8))
    write("result.json", {"name": "s1", "baseSha": "b", "changedPaths": ["test/1"],
                          "acceptanceMet": True})
    seconds(["tc-manifest", "plan", "--on", "small.json"])
    log = "".join(f"test/api_{n}.py::test_rate_limit_{n} PASSED\n" if n % 9 else
                  f"E   AssertionError: expected 429, got 401 invalid api key ({n})\n"
                  for n in range(2000))
    pathlib.Path("test.log").write_text(log[:65536])
    for work, argv, target in (
        ("tc-route", ["tc-route", "--on", "taskClass=review"], 2),
        ("tc-seat", ["tc-seat", "--preset", "claude-codex", "seatName=coder"], 2),
        ("tc-manifest validate", ["tc-manifest", "validate", "--on", "result.json"], 2),
        ("tc-recover classify, 64 KiB", ["tc-recover", "classify", "outputFile=test.log"], 5),
    ):
        report(f"{work} / true", *medians(300, argv, TRUE), target)


def write_journal(name: str, events: int) -> None:
    batches = (json.dumps({"events": [
        {"type": "retry.attempt", "runId": "r", "taskId": f"t{n % 500}", "phase": "code",
         "binding": {"wrapper": "wrappers/claude.sh", "model": "sonnet", "provider": "claude"},
         "baseHead": "b" * 40, "taskHead": f"{n:040x}", "failureClass": "crash",
         "failureFingerprint": f"f{n}", "outcome": "failed"}
        for n in range(first, min(first + 1000, events))]}) for first in range(0, events, 1000))
    subprocess.run(["tc-ledger", "append", "-j", name], input="\n".join(batches), text=True,
                   stdout=subprocess.DEVNULL, check=True)


def bench_ledger() -> None:
    write_journal("long", 200_000)
    write_journal("short", 10)
    ask = ["tc-ledger", "disposition", "-j", "long", "runId=r", "taskId=t7", "failureClass=crash",
           "failureFingerprint=f7", f"baseHead={'b' * 40}", f"taskHead={7:040x}"]
    report("tc-ledger disposition, 200,000 events / Node",
           *medians(7, ask, ["node", "-e", PARSE_AND_COUNT]), 0.2)
    measured = subprocess.run(["time", "-f", "%M", *ask], capture_output=True, check=True)
    assert json.loads(measured.stdout)["attempts"] == 1
    report_figure("its peak memory in MiB", int(measured.stderr) / 1024, 8)
    appends = (["tc-ledger", "append", "-j", name, "type=run.started", "runId=r"]
               for name in ("long", "short"))
    report("tc-ledger append, that journal / a short one", *medians(200, *appends), 1.5)


def bench_plan() -> None:
    write("10000.json", manifest_request(10_000))
    write("1000.json", manifest_request(1000))
    plans = (["tc-manifest", "plan", "--on", name] for name in ("10000.json", "1000.json"))
    report("tc-manifest plan, 10,000 / 1,000 streams", *medians(15, *plans), 12)


def bench_import() -> None:
    for kind, item in LIST_ITEMS.items():
        for count in (10_000, 1000):
            pathlib.Path(f"{count}.txt").write_text("".join(item.format(n=n) for n in range(count)))
        plans = (["tc-manifest", "import", name] for name in ("10000.txt", "1000.txt"))
        report(f"tc-manifest import, 10,000 / 1,000 {kind}", *medians(15, *plans), 12)


def in_new_repository(*argv: str, files: int = 0) -> list[str]:
    """The command, to be run in a repository where so many tasks have their file already."""
    folder = pathlib.Path(tempfile.mkdtemp(dir="."), "repo")
    (folder / "src").mkdir(parents=True)
    for name in ["start", *(f"t{n}" for n in range(files))]:
        (folder / "src" / name).touch()
    subprocess.run("git init -q -b main && git add . && git commit -qm start", shell=True,
                   cwd=folder, check=True)
    return ["env", "-C", str(folder), *argv]


def new_run(agent: str, plan: dict, *options: str, files: int = 0) -> list[str]:
    write("r.json", plan)
    write("preset.json", {"seats": {seat: {"wrapper": str(HERE / agent), "model": seat}
                                    for seat in ("coder", "reviewer", "fixer", "resolver")}})
    return in_new_repository("tc-run", "--state", "../state", "--preset", "../../preset.json",
                             *options, "../../r.json", files=files)


def plan_entry(name: str, **more: object) -> dict:
    return {"id": name, "prompt": "Write it.", "paths": [f"src/{name}"], **more}


def instant_run(tasks: int, files: int = 0) -> list[str]:
    return new_run("agent", {"gate": [{"name": "test", "cmd": "true"}],
                             "tasks": [plan_entry(f"t{n}") for n in range(tasks)]}, files=files)


def bench_run() -> None:
    bare_loop = (str(HERE / "bare-loop"), str(HERE / "agent"), "20")
    times = [(seconds(instant_run(20)), seconds(in_new_repository(*bare_loop))) for _ in range(3)]
    twenty, bare = (statistics.median(column) for column in zip(*times))
    report("tc-run / a bare loop, for each of 20 tasks", twenty / 20, bare / 20, 8)


def time_night(work: str, tasks: list[night.Task], slots: int, target: float) -> tuple[int, int]:
    """Reports it against the ideal, and returns how often the gate and setup ran."""
    sleeps, log = (pathlib.Path(tempfile.mkdtemp(dir=".")).resolve() for _ in range(2))
    os.environ["SLEEPS"] = str(sleeps)
    for task in tasks:
        (sleeps / f"{task.id}.reviewer").write_text(f"{night.REVIEW}\n")
        texts = ["broken", "mended"] if len(task.calls) > 1 else ["written"]
        for seat, call, text in zip(("coder", "fixer"), task.calls, texts):
            (sleeps / f"{task.id}.{seat}").write_text(f"{call} {text}\n")
    elapsed = seconds(new_run("sleeper", {
        "setup": f"echo >>{log}/setups; sleep {night.SETUP}", "writable": [str(log)],
        "gate": [{"name": "test",
                  "cmd": f"echo >>{log}/gates; sleep {night.GATE}; ! grep -r broken src"}],
        "tasks": [plan_entry(task.id, blockedBy=task.blocked_by) for task in tasks],
    }, "-j", str(slots)))
    report(work, elapsed, night.ideal(tasks, slots), target)
    return (log / "gates").stat().st_size, (log / "setups").stat().st_size


def bench_night_24() -> None:
    for seed in SEEDS:
        gates, setups = time_night(f"24 tasks at -j 8 / the ideal, seed {seed}",
                                   night.draw(24, seed), 8, 1.3)
        report_figure("gate runs a task, with the baseline", gates / 24, 1.05)
        report_figure("setups", setups, 17)


def bench_night_6() -> None:
    for seed in SEEDS:
        time_night(f"6 tasks at -j 1 / the ideal, seed {seed}", night.draw(6, seed), 1, 1.15)


def bench_night_red() -> None:
    for seed in SEEDS:
        time_night(f"the 24 with 5 red / the ideal, seed {seed}", night.draw(24, seed, 5), 8, 1.7)


def usage(argv: list[str]) -> tuple[float, float]:
    """The CPU seconds of the whole process tree, and the MiB of its largest process."""
    # A sandbox's first process can outlive its parent, and what it used would go uncounted.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        sys.exit("bench: cannot adopt orphans")
    # A child of ours would count Python's memory as its own, so time(1) stands between.
    top = subprocess.Popen(["time", "-o", "peak", "-f", "%M", *argv], stdin=subprocess.DEVNULL,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    cpu, peak = 0.0, 0
    while True:
        try:
            pid, status, used = os.wait4(-1, 0)
        except ChildProcessError:
            return cpu, max(peak, int(pathlib.Path("peak").read_text())) / 1024
        cpu += used.ru_utime + used.ru_stime
        if pid != top.pid or top.returncode is not None:
            peak = max(peak, used.ru_maxrss)
        elif status:
            sys.exit(f"bench: {' '.join(argv)} failed")
        else:
            top.returncode = 0


def bench_growth(work: str, files: int) -> None:
    few, _ = usage(instant_run(100, files))
    many, peak = usage(instant_run(1000, files))
    report(f"CPU a task that {work}, 1,000 / 100 tasks", many / 1000, few / 100, 1.2)
    report_figure("the largest process of the 1,000, in MiB", peak, 32)


BENCHES = {
    "calls": bench_calls, "ledger": bench_ledger, "plan": bench_plan, "import": bench_import,
    "run": bench_run,
    "night-24": bench_night_24, "night-6": bench_night_6, "night-red": bench_night_red,
    # Both repositories hold 1,000 files throughout; or both start with one, and grow.
    "growth-edit": lambda: bench_growth("edits a file", 1000),
    "growth-add": lambda: bench_growth("adds a file", 0),
}


def named(word: str) -> list[str]:
    names = [name for name in BENCHES if word in (name, name.partition("-")[0])]
    if not names:
        sys.exit(f"bench: there is no {word}: choose from {', '.join(BENCHES)}")
    return names


def main(bindir: str, *words: str) -> None:
    chosen = [name for word in words for name in named(word)]
    path = f"{os.path.abspath(bindir)}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(PATH=path, HOME=folder)
        pathlib.Path(".gitconfig").write_text("[user]\nname = T\nemail = t@example.com\n")
        print(f"{'work / what it is compared with':<46}{'ms':>11}{'ms':>11}{'ratio':>7} target")
        for name in chosen or BENCHES:
            BENCHES[name]()


if __name__ == "__main__":
    main(*sys.argv[1:])
