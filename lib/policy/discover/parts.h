/* A part is an ecosystem that a survey found, with its rules applied and its score computed. */
#ifndef TC_PARTS_H
#define TC_PARTS_H

#include "base/json.h"
#include "policy/discover/ecosystem.h"

struct part {
	const struct ecosystem *ecosystem;
	json_t *found;
	double files;
	double score;
};

/* The parts are sorted with the highest score first. */
struct parts {
	struct part *each;
	size_t count;
};

#define auto_parts __attribute__((cleanup(parts_release)))

struct parts parts_weigh(const json_t *survey);
void parts_release(struct parts *);
/* Returns the best part that has a language, or NULL. */
const struct part *parts_main(const struct parts *);
/* Returns the first install command among the parts, looking no further than parts_main(). */
const char *parts_install(const struct parts *);
/* Whether the part only supports the main one, like a package.json that builds documentation. */
bool part_is_incidental(const struct parts *, const struct part *);

/* Adds to `found` each name that a rule sets. */
void part_apply_rules(const struct part *);
/* These lend the {file, value} of a name, or just its value.  They return NULL if it is not set. */
const json_t *part_finding(const struct part *, const char *name);
const char *part_value(const struct part *, const char *name);
/* Returns the text of a rule with each {name} replaced by its value. */
json_t *part_expand(const struct part *, const char *text);

#endif
