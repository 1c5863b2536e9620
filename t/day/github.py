#!/usr/bin/python3
"""usage: github.py WORLD  As much of GitHub's API as gh needs for pull requests, on 127.0.0.1:80.

The repository is WORLD/remote.git, and the pull requests are kept in WORLD/pulls.json.  As GitHub
does, it refuses a second one for a branch, and takes one for merged once its base holds its head.
With a file WORLD/no-classic-projects it refuses a query for those, and with WORLD/down, all.
"""
import http.server
import json
import pathlib
import re
import subprocess
import sys

WORLD = pathlib.Path(sys.argv[1])
STORE = WORLD / "pulls.json"
OWNER = {"id": "O", "login": "shop"}
REPOSITORY = {"id": "R", "name": "shop", "owner": OWNER, "viewerPermission": "WRITE",
              "defaultBranchRef": {"name": "main"}}


class Refusal(Exception):
    pass


def git(*words):
    return subprocess.run(["git", "-C", WORLD / "remote.git", *words],
                          capture_output=True, text=True).stdout.strip()


def commits_of(pull):
    return git("rev-list", f"{pull['baseRefName']}..{pull['headRefName']}", "--")


def follow_pushes(pulls):
    for pull in pulls:
        if pull["state"] == "OPEN" and not pull["isCrossRepository"]:
            pull["headRefOid"] = git("rev-parse", pull["headRefName"])
            if not commits_of(pull):
                pull["state"] = "MERGED"


def create(pulls, given):
    number = len(pulls) + 1
    pull = {**given, "id": str(number), "number": number, "state": "OPEN",
            "isCrossRepository": False, "headRepositoryOwner": OWNER,
            "url": f"http://github.localhost/shop/shop/pull/{number}"}
    if not commits_of(pull):
        raise Refusal("No commits between the base and the head")
    if any(other["state"] == "OPEN" and not other["isCrossRepository"]
           and other["headRefName"] == pull["headRefName"] for other in pulls):
        raise Refusal("A pull request already exists")
    pulls.append(pull)
    return {"id": pull["id"], "url": pull["url"]}


def update(pull, given):
    if not commits_of({**pull, **given}):
        raise Refusal("There are no new commits between the base and the head")
    pull.update(given)


def graphql(pulls, query, variables):
    name = re.search(r"(?:query|mutation) (\w+)", query)[1]
    if "projectCards" in query and (WORLD / "no-classic-projects").exists():
        raise Refusal("Projects (classic) is being deprecated")
    if name == "RepositoryInfo":
        return {"repository": REPOSITORY}
    if name in ("PullRequestList", "PullRequestForBranch"):
        head = variables.get("headBranch") or variables["headRefName"]
        states = variables.get("state") or variables["states"]
        nodes = [pull for pull in reversed(pulls)
                 if pull["headRefName"] == head and pull["state"] in states]
        return {"repository": {"pullRequests": {"totalCount": len(nodes), "nodes": nodes}}}
    if name == "PullRequestByNumber":
        return {"repository": {"pullRequest": pulls[variables["pr_number"] - 1]}}
    if name == "PullRequestCreate":
        return {"createPullRequest": {"pullRequest": create(pulls, variables["input"])}}
    if name == "PullRequestUpdate":
        update(pulls[int(variables["input"].pop("pullRequestId")) - 1], variables["input"])
        return {"updatePullRequest": {}}
    raise Refusal(f"the mock does not know {name}")


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, pulls, request):
        if self.headers["Authorization"] != "token made-up" or (WORLD / "down").exists():
            return 401, {"message": "Bad credentials"}
        if self.path == "/graphql":
            return 200, {"data": graphql(pulls, request["query"], request.get("variables", {}))}
        number = re.fullmatch(r"/repos/shop/shop/pulls/(\d+)", self.path)[1]
        update(pulls[int(number) - 1], {"body": request["body"], "baseRefName": request["base"]})
        return 200, {}

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        pulls = json.loads(STORE.read_text()) if STORE.exists() else []
        follow_pushes(pulls)
        try:
            status, answer = self.answer(pulls, request)
        except Refusal as refusal:
            status = 200 if self.path == "/graphql" else 422
            answer = {"errors": [{"message": str(refusal)}]}
        follow_pushes(pulls)
        STORE.write_text(json.dumps(pulls))
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_PATCH = do_POST

    def log_message(self, *_):
        pass


server = http.server.HTTPServer(("127.0.0.1", 80), Handler)
print("listening", flush=True)
server.serve_forever()
