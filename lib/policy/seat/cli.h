/*
 * A static table of the agent CLIs that have a shipped wrapper.  A new CLI needs a row in
 * cli.c and a wrapper in presets/wrappers.
 */
#ifndef TC_SEAT_CLI_H
#define TC_SEAT_CLI_H

/* A word list of the settings by which Claude Code finds its provider and its key. */
#define CLAUDE_LOGIN_SETTINGS \
	"apiKeyHelper env awsAuthRefresh awsCredentialExport gcpAuthRefresh proxyAuthHelper " \
	"forceLoginMethod forceLoginOrgUUID modelOverrides"

/* A folder in which a CLI keeps its login and its state. */
struct cli_home {
	const char *usual;    /* the default path, as a binding's `writable` spells it */
	const char *variable; /* an environment variable that overrides that path, or NULL */
	const char *part;     /* the folder's path below the value of that variable */
	const char *settings; /* a word list of its configuration files; a folder ends in / */
};

struct cli {
	const char *name;    /* the name that tc-recover uses */
	const char *wrapper; /* its file in presets/wrappers */
	const char *program;
	const char *metered_keys; /* a word list of the API key variables that it would bill */
	const char *how_to_install;
	struct cli_home homes[5]; /* ends with { 0 } */
};

/* The table ends with { 0 }. */
extern const struct cli clis[];

/* Returns the CLI whose shipped wrapper is this file, or NULL. */
const struct cli *cli_wrapped_by(const char *path);

#endif
