#!/usr/bin/python3 -B
"""usage: workers.py BINDIR bytes | cost | night [TASKS SLOTS TIMES]

The rows of bench.py that need a worker.  `cost` and `night` go through ssh, under t/cluster/with.
"""
import json
import os
import pathlib
import resource
import subprocess
import sys
import tempfile

import bench
import night

FILES, FILES_IN_A_FOLDER = 50_000, 1000


def receipts(run: list[str]) -> list[dict]:
    """Those of the jobs that workers did, in a run that bench.new_run has made."""
    journal = pathlib.Path(run[2], "..", "state", "journal.ndjson")
    events = [json.loads(line) for line in journal.read_text().splitlines()]
    if any(event.get("step") == "lost" for event in events):
        sys.exit("bench: a job was lost")
    return [event for event in events if "bytesSent" in event]


def instant_run(tasks: int, *options: str) -> list[str]:
    return bench.new_run("agent", {"gate": [{"name": "test", "cmd": "true"}], "tasks": [
        bench.plan_entry(f"t{n}") for n in range(tasks)]}, *options, files=tasks)


def bench_bytes() -> None:
    """The baseline warms the worker.  The task then changes a line, beside 1,000 other files."""
    run = instant_run(1, "--worker", "env")
    for n in range(FILES):
        folder = pathlib.Path(run[2], str(n // FILES_IN_A_FOLDER or "src"))
        folder.mkdir(exist_ok=True)
        (folder / f"file{n}").write_text(f"{n}\n")
    subprocess.run("git add . && git -c gc.auto=0 commit -qm files",
                   shell=True, cwd=run[2], check=True)
    bench.seconds(run)
    cold, *warm = (receipt["bytesSent"] / 1000 for receipt in receipts(run))
    bench.report_figure(f"most kB to a warm worker, of {FILES:,} files ({cold:,.0f} to a cold one)",
                        max(warm), 100)


def through_ssh(slots: int) -> list[str]:
    ssh = f"ssh -o ControlMaster=auto -o ControlPersist=60 -o ControlPath={os.getcwd()}/%p"
    return [word for node in ("n1", "n2") for word in ("--worker", f"{slots // 2}/{ssh} {node}")]


def bench_cost() -> None:
    """The nodes are no children of ours, so this counts only tc-run's side, with its ssh."""
    for how, workers in (("a shared connection", through_ssh(4)),
                         ("a connection each", ["--worker", "2/ssh n1", "--worker", "2/ssh n2"])):
        run = instant_run(20, *workers)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        bench.seconds(run)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        bench.report_figure(f"CPU seconds here a job, with {how}", cpu / len(receipts(run)), 0.25)


def bench_night(count: str = "96", slots: str = "32", times: str = "10") -> None:
    for seed in bench.SEEDS:
        tasks, scale = night.draw(int(count), seed), float(times)
        sleeps = pathlib.Path(tempfile.mkdtemp(dir=pathlib.Path(os.environ["CLUSTER"], "shared")))
        for task in tasks:
            (sleeps / f"{task.id}.coder").write_text(f"{task.calls[0] * scale} written\n")
            (sleeps / f"{task.id}.reviewer").write_text(f"{night.REVIEW * scale}\n")
        run = bench.new_run("sleeper", {
            "setup": f"sleep {night.SETUP * scale}",
            "gate": [{"name": "test", "cmd": f"sleep {night.GATE * scale}"}],
            "tasks": [bench.plan_entry(task.id, blockedBy=task.blocked_by) for task in tasks],
        }, *through_ssh(int(slots)))
        preset = json.loads(pathlib.Path("preset.json").read_text())
        for binding in preset["seats"].values():
            binding["env"] = {"SLEEPS": str(sleeps)}
        bench.write("preset.json", preset)
        bench.report(f"{count} tasks on {slots} slots / the ideal, seed {seed}", bench.seconds(run),
                     night.ideal(tasks, int(slots)) * scale, 1.4)
        receipts(run)


def main(bindir: str, name: str, *sizes: str) -> None:
    cluster = os.environ.get("CLUSTER", "")
    engine = [f"{cluster}/shared/bin"] if cluster else []
    path = [os.path.abspath(bindir), *engine, os.environ["PATH"]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(PATH=":".join(path), HOME=folder, TC_WORKSPACES=folder, CLUSTER=cluster)
        pathlib.Path(".gitconfig").write_text("[user]\nname = T\nemail = t@example.com\n")
        {"bytes": bench_bytes, "cost": bench_cost, "night": bench_night}[name](*sizes)


if __name__ == "__main__":
    main(*sys.argv[1:])
