#include "policy/discover/discover.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/discover/ecosystem.h"
#include "policy/discover/evidence.h"

/* An ecosystem's score: up to 100 for its number of files beside the largest's, and these. */
enum {
	SCORE_FILES = 100,
	SCORE_IN_CI = 45,
	SCORE_GUESS = -30,
	SCORE_ASIDE = -150,
	SCORE_UNTESTED = -400,
	SCORE_IN_FRONT = 1000,
};

static const char *const kinds[] = { "test", "lint", "typecheck", "build" };

/* One ecosystem of a repository, with its rules applied. */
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

static void
parts_release(struct parts *parts)
{
	for (size_t i = 0; i < parts->count; i++)
		json_decref(parts->each[i].found);
	free(parts->each);
}

static const json_t *
settled(const struct part *part, const char *name)
{
	auto_free char *key = xformat("{%s}", name);

	return get(part->found, key);
}

static const char *
value(const struct part *part, const char *name)
{
	return get_string(settled(part, name), "value");
}

static json_t *
expand(const struct part *part, const char *text)
{
	auto_buf struct buf out = { 0 };

	while (*text) {
		size_t length = *text == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;

		if (length && text[length + 1] == '}') {
			auto_free char *name = xstrndup(text + 1, length);

			buf_puts(&out, get_string_or(settled(part, name), "value", ""));
			text += length + 2;
		} else {
			buf_putc(&out, *text++);
		}
	}
	return string_from_buf(&out);
}

static void
apply_rules(const struct part *part)
{
	const json_t *manifest, *source;

	evidence_holds(part->found, part->ecosystem->when, &manifest);
	for (const struct rule *rule = part->ecosystem->rules; rule->name; rule++) {
		auto_free char *key = xformat("{%s}", rule->name);
		const char *file;

		if (get(part->found, key) || !evidence_holds(part->found, rule->when, &source))
			continue;
		file = get_string(source ? source : manifest, "file");
		put_new(part->found, key,
		    json_pack("{so so}", "file", string_new(file), "value",
			rule->text ? expand(part, rule->text) : string_new(file)));
	}
}

static double
score(const struct part *part, double most_files)
{
	bool tested = settled(part, "test") || settled(part, "guess");

	return SCORE_FILES * part->files / most_files + (settled(part, "in-ci") ? SCORE_IN_CI : 0) +
	    (settled(part, "test") ? 0 : SCORE_GUESS) + (settled(part, "aside") ? SCORE_ASIDE : 0) +
	    (tested ? 0 : SCORE_UNTESTED);
}

static int
by_score(const void *left, const void *right)
{
	const struct part *a = left, *b = right;
	int stopgaps = (a->ecosystem->role == ROLE_STOPGAP) - (b->ecosystem->role == ROLE_STOPGAP);

	if (stopgaps)
		return stopgaps;
	if (a->score != b->score)
		return a->score > b->score ? -1 : 1;
	return a->ecosystem < b->ecosystem ? -1 : 1;
}

/* The best part that is a language's, or NULL. */
static const struct part *
main_part(const struct parts *parts)
{
	for (size_t i = 0; i < parts->count; i++)
		if (settled(&parts->each[i], "language"))
			return &parts->each[i];
	return NULL;
}

/* When CI goes through `make test`, that is the way in, whatever stands behind it. */
static void
promote_task_runners(struct parts *parts)
{
	const struct part *behind = main_part(parts);

	if (behind && settled(behind, "isolated") && settled(behind, "test"))
		return;
	for (struct part *part = parts->each; part < parts->each + parts->count; part++)
		if (part->ecosystem->role == ROLE_TASK_RUNNER && settled(part, "in-ci") &&
		    settled(part, "test"))
			part->score += SCORE_IN_FRONT;
}

static struct parts
weigh(const json_t *survey)
{
	struct parts parts = { xcalloc(json_object_size(survey) + 1, sizeof(*parts.each)) };
	double most_files = 1;

	for (const struct ecosystem *ecosystem = ecosystems; ecosystem->name; ecosystem++) {
		const json_t *entry = get(survey, ecosystem->name);
		struct part *part = &parts.each[parts.count];

		if (!json_is_object(get(entry, "found")))
			continue;
		*part = (struct part){ ecosystem, json_copy(get(entry, "found")),
			get_number(entry, "files", 0) };
		apply_rules(part);
		most_files = part->files > most_files ? part->files : most_files;
		parts.count++;
	}
	for (size_t i = 0; i < parts.count; i++)
		parts.each[i].score = score(&parts.each[i], most_files);
	qsort(parts.each, parts.count, sizeof(*parts.each), by_score);
	promote_task_runners(&parts);
	qsort(parts.each, parts.count, sizeof(*parts.each), by_score);
	return parts;
}

/* As is a package.json that only builds the documentation. */
static bool
is_incidental(const struct parts *parts, const struct part *part)
{
	const struct part *chief = main_part(parts);

	return part->ecosystem->role == ROLE_TOOLCHAIN && chief && part != chief &&
	    settled(chief, "test") && (!settled(part, "test") || settled(part, "aside"));
}

static const json_t *
command_of(const struct parts *parts, const struct part *part, const char *kind)
{
	return is_incidental(parts, part) ? NULL : settled(part, kind);
}

/* A part's guess gives way to whatever test command CI names. */
static const json_t *
best_guess(const struct parts *parts, const struct part *part)
{
	const struct part *last = &parts->each[parts->count - 1];
	const json_t *guess = command_of(parts, part, "guess");

	if (guess && last->ecosystem->role == ROLE_STOPGAP && settled(last, "test"))
		return settled(last, "test");
	return guess;
}

static bool
lists(const json_t *commands, const char *key, const char *text)
{
	each_item (command, commands)
		if (member_is(command, key, text))
			return true;
	return false;
}

static void
add_commands(json_t *answer, const struct parts *parts, const char *kind)
{
	json_t *commands = get(answer, "commands");

	for (const struct part *part = parts->each; part < parts->each + parts->count; part++) {
		const json_t *command = command_of(parts, part, kind);
		bool first_test = equal(kind, "test") && !json_array_size(commands);
		const char *text;

		if (!command && first_test)
			command = best_guess(parts, part);
		if (!(text = get_string(command, "value")) || lists(commands, "cmd", text) ||
		    (part->ecosystem->role == ROLE_STOPGAP && lists(commands, "kind", kind)))
			continue;
		if (first_test)
			put_string(answer, "counting", value(part, "counting"));
		json_array_append_new(commands,
		    json_pack("{ss so so}", "kind", kind, "cmd", string_new(text), "source",
			string_new(get_string(command, "file"))));
	}
}

/* That of the best part, or where that is a task runner with none, of the one behind it. */
static const char *
install_command(const struct parts *parts)
{
	for (const struct part *part = parts->each; part < parts->each + parts->count; part++)
		if (!is_incidental(parts, part) &&
		    (value(part, "install") || part == main_part(parts)))
			return value(part, "install");
	return NULL;
}

static json_t *
commands_at_top(const json_t *survey)
{
	auto_parts struct parts parts = weigh(survey);
	json_t *answer = json_pack("{s[]}", "commands");

	put_string(answer, "install", install_command(&parts));
	for (size_t i = 0; i < COUNT(kinds); i++)
		add_commands(answer, &parts, kinds[i]);
	return answer;
}

double
discover_tested_files(const json_t *survey)
{
	auto_parts struct parts parts = weigh(survey);
	json_auto_t *answer = commands_at_top(survey);

	return lists(get(answer, "commands"), "kind", "test") ? 1 + parts.each[0].files : 0;
}

static void
prefix_member(json_t *object, const char *key, const char *prefix)
{
	auto_free char *whole = xformat("%s%s", prefix, get_string_or(object, key, ""));

	if (get(object, key))
		put_string(object, key, whole);
}

json_t *
discover_commands(const json_t *survey)
{
	const char *folder = get_string(get(survey, "inner"), "folder");
	json_t *answer = commands_at_top(folder ? get_path(survey, "inner.survey") : survey);
	auto_free char *enter = folder ? xformat("cd %s && ", folder) : xstrdup("");
	auto_free char *inside = folder ? xformat("%s/", folder) : xstrdup("");

	prefix_member(answer, "install", enter);
	each_item (command, get(answer, "commands")) {
		prefix_member(command, "cmd", enter);
		prefix_member(command, "source", inside);
	}
	return answer;
}

json_t *
discover_decide(const json_t *request, struct status *status)
{
	json_t *answer = discover_commands(get(request, "survey"));

	(void)status;
	json_object_del(answer, "counting");
	return answer;
}

static void
add_fact(json_t *facts, const char *key, const json_t *finding)
{
	each_item (fact, facts)
		if (member_is(fact, "key", key) && same_member(fact, finding, "value"))
			return;
	if (get(finding, "value") && get(finding, "file"))
		json_array_append_new(facts,
		    json_pack("{ss sO sO}", "key", key, "value", get(finding, "value"), "evidence",
			get(finding, "file")));
}

json_t *
discover_facts(const json_t *survey)
{
	auto_parts struct parts parts = weigh(survey);
	json_t *facts = json_array();

	for (size_t i = 0; i < parts.count; i++) {
		add_fact(facts, "language", settled(&parts.each[i], "language"));
		add_fact(facts, "build.system", settled(&parts.each[i], "system"));
	}
	for (size_t k = 0; k < COUNT(kinds); k++) {
		auto_free char *key = xformat("script.%s", kinds[k]);

		for (size_t i = 0; i < parts.count && !lists(facts, "key", key); i++)
			if (parts.each[i].ecosystem->role != ROLE_STOPGAP)
				add_fact(facts, key, command_of(&parts, &parts.each[i], kinds[k]));
	}
	return facts;
}
