/*
 * All that discovery knows, as data.  To teach it an ecosystem, add a row to ecosystems.c
 * with its clues and rules, and a case to t/21-discover*.bats.
 *
 * Clues and rules give values to names.  They are tried in order, clues first, and the
 * first to fit settles its name.  In the text of a rule, {name} is that value, or nothing.
 *
 * A condition is a list of terms that must all hold.  A term is a|b|c, of which one must be
 * there, or !a|b|c, of which none may.  Each is a {name} that is settled, or a path in the
 * repository: a shell pattern, where a leading "**" and slash mean any folder.  The file
 * behind a rule's first term is the source of its value.
 *
 * These names are read by discover.c; all others are the ecosystem's own:
 *
 *	test lint typecheck build install	the commands
 *	guess		a test command to fall back on if neither a manifest nor CI names one
 *	counting	what to add to `test` to have it say how many tests ran
 *	language system	facts
 *	in-ci		CI runs these tests
 *	aside		this serves some other part of the repository
 *	isolated	its tools are out of a task runner's reach, in a virtual environment
 *
 * Every `test` and `guess` rule that fits is a candidate, for when the first cannot run.  For more
 * of them the rules are applied again with the first of these names settled, and then with both:
 *
 *	plain		do without the project's own manager, which may not be installed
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

/* A search of some files, as outline.h presents them. */
struct clue {
	const char *name;
	const char *files;   /* terms as in a condition; of a|b, only the first there is read */
	const char *pattern; /* the value is group 1, which a shell will see; else the file */
};

struct rule {
	const char *name;
	const char *when;
	const char *text; /* NULL for the file behind the first term */
};

enum role {
	ROLE_TOOLCHAIN,
	ROLE_TASK_RUNNER, /* it may stand in front of any toolchain */
	ROLE_STOPGAP,     /* it names only what nothing else does */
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

/* Where the evidence is even, the earlier row wins. */
extern const struct ecosystem ecosystems[];

extern const struct clue autotools_clues[], cargo_clues[], ci_clues[], cmake_clues[],
    composer_clues[], go_clues[], gradle_clues[], just_clues[], make_clues[], maven_clues[],
    meson_clues[], mix_clues[], node_clues[], python_clues[], ruby_clues[], script_clues[];
extern const struct rule autotools_rules[], cargo_rules[], ci_rules[], cmake_rules[],
    composer_rules[], go_rules[], gradle_rules[], just_rules[], make_rules[], maven_rules[],
    meson_rules[], mix_rules[], node_rules[], python_rules[], ruby_rules[], script_rules[];

#endif
