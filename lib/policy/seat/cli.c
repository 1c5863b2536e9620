#include "policy/seat/cli.h"

const struct cli clis[] = {
	{ "claude", "wrappers/claude.sh", "claude", "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN",
	    "npm install -g @anthropic-ai/claude-code" },
	{ "codex", "wrappers/codex.sh", "codex", "CODEX_API_KEY", "npm install -g @openai/codex" },
	{ "gemini", "wrappers/gemini.sh", "gemini", "GEMINI_API_KEY GOOGLE_API_KEY",
	    "npm install -g @google/gemini-cli" },
	{ "opencode", "wrappers/opencode.sh", "opencode",
	    "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY XAI_API_KEY",
	    "npm install -g opencode-ai" },
	{ "cursor", "wrappers/ca.sh", "cursor-agent", "CURSOR_API_KEY",
	    "see https://cursor.com/docs/cli" },
	{ "grok", "wrappers/grok.sh", "grok", "XAI_API_KEY", "see https://docs.x.ai/build" },
	{ 0 },
};
