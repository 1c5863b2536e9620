/*
 * A filter for the tests of lib/filter.  `follow` keeps one follower for all its requests, and
 * `echo` and `echo3` decide whatever a test tells them to, under versions 1 and 3 of their rules.
 */
#include "filter/filter.h"
#include "filter/journal.h"

static const struct field follow_fields[] = {
	{ "journal", FIELD_STRING, true, .option = "-j" },
	{ "upTo", FIELD_COUNT },
	{ 0 },
};

static const struct field echo_fields[] = {
	{ "answer", FIELD_ANY, true },
	{ "append", FIELD_FLAG },
	{ 0 },
};

static struct journal_follower *follower;

static bool
note_seq(void *seen, json_t *event, struct status *status)
{
	(void)status;
	return json_array_append(seen, get(event, "seq")) == 0;
}

static json_t *
follow(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *seen = json_array();
	long long last_seq;

	(void)call;
	if (!follower)
		follower = journal_follower_new(get_string(request, "journal"));
	if (!journal_follower_read(
		follower, get_integer(request, "upTo", 0), note_seq, seen, &last_seq, status))
		return NULL;
	return json_pack("{sO sI}", "seen", seen, "lastSeq", (json_int_t)last_seq);
}

static json_t *
echo(const json_t *request, struct status *status)
{
	(void)status;
	return json_deep_copy(get(request, "answer"));
}

static const struct verb verbs[] = {
	{ .name = "follow", .fields = follow_fields, .prints = "seen lastSeq", .act = follow },
	{ .name = "echo", .fields = echo_fields, .decide = echo },
	{ .name = "echo3", .fields = echo_fields, .decide = echo, .rules = 3 },
	{ 0 },
};

int
main(int argc, char **argv)
{
	int code = filter_main(&(struct program){ "journal_filter", verbs }, argc, argv);

	journal_follower_free(follower);
	return code;
}
