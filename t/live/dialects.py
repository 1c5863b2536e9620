"""Just enough of three model APIs for their CLIs: a streamed reply, a tool call, a refusal.

The refusals were written to resemble the providers'.  They were not recorded from them.
"""
import json


class Anthropic:
    port = 8001

    def tool(self, offered, command):
        """A call that runs the command; with none, one that reads a file."""
        if "read" in offered:  # opencode
            if command:
                return "bash", {"command": command, "description": "Run it"}
            return "read", {"filePath": "README"}
        return ("Bash", {"command": command}) if command else ("Read", {"file_path": "README"})

    def events(self, model, serial, text, call):
        if call:
            block = {"type": "tool_use", "id": f"toolu_{serial}", "name": call[0], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": text}
        usage = {"input_tokens": 1000, "output_tokens": 50}
        message = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": model,
                   "content": [], "usage": usage}
        return [{"type": "message_start", "message": message},
                {"type": "content_block_start", "index": 0, "content_block": block},
                {"type": "content_block_delta", "index": 0, "delta": delta},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "usage": usage,
                 "delta": {"stop_reason": "tool_use" if call else "end_turn"}},
                {"type": "message_stop"}]

    def allowance(self, reset):
        """The headers of a reply, which say that 42% of an allowance is spent."""
        return {f"anthropic-ratelimit-unified-{name}": value for name, value in {
            "status": "allowed", "reset": reset, "representative-claim": "five_hour",
            "5h-status": "allowed", "5h-reset": reset, "5h-utilization": "0.42"}.items()}

    def refusal(self, fault, reset, wait):
        limit = {f"anthropic-ratelimit-unified-{name}": value for name, value in {
            "status": "rejected", "reset": reset, "representative-claim": "five_hour",
            "overage-status": "rejected", "5h-status": "rejected", "5h-reset": reset,
            "5h-utilization": "1.0"}.items()}
        status, kind, message, headers = {
            "bad_key": (401, "authentication_error", "invalid x-api-key",
                        {"x-should-retry": "false"}),
            "no_credit": (400, "invalid_request_error",
                          "Your credit balance is too low to access the Anthropic API.", {}),
            "usage_limit": (429, "rate_limit_error",
                            "This request would exceed your account's rate limit.",
                            {**limit, "retry-after": wait}),
            "overload": (529, "overloaded_error", "Overloaded", {"retry-after": 1}),
        }[fault]
        return status, {"type": "error", "error": {"type": kind, "message": message}}, headers


class OpenAI:
    port = 8002

    def tool(self, offered, command):
        arguments = json.dumps({"cmd": command or "git status --short; git diff; cat README"})
        return "exec", f"text(await tools.exec_command({arguments}));"

    def events(self, model, serial, text, call):
        if call:
            item = {"type": "custom_tool_call", "call_id": f"call_{serial}", "name": call[0],
                    "input": call[1]}
        else:
            item = {"type": "message", "id": f"msg_{serial}", "role": "assistant",
                    "content": [{"type": "output_text", "text": text}]}
        response = {"id": f"resp_{serial}"}
        usage = {"input_tokens": 1000, "output_tokens": 50, "total_tokens": 1050}
        return [{"type": "response.created", "response": response},
                {"type": "response.output_item.done", "output_index": 0, "item": item},
                {"type": "response.completed", "response": {**response, "usage": usage}}]

    def allowance(self, reset):
        return {"x-codex-primary-used-percent": 42, "x-codex-primary-window-minutes": 300,
                "x-codex-primary-reset-at": reset}

    def refusal(self, fault, reset, wait):
        status, kind, message = {
            "bad_key": (401, "invalid_api_key", "Incorrect API key provided."),
            "no_credit": (429, "insufficient_quota", "You exceeded your current quota."),
            "usage_limit": (429, "usage_limit_reached", "The usage limit has been reached"),
            "overload": (503, "server_is_overloaded", "Our servers are currently overloaded."),
        }[fault]
        error = {"type": kind, "code": kind, "message": message}
        if fault == "usage_limit":
            error.update(plan_type="plus", resets_at=reset)
        return status, {"error": error}, {}


class Gemini:
    port = 8003

    def tool(self, offered, command):
        if command:
            return "run_shell_command", {"command": command}
        return "read_file", {"file_path": "README"}

    def events(self, model, serial, text, call):
        def chunk(part, **more):
            return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}],
                    "usageMetadata": {"promptTokenCount": 1000, "totalTokenCount": 1050}}

        if call:
            return [chunk({"text": "One moment."}),
                    chunk({"functionCall": {"name": call[0], "args": call[1]}},
                          finishReason="STOP")]
        return [chunk({"text": text[:4]}), chunk({"text": text[4:]}, finishReason="STOP")]

    def allowance(self, reset):
        return {}

    def refusal(self, fault, reset, wait):
        status, kind, message = {
            "bad_key": (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
            "no_credit": (429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
            "usage_limit": (429, "RESOURCE_EXHAUSTED",
                            f"You exceeded your current quota.\nPlease retry in {wait}s."),
            "overload": (503, "UNAVAILABLE", "The model is overloaded. Please try again later."),
        }[fault]
        error = {"code": status, "status": kind, "message": message}
        if fault == "usage_limit":
            rpc = "type.googleapis.com/google.rpc."
            error["details"] = [
                {"@type": rpc + "QuotaFailure", "violations": [{"quotaId": "RequestsPerDay"}]},
                {"@type": rpc + "RetryInfo", "retryDelay": f"{wait}s"}]
        return status, {"error": error}, {}


DIALECTS = {"anthropic": Anthropic(), "openai": OpenAI(), "gemini": Gemini()}
