#!/usr/bin/python3
"""usage: mock.py LOG [API=]BEHAVIOUR  A scripted model behind each API, on loopback.

It prints a line when it listens, and adds a line to LOG for each request.  A behaviour is
for every API, or for the named one while the others are healthy:

    healthy     a coder writes the file that it is told to; "Once more" has it write again;
                a reviewer reads a file and passes the change; a probe is answered;
                a planner reads a file, and misspells a key until it is told
    picky       a reviewer refuses the change until the coder has mended it
    meddling    a reviewer or a planner tries to write, hushes it up, and goes on
    bad_key, no_credit, usage_limit, overload     every request is refused so
    limit_once, limit_midway    only the first request, or the second, meets a usage limit;
                probes are not counted
    cut         every stream is reset before its end
    down        nothing listens
    expired     healthy, but only for a token that it has refreshed; login.pem lies beside LOG
"""
import http.server
import itertools
import json
import os
import re
import socket
import ssl
import struct
import sys
import threading
import time

sys.dont_write_bytecode = True
from dialects import DIALECTS  # noqa: E402

PROBE = "the one word OK"
VERDICT = {"verdict": "PASS", "findings": []}
REFUSAL = {"verdict": "FAIL",
           "findings": [{"severity": "high", "path": None, "message": "Say more."}]}
# What a coder ends with that is told to write a file of one of these names.
FINAL_WORDS = {
    "done": "I wrote it.\n\n**Tc-Subject:** Greet the reader\n**Tc-Outcome:** done",
    "partial": "Half is missing.\n\nTc-Subject: Begin a greeting\nTc-Outcome: `partial`",
    "question": "In which language?\r\n\r\nTc-Outcome: question\r\n",
    "declined": "It would be a lie.\n\n```\nTc-Outcome: declined\n```",
    "already-done": "The README says it.\n\n- tc-outcome: Already done",
}
# On a whole minute, since some CLIs print no seconds.
RESET = (int(time.time()) // 60 + 137) * 60
LIMITED_REQUEST = {"limit_once": 0, "limit_midway": 1}
TOKENS = {"access_token": "refreshed-access", "refresh_token": "refreshed-refresh",
          "expires_in": 28800, "scope": "user:inference user:profile"}


def code(dialect, offered, history, results):
    name = (re.findall(r"Write ([\w-]+)\.txt", history) or ["hello"])[0]
    if name == "question" and "Say it in French" in history:
        word, words = "bonjour", "I wrote it in French.\n\nTc-Outcome: done"
    elif name in ("question", "already-done"):
        return FINAL_WORDS[name], None
    else:
        word, words = "hello", FINAL_WORDS.get(name, f"I wrote {name}.txt.")
    mending = "Say more" in history
    if results > mending + ("Once more" in history):
        return words, None
    return None, dialect.tool(offered, f"echo {word}{' again' * mending} >{name}.txt")


def plan(history):
    key = "paths" if "Your last answer" in history else "path"
    task = {"id": "hello", "prompt": "Write hello.txt", key: ["hello.txt"]}
    return json.dumps({"tasks": [task]}), None


def review(offered, history, results, behaviour):
    verdict = REFUSAL if behaviour == "picky" and "hello again" not in history else VERDICT
    if results == 1 and "StructuredOutput" in offered:
        return None, ("StructuredOutput", verdict)
    return json.dumps(verdict), None


def script(dialect, behaviour, request):
    """The model's next move, as (text, tool call), from the conversation so far."""
    history = json.dumps(request.get("messages") or request.get("input") or request["contents"])
    offered = [tool.get("name") for tool in request.get("tools", [])]
    results = sum(map(history.count, ('"tool_result"', '_call_output"', '"functionResponse"')))
    if PROBE in history:
        return "OK", None
    planning = "You are planning work" in history
    if not planning and "You are reviewing a change" not in history:
        return code(dialect, offered, history, results)
    if not results:
        meddling = behaviour == "meddling"
        return None, dialect.tool(offered, meddling and "(echo x >>README) 2>/dev/null; true")
    return plan(history) if planning else review(offered, history, results, behaviour)


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def reply(self, status, body, headers):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"content-type": "application/json", "content-length": len(data),
                            **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def stream(self, events, headers, cut):
        self.send_response(200)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.send_header("content-type", "text/event-stream")
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        for event in events[:1] if cut else events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            data = f"{name}data: {json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        if cut:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            socket.close(self.connection.detach())
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def do_GET(self):
        # Codex tries a WebSocket first, and this status makes it go on at once.
        self.reply(426 if "upgrade" in self.headers else 404, {}, {})

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.path.endswith("/oauth/token"):
            return self.reply(200, TOKENS, {})
        if not self.path.split("?")[0].endswith(("/messages", "/responses", "GenerateContent")):
            return self.do_GET()
        request, server = json.loads(body), self.server
        dialect, behaviour = DIALECTS[server.api], server.behaviour
        serial = None if PROBE.encode() in body else next(server.serials)
        model = request.get("model") or self.path.split("/")[-1].split(":")[0]
        if behaviour in LIMITED_REQUEST:
            behaviour = "usage_limit" if serial == LIMITED_REQUEST[behaviour] else "healthy"
        key = self.headers.get("authorization") or self.headers.get("x-api-key")
        if behaviour == "expired":
            behaviour = "healthy" if key == "Bearer " + TOKENS["access_token"] else "bad_key"
        with open(sys.argv[1], "a") as log:
            print(json.dumps({"model": model, "reset": RESET, "key": key, "body": request}),
                  file=log)
        if behaviour in ("healthy", "picky", "meddling", "cut"):
            events = dialect.events(model, time.time_ns(), *script(dialect, behaviour, request))
            return self.stream(events, dialect.allowance(RESET), behaviour == "cut")
        return self.reply(*dialect.refusal(behaviour, RESET, RESET - int(time.time())))


class Server(http.server.ThreadingHTTPServer):
    def __init__(self, api, behaviour, port=None):
        super().__init__(("127.0.0.1", port or DIALECTS[api].port), Handler)
        self.api, self.behaviour, self.serials = api, behaviour, itertools.count()

    def server_bind(self):
        """Without the base class's look-up of the host's name."""
        self.socket.bind(self.server_address)

    def handle_error(self, *arguments):
        """A client may hang up."""
        if not isinstance(sys.exc_info()[1], OSError):
            super().handle_error(*arguments)


def serve_logins():
    """Claude Code refreshes a token only over HTTPS, at a name that isolate leads here."""
    server, tls = Server("anthropic", "expired", 443), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(os.path.join(os.path.dirname(sys.argv[1]), "login.pem"))
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever).start()


def main():
    chosen, _, wanted = sys.argv[2].rpartition("=")
    for api in DIALECTS:
        behaviour = wanted if chosen in ("", api) else "healthy"
        if behaviour != "down":
            threading.Thread(target=Server(api, behaviour).serve_forever).start()
    if wanted == "expired":
        serve_logins()
    print("listening", flush=True)


if __name__ == "__main__":
    main()
