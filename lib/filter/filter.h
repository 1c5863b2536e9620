/*
 * The request loop that all eight programs share.  A program is a table of verbs, and
 * filter_main() does the rest: options, operands, the input stream, field checks, the
 * default-off flags, printing, recording, replay and the exit code.
 *
 * For each request the loop gathers `env`, `now` and bulk text, and then calls
 *
 *	gather, decide, store	for a decision; only `decide` is required
 *	gather, act		for a verb that acts, which is never recorded
 *
 * `gather` folds whatever else is needed from the world into fields of the request that
 * are absent.  `decide` is pure, so replay can call it alone on what was recorded: `env`,
 * `now` and the fields in the verb's table.  `store` keeps the answer, as in a cache.
 *
 * An answer that is an object is printed as a line; an array, as a line an item; a
 * string, as it is; null, not at all.  NULL is a failure, and the status says why.
 */
#ifndef TC_FILTER_H
#define TC_FILTER_H

#include "base/field.h"

/* Where requests come from when there are no field operands. */
enum input {
	INPUT_STREAM,   /* standard input, which may hold none */
	INPUT_OPTIONAL, /* the same, but a terminal or no record at all is one empty request */
	INPUT_FILE,     /* the first argument, else standard input; there has to be one */
	INPUT_JOURNAL,  /* INPUT_NONE, as the journal is there; with -j, INPUT_OPTIONAL */
	INPUT_NONE,     /* one request, without reading unless `-` is given */
};

struct call;

struct verb {
	const char *name;
	const char *summary;        /* a line of --help */
	const char *synopsis;       /* its arguments, such as "[FILE [DIR]]" */
	const struct field *fields; /* `id`, `env` and `now` are always understood */
	const char *prints;         /* a word list of every field of its answers */
	const char *settings;       /* a word list of the prefixes of the LOKI_ names it reads */
	const char *flag;           /* the setting that turns it on */
	const char *not_json;       /* what to tell someone who pipes in plain text */
	enum input input;
	int most_arguments; /* -1 for any number */
	int rules; /* raised when a request may get another answer than before; 0 stands for 1 */
	bool takes_command; /* after `--` */
	bool needs_clock;   /* gathers `now` */
	bool keeps_id;      /* its answers have an `id` of their own, or must have none */

	bool (*gather)(const struct call *, json_t *request, struct status *);
	json_t *(*decide)(const json_t *request, struct status *);
	bool (*store)(
	    const struct call *, const json_t *request, const json_t *answer, struct status *);
	json_t *(*act)(const struct call *, const json_t *request, struct status *);
	/* Answers in place of all those while `flag` is off.  Without it, nothing is read or said.
	 */
	json_t *(*off)(const json_t *request, struct status *);
	/* In replay, reads again what `gather` took from the journal itself. */
	bool (*recall)(const struct call *, json_t *request, struct status *);
};

/* The first verb is the default one.  The table ends with { 0 }. */
struct program {
	const char *name;
	const struct verb *verbs;
};

/* The command line, parsed.  Strings are lent from argv. */
struct call {
	const struct program *program;
	const struct verb *verb;
	json_t *overlay;     /* the fields that options and operands give */
	json_t *appended;    /* those of key+=value */
	json_t *nul_lists;   /* as keys, the fields that key@=FILE read as NUL-separated */
	json_t *arguments;   /* an array of strings */
	json_t *changes;     /* --set, an array of NAME=VALUE */
	char **command;      /* ends with NULL; NULL without `--` */
	const char *pick;    /* -r */
	const char *record;  /* --record */
	const char *replay;  /* --replay */
	bool has_operands;   /* key=value */
	bool has_dash;       /* - */
	bool shell;          /* --sh */
	bool nul_terminated; /* -z */
	bool on;             /* --on */
};

int filter_main(const struct program *, int argc, char **argv);

/* The nth argument, or NULL. */
const char *call_argument(const struct call *, size_t n);
/* Prints a line of the answer at once, for a verb that reports as it goes. */
bool call_emit(const struct call *, const json_t *request, const json_t *line, struct status *);
/* One line on standard error, after the program's name, that no terminal obeys. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
