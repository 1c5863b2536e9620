#include "policy/seat/cli.h"

#include "base/text.h"

const struct cli clis[] = {
	{ "claude", "claude.sh", "claude", "~/.claude/ ~/.claude.json",
	    "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN", "npm install -g @anthropic-ai/claude-code" },
	{ "codex", "codex.sh", "codex", "~/.codex/", "CODEX_API_KEY",
	    "npm install -g @openai/codex" },
	{ "gemini", "gemini.sh", "gemini", "~/.gemini/", "GEMINI_API_KEY GOOGLE_API_KEY",
	    "npm install -g @google/gemini-cli" },
	{ "opencode", "opencode.sh", "opencode",
	    "~/.config/opencode/ ~/.cache/opencode/ ~/.local/share/opencode/ "
	    "~/.local/state/opencode/",
	    "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY XAI_API_KEY",
	    "npm install -g opencode-ai" },
	{ "cursor", "ca.sh", "cursor-agent", "~/.cursor/ ~/.config/cursor/", "CURSOR_API_KEY",
	    "see https://cursor.com/docs/cli" },
	{ "grok", "grok.sh", "grok", "~/.grok/", "XAI_API_KEY", "see https://docs.x.ai/build" },
	{ 0 },
};

const struct cli *
cli_wrapped_by(const char *path)
{
	for (const struct cli *cli = clis; cli->name; cli++) {
		auto_free char *ending = xformat("/presets/wrappers/%s", cli->wrapper);

		if (ends_with(path, ending))
			return cli;
	}
	return NULL;
}
