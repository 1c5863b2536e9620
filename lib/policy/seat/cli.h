/* The agent CLIs that have a shipped wrapper.  To add one, add a row and the wrapper. */
#ifndef TC_SEAT_CLI_H
#define TC_SEAT_CLI_H

struct cli {
	const char *name;    /* as tc-recover knows it */
	const char *wrapper; /* its file in presets/wrappers */
	const char *program;
	const char *home;         /* a word list: `writable`, for a binding that gives none */
	const char *metered_keys; /* a word list of the variables that it would spend money with */
	const char *how_to_install;
};

/* Ends with { 0 }. */
extern const struct cli clis[];

/* The CLI whose shipped wrapper is this file, or NULL. */
const struct cli *cli_wrapped_by(const char *path);

#endif
