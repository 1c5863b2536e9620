/*
 * Running a gate's checks in order, inside the sandbox.  By default the work tree is left as it was
 * found.  Every check runs, even after one has failed.  The caller owns the answer.
 */
#ifndef TC_GATE_H
#define TC_GATE_H

#include "base/field.h"
#include "sys/child.h"
#include "sys/git.h"

#define GATE_USUAL_TIMEOUT 3600

extern const struct field gate_fields[];

/* Returns {green, boundary, checks}. The status is EXIT_NO if a check failed.  See tc-review(1). */
json_t *gate_run(const json_t *request, struct status *);

/*
 * Which of the checks' changes remain afterwards.  Except with GATE_KEEPS_ALL, one check's edits to
 * existing files are undone before the next check starts, unless git ignores those files.
 */
enum gate_keeping {
	GATE_KEEPS_NOTHING,
	GATE_KEEPS_IGNORED, /* the new files that git ignores */
	GATE_KEEPS_NEW,     /* every new file, and also the edits if there is only one check */
	GATE_KEEPS_ALL,
};

/* Hooks that run around each check.  `before` may add to the environment, `after` to the result. */
struct witness {
	void (*before)(struct witness *, const json_t *check, const struct boundary *, json_t *env);
	bool (*after)(struct witness *, json_t *result, struct status *);
};

struct gate_setting {
	struct git git; /* its folder is where the checks run */
	enum gate_keeping keeping;
	struct observer *observer; /* or NULL */
	struct witness *witness;   /* or NULL */
};

/* Works like gate_run(), but the setting replaces the request's `cwd`, `keep` and `keepIgnored`. */
json_t *gate_run_in(const json_t *request, struct gate_setting, struct status *);

#endif
