/*
 * The tables that drive discovery.  To add an ecosystem, add a row to ecosystems.c with its clues
 * and rules, and a case to t/21-discover*.bats.
 *
 * Clues and rules give values to names.  They are tried in order, clues first, and the first that
 * matches sets the name.  In the text of a rule, {name} expands to that value, or to nothing if the
 * name is not set.
 *
 * A condition is a list of terms that must all hold.  The term a|b|c holds if any of its words is
 * present, and !a|b|c holds if none is.  A word is a {name} that is set, a {name=value}, or a path
 * in the repository.  A path is a shell pattern, in which a leading "**" and slash match any
 * folder.  The file that satisfied a rule's first term is reported as the source of its value.
 *
 * Discovery reads the names below.  Every other name is private to its ecosystem.
 *
 *	test lint typecheck build install	the commands
 *	guess		a test command to fall back on if neither a manifest nor CI names one
 *	counting	the arguments that make `test` report how many tests ran
 *	language system	the facts: the language and the build system
 *	in-ci		set if CI runs these tests
 *	aside		set if this ecosystem only supports another part of the repository
 *	isolated	set if its tools are in a virtual environment that a task runner lacks
 *
 * Every `test` and `guess` rule that matches yields a candidate, to be tried if the first cannot
 * run.  To find more candidates, the rules are applied again with `plain` set, and then with both
 * of these names set:
 *
 *	plain		do without the project's package manager, which may not be installed
 *	bare		install nothing, and use what the machine has
 */
#ifndef TC_ECOSYSTEM_H
#define TC_ECOSYSTEM_H

#define WORKFLOWS ".github/workflows/*.y*ml"
/* Starts a pattern for something that CI runs; see workflow.h. */
#define CI_RUNS "^line: (?:.*[ ;&(])?"
#define GUIDE "CONTRIBUTING* .github/CONTRIBUTING* DEVELOP*.md HACKING*"
/* Starts a pattern for a command that a guide shows, on a line of its own or as code. */
#define GUIDE_SHOWS "(?:^[ \\t$]*|`)"

/* A clue searches some files, in the form that outline.h describes. */
struct clue {
	const char *name;
	const char *files;   /* terms as in a condition; of a|b, the first that exists is read */
	const char *pattern; /* the value, which a shell may see, is group 1 or else the path */
};

struct rule {
	const char *name;
	const char *when;
	const char *text; /* if NULL, the value is the path that satisfied the first term */
};

enum role {
	ROLE_TOOLCHAIN,
	ROLE_TASK_RUNNER, /* such as make, which may run any toolchain */
	ROLE_STOPGAP,     /* its commands are used only if no other ecosystem has any */
};

/* Each of these arrays ends with { 0 }. */
struct ecosystem {
	const char *name;
	const char *when;       /* a condition on paths alone */
	const char *extensions; /* a word list; its weight is how many such files there are */
	const struct clue *clues;
	const struct rule *rules;
	enum role role;
};

/* Of two ecosystems with the same score, the earlier row wins. */
extern const struct ecosystem ecosystems[];

extern const struct clue autotools_clues[], cargo_clues[], ci_clues[], cmake_clues[],
    composer_clues[], go_clues[], gradle_clues[], just_clues[], make_clues[], maven_clues[],
    meson_clues[], mix_clues[], node_clues[], python_clues[], ruby_clues[], script_clues[];
extern const struct rule autotools_rules[], cargo_rules[], ci_rules[], cmake_rules[],
    composer_rules[], go_rules[], gradle_rules[], just_rules[], make_rules[], maven_rules[],
    meson_rules[], mix_rules[], node_rules[], python_rules[], ruby_rules[], script_rules[];

#endif
