#include "policy/workspace/instructions.h"

#include <string.h>

#include "base/text.h"

/* These names count at any depth, and so does every file in a folder with one of these names. */
static const char names[] =
    "AGENTS.md AGENTS.override.md AGENT.md Agents.md agents.md CLAUDE.md CLAUDE.local.md Claude.md "
    "GEMINI.md GROK.md CONTEXT.md copilot-instructions.md .cursorrules .cursorignore .geminiignore "
    ".mcp.json opencode.json opencode.jsonc .agents .claude .codex .cursor .gemini .grok .opencode";

bool
is_instruction_file(const char *path)
{
	auto_free char *copy = xstrdup(path);

	for (char *rest = copy, *name; (name = strsep(&rest, "/"));)
		if (among(name, names))
			return true;
	return false;
}
