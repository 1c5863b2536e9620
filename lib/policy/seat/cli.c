#include "policy/seat/cli.h"

#include "base/text.h"

const struct cli clis[] = {
	{ "claude", "claude.sh", "claude", "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN",
	    "npm install -g @anthropic-ai/claude-code",
	    { { "~/.claude/", "CLAUDE_CONFIG_DIR", "",
		"settings.json settings.local.json .claude.json CLAUDE.md agents/ commands/ hooks/ "
		"output-styles/ plugins/ rules/ skills/" } } },
	{ "codex", "codex.sh", "codex", "CODEX_API_KEY", "npm install -g @openai/codex",
	    { { "~/.codex/", "CODEX_HOME", "",
		"config.toml .env hooks.json AGENTS.md AGENTS.override.md agents/ hooks/ plugins/ "
		"prompts/ rules/ skills/" } } },
	{ "gemini", "gemini.sh", "gemini", "GEMINI_API_KEY GOOGLE_API_KEY",
	    "npm install -g @google/gemini-cli",
	    { { "~/.gemini/", "GEMINI_CLI_HOME", ".gemini/",
		"settings.json GEMINI.md agents/ commands/ extensions/ hooks/ policies/ skills/" } } },
	{ "opencode", "opencode.sh", "opencode",
	    "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY XAI_API_KEY",
	    "npm install -g opencode-ai",
	    { { "~/.config/opencode/", "XDG_CONFIG_HOME", "opencode/", ".gitignore ./" },
		{ "~/.cache/opencode/", "XDG_CACHE_HOME", "opencode/" },
		{ "~/.local/share/opencode/", "XDG_DATA_HOME", "opencode/" },
		{ "~/.local/state/opencode/", "XDG_STATE_HOME", "opencode/" } } },
	{ "cursor", "ca.sh", "cursor-agent", "CURSOR_API_KEY", "see https://cursor.com/docs/cli",
	    { { "~/.cursor/", NULL, "", "mcp.json hooks.json commands/ hooks/ rules/ skills/" },
		{ "~/.cursor/", "CURSOR_CONFIG_DIR", "" },
		{ "~/.config/cursor/", "XDG_CONFIG_HOME", "cursor/" } } },
	{ "grok", "grok.sh", "grok", "XAI_API_KEY", "see https://docs.x.ai/build",
	    { { "~/.grok/", "GROK_HOME", "",
		"config.toml AGENTS.md agents/ hooks/ plugins/ rules/ skills/" } } },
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
