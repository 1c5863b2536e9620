/* The agent CLIs that have a shipped wrapper.  To add one, add a row and the wrapper. */
#ifndef TC_SEAT_CLI_H
#define TC_SEAT_CLI_H

/* A word list of the settings by which Claude Code finds its provider and its key. */
#define CLAUDE_LOGIN_SETTINGS \
	"apiKeyHelper env awsAuthRefresh awsCredentialExport gcpAuthRefresh proxyAuthHelper " \
	"forceLoginMethod forceLoginOrgUUID modelOverrides"

/* A folder that a CLI keeps its login and its state in. */
struct cli_home {
	const char *usual;    /* as a binding's `writable` names it */
	const char *variable; /* moves it, if it is set, */
	const char *part;     /* to this place in the folder that it names */
	const char *settings; /* a word list of what steers the CLI there; a folder ends in / */
};

struct cli {
	const char *name;    /* as tc-recover knows it */
	const char *wrapper; /* its file in presets/wrappers */
	const char *program;
	const char *metered_keys; /* a word list of the variables that it would spend money with */
	const char *how_to_install;
	struct cli_home homes[5]; /* ends with { 0 } */
};

/* Ends with { 0 }. */
extern const struct cli clis[];

/* The CLI whose shipped wrapper is this file, or NULL. */
const struct cli *cli_wrapped_by(const char *path);

#endif
