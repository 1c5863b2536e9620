/*
 * A simulated night.  world.c plays git, and steps.c the agents and the gate; books.c holds the
 * scheduler to its promises; nights.c plays tc-run, and person.c the person.
 *
 * A tree is a set of changes, written as one character for each task and one for the person, so
 * what a gate would say of any tree is known.  Tasks are named a, b, c and so on.
 */
#ifndef TC_NIGHT_H
#define TC_NIGHT_H

#include "base/json.h"

enum {
	MOST_TASKS = 5,
	PERSON = MOST_TASKS,
	AUTHORS,
	MOST_CHANGES = 'z' - '0',
	MOST_COMMITS = 200,
	MOST_JOBS = 32,
};

/* An author's changes are numbered. */
enum {
	NO_CHANGE,
	CONFLICT_MARKERS,
	FIRST_CHANGE,
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_task(item, night) \
	for (struct task *item = (night)->tasks; item < (night)->tasks + (night)->task_count; \
	     item++)
#define each_job(item, night) \
	for (struct job *item = (night)->jobs; item < (night)->jobs + (night)->job_count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

struct tree {
	char name[AUTHORS + 1];
};

/* The sets have a bit for each author. */
struct change {
	bool is_red;
	unsigned red_with, conflicts_with;
};

struct commit {
	struct tree tree;
	int parent;
	int author;
	bool is_on_branch;
};

struct task {
	char id[2];
	int number, wave;
	unsigned blocked_by, after, overlaps; /* a bit for each earlier task */
	struct tree edited;                   /* what a person has left in its workspace */

	/* The books. */
	int base;
	struct tree tree;
	bool begun, landed, quarantined, stopped;
	bool was_tried; /* it has been stacked or proved */
	bool is_red;    /* on its own base, when that was last proved */
	bool was_resolved;
	bool skipped, rejected;
	bool was_unlanded, was_already_done;
	char scoped[32], reviewed[32]; /* the diff that each was last shown for */
	int mishaps, attempts, proof_count;
	int joined; /* the decision that put it in the queue, or 0 */
	char wait[32];
	json_t *proofs; /* tree: whether it was judged green */
};

/* A step does its work, then journals its receipt, and only then is seen to end. */
struct job {
	json_t *act;
	enum {
		JOB_STARTED,
		JOB_WORKED,
		JOB_JOURNALLED
	} stage;
	bool cancelled;
};

struct night {
	unsigned long long seed;
	int ill_luck; /* in a hundred */
	int agent_slots, proof_slots;
	struct task tasks[MOST_TASKS];
	int task_count;
	struct job jobs[MOST_JOBS];
	int job_count;
	json_t *journal;
	int decisions, visits;

	struct change changes[AUTHORS][MOST_CHANGES];
	int change_counts[AUTHORS];
	struct commit commits[MOST_COMMITS];
	int commit_count, head;
	bool is_open;   /* the session is past its baseline */
	bool probes;    /* its bindings ask for them */
	int outages[2]; /* for each provider, how many more probes fail */
	char gate[2];   /* its proofHash */

	/* The books. */
	json_t *proved;    /* proof id: "GATE TREE" */
	json_t *baselines; /* "GATE TREE": true */
	json_t *greens;    /* "GATE TASK PARENT-TREE TREE": true */
	json_t *parked;    /* provider: true */
	json_t *seen;      /* lent; what happened: how often, over all nights */
};

/* world.c and steps.c */
void dice_seed(unsigned long long);
int roll(int sides);
bool unlucky(const struct night *);
void world_init(struct night *);
struct task *task_named(struct night *, const char *id);
int commit_named(const char *name);
int make_commit(struct night *, struct tree, int parent, int author);
void move_branch(struct night *, int commit);
void put_commit(json_t *object, const char *key, int commit);
void put_branch(const struct night *, json_t *object);
struct tree tree_named(const char *name);
struct tree with_new_change(struct night *, struct tree, int author, bool is_good);
void commit_as_person(struct night *);
/* Whether the tree fails a test that its parent passes. */
bool is_worse(const struct night *, struct tree, struct tree parent);
/* Puts the task's change on another tree.  Returns false for a conflict. */
bool merge(const struct night *, const struct task *, struct tree *onto);
void journal(struct night *, json_t *event);
json_t *roster(const struct night *);
/* Does what the act asks, and fills in its receipt. */
void work(struct night *, json_t *act);

/* person.c */
/* Now and then commits to the branch, or skips, mends or releases a task. */
void person_visits(struct night *);
/* Now and then takes commits off the branch, and rejects the first of them. */
void person_rewinds(struct night *);

/* books.c and slots.c */
/* Those of a set of tasks that have neither landed nor stopped. */
unsigned to_come(struct night *, unsigned set);
void require(const struct night *, bool holds, const char *promise);
void count(struct night *, const char *what);
void books_note_event(struct night *, const json_t *event);
/* The scheduler is given an event. */
void books_note_reading(struct night *, const json_t *event);
/* These two come before and after the steps of a decision are started. */
void books_check_acts(struct night *, const json_t *acts);
void books_check_slots(struct night *, bool waits);
void books_check_landing(struct night *, const struct task *, const struct commit *);
void books_check_end(struct night *, long long exit_code);

#endif
