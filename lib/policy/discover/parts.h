/* The ecosystems that a survey found, each with its rules applied, in the order of their weight. */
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

/* The best first. */
struct parts {
	struct part *each;
	size_t count;
};

#define auto_parts __attribute__((cleanup(parts_release)))

struct parts parts_weigh(const json_t *survey);
void parts_release(struct parts *);
/* The best part that is a language's, or NULL. */
const struct part *parts_main(const struct parts *);
/* The best part's install command, or if it is a task runner with none, that of the one behind. */
const char *parts_install(const struct parts *);
/* As is a package.json that only builds the documentation. */
bool part_is_incidental(const struct parts *, const struct part *);

/* Adds to `found` each name that a rule settles. */
void part_apply_rules(const struct part *);
/* Lends the {file, value} of a name, or just its value; NULL if it is not settled. */
const json_t *part_finding(const struct part *, const char *name);
const char *part_value(const struct part *, const char *name);
/* The text of a rule, with the value of each {name} put in. */
json_t *part_expand(const struct part *, const char *text);

#endif
