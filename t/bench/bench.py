#!/usr/bin/python3
"""usage: bench.py BINDIR [calls] [ledger] [plan] [run]

Prints each speed as a ratio of two median wall times.  The two commands take turns, so that
a busy machine slows both.  It exits 0 even if a target is missed: no test rests on a time.
"""
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
TRUE = ["/bin/true"]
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
    print(f"{work:<46}{ours * 1000:9.2f}{theirs * 1000:9.2f}{ours / theirs:7.2f}{target:7g}"
          f"  {verdict}", flush=True)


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
    peak = int(measured.stderr) / 1024
    print(f"{'  its peak memory in MiB':<64}{peak:7.2f}{8:7}  {'ok' if peak <= 8 else 'MISSED'}")
    appends = (["tc-ledger", "append", "-j", name, "type=run.started", "runId=r"]
               for name in ("long", "short"))
    report("tc-ledger append, that journal / a short one", *medians(200, *appends), 1.5)


def bench_plan() -> None:
    write("10000.json", manifest_request(10_000))
    write("1000.json", manifest_request(1000))
    plans = (["tc-manifest", "plan", "--on", name] for name in ("10000.json", "1000.json"))
    report("tc-manifest plan, 10,000 / 1,000 streams", *medians(15, *plans), 12)


def in_new_repository(*argv: str) -> float:
    folder = pathlib.Path(tempfile.mkdtemp(dir="."), "repo")
    (folder / "src").mkdir(parents=True)
    (folder / "src/start").touch()
    subprocess.run("git init -q -b main && git add . && git commit -qm start", shell=True,
                   cwd=folder, check=True)
    return seconds(["env", "-C", str(folder), *argv])


def time_run(tasks: int) -> float:
    write("r.json", {"gate": [{"name": "test", "cmd": "true"}], "tasks": [
        {"id": f"t{n}", "prompt": "Write it.", "paths": [f"src/t{n}"]} for n in range(tasks)]})
    return in_new_repository("tc-run", "--state", "../state", "--preset", "../../preset.json",
                             "../../r.json")


def bench_run() -> None:
    agent = str(HERE / "agent")
    write("preset.json", {"seats": {seat: {"wrapper": agent, "model": seat}
                                    for seat in ("coder", "reviewer", "fixer", "resolver")}})
    times = [(time_run(20), in_new_repository(str(HERE / "bare-loop"), agent, "20"))
             for _ in range(3)]
    twenty, bare = (statistics.median(column) for column in zip(*times))
    report("tc-run / a bare loop, for each of 20 tasks", twenty / 20, bare / 20, 10)
    report("tc-run, 200 / 20 tasks", time_run(200), twenty, 12)


def main(bindir: str, *chosen: str) -> None:
    benches = {"calls": bench_calls, "ledger": bench_ledger, "plan": bench_plan, "run": bench_run}
    path = f"{os.path.abspath(bindir)}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(PATH=path, HOME=folder)
        pathlib.Path(".gitconfig").write_text("[user]\nname = T\nemail = t@example.com\n")
        print(f"{'work / what it is compared with':<46}{'ms':>9}{'ms':>9}{'ratio':>7} target")
        for name in chosen or benches:
            benches[name]()


if __name__ == "__main__":
    main(*sys.argv[1:])
