#!/usr/bin/python3 -B
"""usage: oracle.py BUILD CASES SEED

Holds tc-run to a fresh clone, and prints TAP.  A case is one tree: the work of one task, of the
many that a run takes through a random project, once on each boundary.  The task has to land
with no rung if the tree is green in a fresh clone, and must not land if it is red there.  Every
run of the gate on that tree also has to see the very files that it sees in the clone.
"""
import concurrent.futures
import difflib
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

from projects import Project

TASKS_IN_A_RUN = 10
BOUNDARIES = ("bwrap", "landlock")
AGENT = """#!/bin/sh
case $TC_SEAT in
coder) sh "${0%/*}/edits/$TC_TASK" 2>/dev/null ;;
reviewer) echo '{"verdict":"PASS","findings":[]}' ;;
esac
"""


def git(repo: pathlib.Path, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", repo, *arguments], text=True).strip()


def shell(script: str, cwd: pathlib.Path, **env: str) -> bool:
    return subprocess.run(["sh", "-c", script], cwd=cwd, env={**os.environ, **env},
                          capture_output=True).returncode == 0


def fresh_clone(repo: pathlib.Path, revision: str) -> tuple[bool, str]:
    """Whether it is green, and what the gate saw: nothing, if setup failed."""
    with tempfile.TemporaryDirectory(dir=repo.parent) as name:
        clone, views = pathlib.Path(name, "clone"), pathlib.Path(name, "views")
        views.mkdir()
        git(repo, "clone", "-q", "--shared", "--no-checkout", ".", str(clone))
        git(clone, "checkout", "-q", "--detach", git(repo, "rev-parse", revision))
        green = shell("sh setup.sh && sh gate.sh", clone, VIEWS=str(views))
        return green, "".join(view.read_text() for view in views.iterdir())


def make_repository(project: Project, repo: pathlib.Path) -> None:
    """Tries first trees until one is green."""
    while True:
        repo.mkdir()
        (repo / "setup.sh").write_text(project.setup)
        (repo / "gate.sh").write_text(project.gate)
        assert shell(project.start() + "git init -q && git add -A && git commit -qm Start", repo)
        if fresh_clone(repo, "HEAD")[0]:
            return
        shutil.rmtree(repo)


def disagreements(home: pathlib.Path, result: dict) -> list[str]:
    task, landed = result["taskId"], result["status"] == "green"
    if not landed and result.get("reason") not in ("ladder_exhausted", "stop_loss:gate"):
        return [f"neither landed nor red: {json.dumps(result)}"]
    green, view = fresh_clone(home / "repo", result.get("commit", f"refs/tc/r/{task}/work"))
    found = []
    if landed != green or (landed and result["rungs"]):
        found.append(f"a fresh clone is {'green' if green else 'red'}: {json.dumps(result)}")
    views = {path.read_text() for path in (home / "log").glob(f"{task}.*")}
    if view and not views:
        found.append("the gate never ran on this tree")
    for other in views - {view}:
        found += difflib.unified_diff(view.splitlines(), other.splitlines(), "a fresh clone",
                                      "what the gate saw", n=0, lineterm="")
    return found


def run(folder: pathlib.Path, tasks: list[str], boundary: str) -> tuple[dict, int]:
    """For each task what is wrong, and how often setup ran."""
    home = folder / boundary
    log = home / "log"
    log.mkdir(parents=True)
    git(folder, "clone", "-q", "repo", str(home / "repo"))
    # Every task may change everything, so each starts from what landed before it.
    (home / "r.json").write_text(json.dumps({
        "setup": f"echo >>{log}/setups; sh setup.sh", "writable": [str(log)],
        "gate": [{"name": "test", "cmd": "sh gate.sh"}],
        "tasks": [{"id": task, "prompt": "Edit.", "risk": "low"} for task in tasks]}))
    ran = subprocess.run(
        ["tc-run", "--state", "../state", "--preset", folder / "preset.json", "../r.json"],
        cwd=home / "repo", env={**os.environ, "TC_SANDBOX": boundary, "VIEWS": str(log)},
        capture_output=True, text=True)
    wrong = {task: [f"no result, and exit {ran.returncode}", *ran.stderr.splitlines()[-3:]]
             for task in tasks}
    for result in map(json.loads, ran.stdout.splitlines()):
        wrong[result["taskId"]] = disagreements(home, result)
    return wrong, sum(len(path.read_text()) for path in log.glob("setups"))


def comment(text: str) -> None:
    for line in text.splitlines():
        print(f"# {line}")


def try_project(folder: pathlib.Path, seed: str, numbers: range) -> bool:
    project = Project(seed)
    make_repository(project, folder / "repo")
    (folder / "agent").write_text(AGENT)
    (folder / "agent").chmod(0o755)
    (folder / "preset.json").write_text(json.dumps({"seats": {
        seat: {"wrapper": str(folder / "agent"), "model": seat}
        for seat in ("coder", "reviewer", "fixer", "resolver")}}))
    (folder / "edits").mkdir()
    tasks = [f"t{number}" for number in numbers]
    for task in tasks:
        (folder / "edits" / task).write_text(project.edit(task))
    with concurrent.futures.ThreadPoolExecutor() as pool:
        runs = dict(zip(BOUNDARIES, pool.map(lambda name: run(folder, tasks, name), BOUNDARIES)))
    agreed = True
    for number, task in zip(numbers, tasks):
        wrong = [f"{name}: {line}" for name in BOUNDARIES for line in runs[name][0][task]]
        print(f"{'not ok' if wrong else 'ok'} {number} project {seed}, task {task}")
        if wrong:
            agreed = False
            comment(f"setup:\n{project.setup}edit:\n{(folder / 'edits' / task).read_text()}")
            comment("\n".join(wrong))
    comment("setups: " + ", ".join(f"{runs[name][1]} under {name}" for name in BOUNDARIES))
    return agreed


def main(build: str, cases: str, seed: str) -> None:
    sys.stdout.reconfigure(line_buffering=True)
    build, end = os.path.abspath(build), int(cases) + 1
    top = pathlib.Path(tempfile.mkdtemp(prefix="oracle-"))
    (top / "tmp").mkdir()
    (top / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    os.environ.clear()
    os.environ.update(PATH=f"{build}/bin:{build}/tools", HOME=str(top), TMPDIR=str(top / "tmp"),
                      LC_ALL="C", TC_NOW="2030-01-01T00:00:00Z")
    print(f"1..{cases}")
    for first in range(1, end, TASKS_IN_A_RUN):
        folder = top / f"project{first}"
        folder.mkdir()
        if try_project(folder, f"{seed}-{first}", range(first, min(first + TASKS_IN_A_RUN, end))):
            shutil.rmtree(folder)
        else:
            comment(f"kept in {folder}")
    if not any(top.glob("project*")):
        shutil.rmtree(top)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
