/*
 * The request loop that all eight programs share.  A program is a table of verbs, and filter_main()
 * does the rest: options, operands, the input stream, field checks, the default-off flags,
 * printing, recording, replay and the exit code.
 *
 * For each request the loop fills in `env`, `now` and bulk text, and then calls the verb's
 * functions in one of two orders:
 *
 *	gather, decide, store	for a decision, of which only `decide` is required
 *	gather, act		for a verb that acts, which is never recorded
 *
 * `gather` reads whatever else the verb needs from the system, and stores it in the fields that the
 * request lacks.  `decide` is pure, so replay can call it alone on what was recorded, which is
 * `env`, `now` and the fields in the verb's table.  `store` saves the answer, for example in a
 * cache.
 *
 * The loop owns the request, and releases the answer after printing it.  An object is printed as
 * one line, an array as one line for each item, and a string as it is.  JSON null prints nothing.
 * NULL means failure, and the status then says why.
 */
#ifndef TC_FILTER_H
#define TC_FILTER_H

#include "base/field.h"

/* Where requests come from when there are no field operands. */
enum input {
	INPUT_STREAM,   /* standard input, which may hold no requests */
	INPUT_OPTIONAL, /* likewise, but a terminal or empty input counts as one empty request */
	INPUT_FILE,     /* the file named first, or standard input; a request is required */
	INPUT_JOURNAL,  /* like INPUT_OPTIONAL with -j, and otherwise like INPUT_NONE */
	INPUT_NONE,     /* one request; standard input is read only if `-` is given */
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
	const char *not_json;       /* advice for someone who pipes in plain text */
	enum input input;
	int most_arguments; /* -1 for any number */
	/* The version of its rules.  Raise it when a request may get a new answer.  0 means 1. */
	int rules;
	bool takes_command; /* whether a command may follow `--` */
	bool needs_clock;   /* whether the loop fills in `now` */
	bool keeps_id;      /* whether the request's `id` is kept out of its answers */

	bool (*gather)(const struct call *, json_t *request, struct status *);
	json_t *(*decide)(const json_t *request, struct status *);
	bool (*store)(
	    const struct call *, const json_t *request, const json_t *answer, struct status *);
	json_t *(*act)(const struct call *, const json_t *request, struct status *);
	/* Replaces the functions above while `flag` is off.  If NULL, the verb prints nothing. */
	json_t *(*off)(const json_t *request, struct status *);
	/* During replay, reads again what `gather` took from the journal itself. */
	bool (*recall)(const struct call *, json_t *request, struct status *);
};

/* The first verb is the default one.  The table ends with { 0 }. */
struct program {
	const char *name;
	const struct verb *verbs;
};

/* The parsed command line.  Its strings point into argv, and it owns its JSON values. */
struct call {
	const struct program *program;
	const struct verb *verb;
	json_t *overlay;     /* the fields that options and operands give */
	json_t *appended;    /* the fields that key+=value gives, as arrays */
	json_t *nul_lists;   /* the set of fields that key@=FILE read as NUL-separated */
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

/* Returns the nth argument, counting from 0, or NULL. */
const char *call_argument(const struct call *, size_t n);
/* Prints a line of the answer at once, for a verb that reports as it goes. */
bool call_emit(const struct call *, const json_t *request, const json_t *line, struct status *);
/* Prints the program's name and a message on standard error, with control characters escaped. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
