/* Running a gate's checks inside the boundary, and leaving the tree as it was found. */
#ifndef TC_GATE_H
#define TC_GATE_H

#include "base/field.h"
#include "sys/child.h"
#include "sys/git.h"

#define GATE_USUAL_TIMEOUT 3600

extern const struct field gate_fields[];

/* Returns {green, boundary, checks}, with a status of EXIT_NO if it is red.  See tc-review(1). */
json_t *gate_run(const json_t *request, struct status *);

/* What stays of all that the checks did.  But with the last, no check sees another's edits. */
enum gate_keeping {
	GATE_KEEPS_NOTHING,
	GATE_KEEPS_IGNORED, /* the new files that git ignores */
	GATE_KEEPS_NEW,     /* every new file; and the edits of a lone check */
	GATE_KEEPS_ALL,
};

/* For those who want more of each check than its output.  `after` may add to the result. */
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

/* The same, with these in place of the request's `cwd`, `keep` and `keepIgnored`. */
json_t *gate_run_in(const json_t *request, struct gate_setting, struct status *);

#endif
