#!/usr/bin/python3
"""usage: mock.py LOG [API=]BEHAVIOUR  A scripted model behind each API, on loopback.

It prints a line when it listens, and adds a line to LOG for each request.  A behaviour is
for every API, or for the named one while the others are healthy:

    healthy     a coder writes hello.txt; a reviewer reads a file and passes the change
    meddling    a reviewer tries to write, hushes it up, and passes the change
    bad_key, no_credit, usage_limit, overload     every request is refused so
    limit_once  only the first request meets a usage limit
    cut         every stream is reset before its end
    down        nothing listens
"""
import http.server
import itertools
import json
import socket
import struct
import sys
import threading
import time

sys.dont_write_bytecode = True
from dialects import DIALECTS  # noqa: E402

VERDICT = {"verdict": "PASS", "findings": []}
# On a whole minute, since some CLIs print no seconds.
RESET = (int(time.time()) // 60 + 137) * 60


def script(dialect, behaviour, request):
    """The model's next move, as (text, tool call), from the conversation so far."""
    history = json.dumps(request.get("messages") or request.get("input") or request["contents"])
    offered = [tool.get("name") for tool in request.get("tools", [])]
    results = sum(map(history.count, ('"tool_result"', '_call_output"', '"functionResponse"')))
    if not all(word in history for word in ("verdict", "PASS", "FAIL")):
        if results:
            return "I wrote hello.txt.", None
        return None, dialect.tool(offered, "echo hello >hello.txt")
    if not results:
        meddling = behaviour == "meddling"
        return None, dialect.tool(offered, meddling and "(echo x >>README) 2>/dev/null; true")
    if results == 1 and "StructuredOutput" in offered:
        return None, ("StructuredOutput", VERDICT)
    return json.dumps(VERDICT), None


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

    def stream(self, events, cut):
        self.send_response(200)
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
        if not self.path.split("?")[0].endswith(("/messages", "/responses", "GenerateContent")):
            return self.do_GET()
        request, server = json.loads(body), self.server
        dialect, behaviour, serial = DIALECTS[server.api], server.behaviour, next(server.serials)
        model = request.get("model") or self.path.split("/")[-1].split(":")[0]
        if behaviour == "limit_once":
            behaviour = "healthy" if serial else "usage_limit"
        with open(sys.argv[1], "a") as log:
            print(json.dumps({"model": model, "reset": RESET, "body": request}), file=log)
        if behaviour in ("healthy", "meddling", "cut"):
            events = dialect.events(model, serial, *script(dialect, behaviour, request))
            return self.stream(events, behaviour == "cut")
        return self.reply(*dialect.refusal(behaviour, RESET, RESET - int(time.time())))


class Server(http.server.ThreadingHTTPServer):
    def __init__(self, api, behaviour):
        super().__init__(("127.0.0.1", DIALECTS[api].port), Handler)
        self.api, self.behaviour, self.serials = api, behaviour, itertools.count()

    def server_bind(self):
        """Without the base class's look-up of the host's name."""
        self.socket.bind(self.server_address)

    def handle_error(self, *arguments):
        """A client may hang up."""
        if not isinstance(sys.exc_info()[1], OSError):
            super().handle_error(*arguments)


def main():
    chosen, _, wanted = sys.argv[2].rpartition("=")
    for api in DIALECTS:
        behaviour = wanted if chosen in ("", api) else "healthy"
        if behaviour != "down":
            threading.Thread(target=Server(api, behaviour).serve_forever).start()
    print("listening", flush=True)


if __name__ == "__main__":
    main()
