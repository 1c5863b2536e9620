#!/usr/bin/env python3
"""Run a real plan of each format to its end: score-plan-runs.py BINDIR DIR.

It takes the shortest of each format in DIR/plans.ndjson, and gives it to the canary preset in an
empty repository.  A file's commands are for its own project, so none of them is run.
"""
import json
import pathlib
import subprocess
import sys
import tempfile


def fault(bindir: str, case: dict, home: pathlib.Path) -> str:
    """What went wrong, or nothing."""
    repo = home / "repo"
    env = {"PATH": f"{bindir}:/usr/bin:/bin", "HOME": str(home)}

    def run(*argv: str) -> subprocess.CompletedProcess:
        return subprocess.run(argv, cwd=repo, env=env, capture_output=True, text=True, check=False)

    repo.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = T\nemail = t@example.com\n")
    run("git", "init", "-q").check_returncode()
    run("git", "commit", "-q", "--allow-empty", "-m", "Start").check_returncode()
    file = repo / pathlib.PurePath(case["name"]).name
    file.write_bytes(case["text"].encode())
    imported = run("tc-manifest", "import", file.name)
    if imported.returncode:
        return imported.stderr
    plan = json.loads(imported.stdout)
    if [task.pop("check") for task in plan["tasks"] if "check" in task]:
        file.unlink()
        file = repo / "unchecked.json"
        file.write_text(json.dumps(plan))
    ran = run("tc-run", "--preset", "canary", "--state", str(home / "run"), "--gate", "true",
              file.name)
    landed = run("git", "log", "--branches=tc", "--format=%(trailers:key=Tc-Task,valueonly)")
    if ran.returncode:
        return ran.stderr[-2000:]
    if sorted(landed.stdout.split()) != sorted(task["id"] for task in plan["tasks"]):
        return f"the branch has {landed.stdout.split()}"
    return ""


def main() -> int:
    with open(pathlib.Path(sys.argv[2], "plans.ndjson"), encoding="utf-8") as lines:
        cases = [case for case in map(json.loads, lines) if case["open"]]
    shortest = {case["format"]: case for case in sorted(cases, key=lambda case: -case["open"])}
    right = 0
    for case in shortest.values():
        with tempfile.TemporaryDirectory() as home:
            wrong = fault(sys.argv[1], case, pathlib.Path(home))
        right += not wrong
        if wrong:
            print(f"  {case['format']} {case['name']}: {wrong}")
    print(f"plan runs: {right} of {len(shortest)} formats ran to their end")
    return int(right < len(shortest))


if __name__ == "__main__":
    sys.exit(main())
