/*
 * usage: histories COUNT SEED
 *
 * Plays tc-run against `tc-ledger next` with dice for agents, gates and crashes, and keeps
 * books of its own to hold the lifecycle to its promises.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/task/next.h"

enum {
	MOST_STEPS = 600
};

struct world {
	json_t *request, *events;
	char base[16], tree[16];
	int serial;
	int ill_luck; /* in a hundred */
	/* The books: the heads at which each was last shown, and what was spent. */
	char scoped[40], reviewed[40], gated[40], proven[40];
	int calls;
	double cost;
	bool faulted[2];
};

static unsigned long long dice;

static int
roll(int sides)
{
	dice = dice * 6364136223846793005ULL + 1442695040888963407ULL;
	return (int)((dice >> 33) % (unsigned)sides);
}

static bool
unlucky(const struct world *world)
{
	return roll(100) < world->ill_luck;
}

static void
require(const struct world *world, bool holds, const char *promise)
{
	if (holds)
		return;
	each_item (event, world->events) {
		json_dumpf(event, stdout, JSON_COMPACT);
		putchar('\n');
	}
	errx(1, "broken: %s", promise);
}

static const char *
heads(const struct world *world)
{
	static char both[40];

	snprintf(both, sizeof(both), "%s/%s", world->base, world->tree);
	return both;
}

static void
note(const struct world *world, char book[40])
{
	snprintf(book, 40, "%s", heads(world));
}

static void
journal(struct world *world, json_t *event)
{
	bool is_park = event_is(event, "park.parked");
	int same = 0;

	json_array_append(world->events, event);
	if (!is_park && !event_is_attempt(event))
		return;
	each_item (earlier, world->events)
		same += (is_park ? event_is(earlier, "park.parked") : event_is_attempt(earlier)) &&
		    same_identity(earlier, event);
	require(world, same <= (is_park ? 8 : 3), "eight parks and three attempts on one identity");
}

static json_t *
binding(const char *model, const char *provider)
{
	return json_pack("{ss ss ss}", "wrapper", "w", "model", model, "provider", provider);
}

static void
start_session(struct world *world)
{
	json_auto_t *event = json_pack("{ss ss ss s{s{s[oo] s[o] s[o] s[] s[o]}}}", "type",
	    "run.started", "runId", "r", "setup", "make deps", "seats", "implementation", "coder",
	    binding("a", "0"), binding("b", "1"), "reviewer", binding("r", "1"), "fixer",
	    binding("f", "0"), "strongerFixer", "resolver", binding("s", "0"));

	journal(world, event);
	world->faulted[0] = world->faulted[1] = false;
}

/* Few trees, so that work often comes back to where it was. */
static void
edit(struct world *world, json_t *receipt)
{
	if (roll(4))
		snprintf(
		    world->tree, sizeof(world->tree), "t%d", roll(4) ? roll(3) : ++world->serial);
	put_string(receipt, "taskHead", world->tree);
}

static void
fail_call(struct world *world, const json_t *order, json_t *receipt)
{
	static const char *const classes[] = { "rate_limited", "rate_limited",
		"provider_unavailable", "provider_unavailable", "timeout", "crash", "transient",
		"auth", "bad_request" };
	const char *failure_class = classes[roll(COUNT(classes))];

	put_string(receipt, "outcome", "failed");
	put_string(receipt, "failureClass", failure_class);
	put_string(receipt, "action", among(failure_class, "auth bad_request") ? "stop" : "retry");
	put_number(receipt, "waitSeconds", roll(2));
	if (equal(failure_class, "auth"))
		world->faulted[*get_string(get(receipt, "binding"), "provider") - '0'] = true;
	if (equal(failure_class, "rate_limited")) {
		put_string(receipt, "parkAction",
		    get_integer(order, "parkCount", 0) < 8 ? "park" : "refuse");
		put_number(receipt, "resetAt", 2e9);
		world->calls--;
	}
}

static void
call(struct world *world, const json_t *order, json_t *receipt)
{
	const json_t *limits = get(world->request, "limits");

	if (!member_is(order, "step", "collect")) {
		require(world, world->calls < get_integer(limits, "maxCalls", 0), "maxCalls");
		require(world, world->cost < get_number(world->request, "maxCost", 1e9),
		    "the cost cap");
		require(world,
		    !world->faulted[*get_string(get(order, "binding"), "provider") - '0'],
		    "nothing more for a provider at fault");
	}
	world->calls++;
	world->cost += 1;
	put_number(receipt, "costUsd", 1);
	put_number(receipt, "seconds", roll(400));
	if (!member_is(order, "seat", "reviewer"))
		edit(world, receipt);
	if (member_is(order, "step", "collect") && roll(2)) {
		put_flag(receipt, "cutOff", true);
		put_string(receipt, "outcome", "failed");
	} else if (unlucky(world)) {
		fail_call(world, order, receipt);
	} else if (member_is(order, "seat", "reviewer") && unlucky(world)) {
		put_string(receipt, "outcome", "failed");
		put_string(receipt, roll(8) ? "verdict" : "voided", "FAIL");
	} else if (member_is(order, "seat", "reviewer")) {
		put_string(receipt, "verdict", "PASS");
		note(world, world->reviewed);
	} else if (unlucky(world) && !roll(8)) {
		put_flag(receipt, "treeCorrupt", true);
	}
}

static void
check(struct world *world, json_t *receipt, char book[40])
{
	if (!unlucky(world)) {
		note(world, book);
		return;
	}
	*book = '\0';
	put_string(receipt, "outcome", "failed");
	put_string(receipt, "failureClass", "gate");
	put_string(receipt, "failureFingerprint", roll(2) ? "x" : "y");
}

static void
scope(struct world *world, json_t *receipt)
{
	bool may_skip = member_is(world->request, "risk", "low") && roll(2);

	check(world, receipt, world->scoped);
	put_flag(receipt, "reviewRequired", !may_skip);
	if (member_is(receipt, "outcome", "failed"))
		edit(world, receipt);
	else if (may_skip)
		note(world, world->reviewed);
}

static void
take_base(struct world *world, json_t *receipt, const char *tree)
{
	snprintf(world->base, sizeof(world->base), "b%d", ++world->serial);
	snprintf(world->tree, sizeof(world->tree), "%s", tree);
	put_string(receipt, "baseHead", world->base);
	put_string(receipt, "baseTree", "t0");
	put_string(receipt, "taskHead", tree);
}

static void
commit(struct world *world, json_t *receipt)
{
	require(world, equal(world->scoped, heads(world)), "in scope");
	require(world, equal(world->reviewed, heads(world)), "a PASS for this very diff");
	require(world, equal(world->proven, heads(world)), "a green gate on this very tree");
	if (roll(20))
		put_string(receipt, "commit", "c");
}

static void
take_step(struct world *world, const json_t *order, json_t *receipt)
{
	const char *step = get_string(order, "step");

	put_string(receipt, "outcome", "passed");
	if (among(step, "code review fix resolve collect")) {
		call(world, order, receipt);
	} else if (among(step, "prepare move")) {
		take_base(world, receipt, equal(step, "move") ? "moved" : "t0");
	} else if (equal(step, "appoint") && json_array_size(get(order, "unhealthyBindings")) < 2) {
		put_new(receipt, "binding",
		    binding("r", json_array_size(get(order, "unhealthyBindings")) ? "0" : "1"));
	} else if (equal(step, "scope")) {
		scope(world, receipt);
	} else if (among(step, "gate checkpoint")) {
		check(world, receipt, equal(step, "gate") ? world->gated : world->proven);
	} else if (equal(step, "repair")) {
		edit(world, receipt);
	} else if (equal(step, "commit")) {
		commit(world, receipt);
	} else if (equal(step, "park")) {
		json_auto_t *woken = json_copy(receipt);

		put_string(woken, "type", "park.woken");
		journal(world, woken);
	}
	put(world->request, "watching", equal(step, "queue") ? get(order, "provider") : NULL);
	journal(world, receipt);
}

/* Returns the task's last status, or NULL while it goes on. */
static const char *
turn(struct world *world)
{
	struct status status = { 0 };
	json_auto_t *order = next_decide(world->request, &status);
	bool crashes = !roll(25);

	each_item (event, get(order, "events")) {
		if (crashes && !roll(3))
			break;
		require(world, event_check(event, &status), status.message);
		journal(world, event);
	}
	if (crashes) {
		start_session(world);
		return NULL;
	}
	if (member_is(order, "step", "done"))
		return member_is(order, "status", "green") ? "green" : "quarantined";
	take_step(world, order, get(order, "receipt"));
	if (!member_is(order, "step", "block"))
		return NULL;
	start_session(world);
	return starts_with(get_string(order, "reason"), "cap_cost") ? "blocked" : NULL;
}

static const char *
live(void)
{
	json_auto_t *events = json_array();
	json_auto_t *request = json_pack("{ss ss ss sO s{si si}}", "runId", "r", "taskId", "t",
	    "risk", roll(3) ? "high" : "low", "events", events, "limits", "maxAttempts",
	    1 + roll(5), "maxCalls", 1 + roll(16));
	struct world world = { request, events, .ill_luck = roll(70) };
	const char *end = NULL;

	if (!roll(8))
		put_number(request, "maxCost", roll(8));
	start_session(&world);
	for (int steps = 0; !end; steps++) {
		require(&world, steps < MOST_STEPS, "every task ends");
		end = turn(&world);
	}
	return end;
}

int
main(int argc, char **argv)
{
	json_auto_t *ends = json_object();

	if (argc != 3)
		errx(2, "usage: histories COUNT SEED");
	dice = strtoull(argv[2], NULL, 10);
	for (long count = strtol(argv[1], NULL, 10); count > 0; count--) {
		const char *end = live();

		put_number(ends, end, get_number(ends, end, 0) + 1);
	}
	json_dumpf(ends, stdout, JSON_SORT_KEYS);
	putchar('\n');
	/* Dice that never reached one of the three ends would have shown little. */
	return json_object_size(ends) != 3;
}
