#include "policy/discover/parts.h"

#include <stdlib.h>
#include <string.h>

#include "policy/discover/evidence.h"

/* A part scores up to 100 for its file count relative to the largest part, plus these amounts. */
enum {
	SCORE_FILES = 100,
	SCORE_IN_CI = 45,
	SCORE_GUESS = -30,
	SCORE_ASIDE = -150,
	SCORE_UNTESTED = -400,
	SCORE_IN_FRONT = 1000,
};

void
parts_release(struct parts *parts)
{
	for (size_t i = 0; i < parts->count; i++)
		json_decref(parts->each[i].found);
	free(parts->each);
}

const json_t *
part_finding(const struct part *part, const char *name)
{
	auto_free char *key = xformat("{%s}", name);

	return get(part->found, key);
}

const char *
part_value(const struct part *part, const char *name)
{
	return get_string(part_finding(part, name), "value");
}

json_t *
part_expand(const struct part *part, const char *text)
{
	auto_buf struct buf out = { 0 };

	while (*text) {
		size_t length = *text == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;

		if (length && text[length + 1] == '}') {
			auto_free char *name = xstrndup(text + 1, length);

			buf_puts(&out, get_string_or(part_finding(part, name), "value", ""));
			text += length + 2;
		} else {
			buf_putc(&out, *text++);
		}
	}
	return string_from_buf(&out);
}

void
part_apply_rules(const struct part *part)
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
			rule->text ? part_expand(part, rule->text) : string_new(file)));
	}
}

static double
score(const struct part *part, double most_files)
{
	bool tested = part_finding(part, "test") || part_finding(part, "guess");

	return SCORE_FILES * part->files / most_files +
	    (part_finding(part, "in-ci") ? SCORE_IN_CI : 0) +
	    (part_finding(part, "test") ? 0 : SCORE_GUESS) +
	    (part_finding(part, "aside") ? SCORE_ASIDE : 0) + (tested ? 0 : SCORE_UNTESTED);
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

const struct part *
parts_main(const struct parts *parts)
{
	for (size_t i = 0; i < parts->count; i++)
		if (part_finding(&parts->each[i], "language"))
			return &parts->each[i];
	return NULL;
}

/* If CI runs the tests through a task runner, as in `make test`, that runner is ranked first. */
static void
promote_task_runners(struct parts *parts)
{
	const struct part *behind = parts_main(parts);

	if (behind && part_finding(behind, "isolated") && part_finding(behind, "test"))
		return;
	for (struct part *part = parts->each; part < parts->each + parts->count; part++)
		if (part->ecosystem->role == ROLE_TASK_RUNNER && part_finding(part, "in-ci") &&
		    part_finding(part, "test"))
			part->score += SCORE_IN_FRONT;
}

struct parts
parts_weigh(const json_t *survey)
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
		part_apply_rules(part);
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

bool
part_is_incidental(const struct parts *parts, const struct part *part)
{
	const struct part *chief = parts_main(parts);

	return part->ecosystem->role == ROLE_TOOLCHAIN && chief && part != chief &&
	    part_finding(chief, "test") &&
	    (!part_finding(part, "test") || part_finding(part, "aside"));
}

const char *
parts_install(const struct parts *parts)
{
	for (const struct part *part = parts->each; part < parts->each + parts->count; part++)
		if (!part_is_incidental(parts, part) &&
		    (part_value(part, "install") || part == parts_main(parts)))
			return part_value(part, "install");
	return NULL;
}
