#include "policy/discover/discover.h"

#include "base/text.h"
#include "policy/discover/evidence.h"
#include "policy/discover/parts.h"

enum {
	MOST_CANDIDATES = 6
};

static const char *const kinds[] = { "test", "lint", "typecheck", "build" };

static const json_t *
command_of(const struct parts *parts, const struct part *part, const char *kind)
{
	return part_is_incidental(parts, part) ? NULL : part_finding(part, kind);
}

/* If CI names a test command, that command is preferred to a part's guess. */
static const json_t *
best_guess(const struct parts *parts, const struct part *part)
{
	const struct part *last = &parts->each[parts->count - 1];
	const json_t *guess = command_of(parts, part, "guess");

	if (guess && last->ecosystem->role == ROLE_STOPGAP && part_finding(last, "test"))
		return part_finding(last, "test");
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
			put_string(answer, "counting", part_value(part, "counting"));
		json_array_append_new(commands,
		    json_pack("{ss so so}", "kind", kind, "cmd", string_new(text), "source",
			string_new(get_string(command, "file"))));
	}
}

static json_t *
commands_at_top(const json_t *survey)
{
	auto_parts struct parts parts = parts_weigh(survey);
	json_t *answer = json_pack("{s[]}", "commands");

	put_string(answer, "install", parts_install(&parts));
	for (size_t i = 0; i < COUNT(kinds); i++)
		add_commands(answer, &parts, kinds[i]);
	return answer;
}

double
discover_tested_files(const json_t *survey)
{
	auto_parts struct parts parts = parts_weigh(survey);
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

/* Rewrites the commands of the survey's inner folder so that they run from the top folder. */
static json_t *
enter_inner(json_t *answer, const json_t *survey)
{
	const char *folder = get_string(get(survey, "inner"), "folder");
	auto_free char *enter = xformat("cd %s && ", folder), *inside = xformat("%s/", folder);

	prefix_member(answer, "install", enter);
	each_item (command, get(answer, "commands")) {
		prefix_member(command, "cmd", enter);
		prefix_member(command, "source", inside);
	}
	return answer;
}

static bool
has_inner(const json_t *survey)
{
	return get_string(get(survey, "inner"), "folder");
}

json_t *
discover_commands(const json_t *survey)
{
	if (!has_inner(survey) || discover_tested_files(survey))
		return commands_at_top(survey);
	return enter_inner(commands_at_top(get_path(survey, "inner.survey")), survey);
}

bool
discover_has_project_at_top(const json_t *survey)
{
	auto_parts struct parts parts = parts_weigh(survey);
	const struct part *chief = parts_main(&parts);

	return chief && (part_finding(chief, "test") || part_finding(chief, "guess"));
}

/*
 * A toolchain's candidate has that toolchain's own install command and other checks.  Any other
 * candidate takes them from `whole`, the result for the whole repository.
 */
static void
add_candidate(json_t *candidates, const struct part *part, const char *test, const json_t *whole)
{
	bool stands_alone = part->ecosystem->role == ROLE_TOOLCHAIN;
	const char *install =
	    stands_alone ? part_value(part, "install") : get_string(whole, "install");
	json_t *candidate, *commands;

	if (says_nothing(install))
		install = NULL;
	/* A test command is offered again only without its install, since the install may fail. */
	each_item (earlier, candidates)
		if (member_is(get_path(earlier, "commands.0"), "cmd", test) &&
		    (install || !get(earlier, "install")))
			return;
	commands = json_pack("[{ss so}]", "kind", "test", "cmd", string_new(test));
	candidate = json_pack("{so}", "commands", commands);
	json_array_append_new(candidates, candidate);
	put_string(candidate, "counting", part_value(part, "counting"));
	put_string(candidate, "install", install);
	for (size_t i = 1; stands_alone && i < COUNT(kinds); i++)
		if (part_value(part, kinds[i]))
			json_array_append_new(commands,
			    json_pack("{ss so}", "kind", kinds[i], "cmd",
				string_new(part_value(part, kinds[i]))));
	each_item (command, stands_alone ? NULL : get(whole, "commands"))
		if (!member_is(command, "kind", "test"))
			json_array_append_new(commands, json_deep_copy(command));
}

/* Adds a candidate for every `test` or `guess` rule that matches, not only for the first. */
static void
add_candidates_of(json_t *candidates, const struct part *part, const json_t *whole)
{
	const json_t *source;

	if (part_value(part, "test"))
		add_candidate(candidates, part, part_value(part, "test"), whole);
	for (const struct rule *rule = part->ecosystem->rules; rule->name; rule++)
		if (among(rule->name, "test guess") &&
		    evidence_holds(part->found, rule->when, &source)) {
			json_auto_t *test = part_expand(part, rule->text);

			add_candidate(candidates, part, json_string_value(test), whole);
		}
}

/* The tests of another language cannot stand in, as they pass even if the main code is broken. */
static bool
can_stand_in(const struct parts *parts, const struct part *part)
{
	const struct part *chief = parts_main(parts);

	return part->ecosystem->role != ROLE_TOOLCHAIN ||
	    (!part_is_incidental(parts, part) &&
		(!chief || equal(part->ecosystem->extensions, chief->ecosystem->extensions)));
}

static json_t *
candidates_at_top(const json_t *survey)
{
	static const char *const concessions[] = { "{plain}", "{bare}" };
	auto_parts struct parts parts = parts_weigh(survey);
	json_auto_t *whole = commands_at_top(survey);
	json_t *candidates = json_array();

	if (!lists(get(whole, "commands"), "kind", "test"))
		return candidates;
	json_array_append(candidates, whole);
	for (const struct part *part = parts.each; part < parts.each + parts.count; part++) {
		json_auto_t *found = json_copy(get(get(survey, part->ecosystem->name), "found"));

		if (!can_stand_in(&parts, part))
			continue;
		add_candidates_of(candidates, part, whole);
		for (size_t i = 0; i < COUNT(concessions); i++) {
			json_auto_t *conceded = NULL;

			put_new(found, concessions[i], json_object());
			conceded = json_copy(found);
			part_apply_rules(&(struct part){ part->ecosystem, conceded });
			add_candidates_of(
			    candidates, &(struct part){ part->ecosystem, conceded }, whole);
		}
	}
	return candidates;
}

json_t *
discover_candidates(const json_t *survey)
{
	json_t *candidates = candidates_at_top(survey);
	json_auto_t *inner =
	    has_inner(survey) ? candidates_at_top(get_path(survey, "inner.survey")) : NULL;

	each_item (candidate, inner)
		json_array_append(candidates, enter_inner(candidate, survey));
	while (json_array_size(candidates) > MOST_CANDIDATES)
		json_array_remove(candidates, MOST_CANDIDATES);
	return candidates;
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
	auto_parts struct parts parts = parts_weigh(survey);
	json_t *facts = json_array();

	for (size_t i = 0; i < parts.count; i++) {
		add_fact(facts, "language", part_finding(&parts.each[i], "language"));
		add_fact(facts, "build.system", part_finding(&parts.each[i], "system"));
	}
	for (size_t k = 0; k < COUNT(kinds); k++) {
		auto_free char *key = xformat("script.%s", kinds[k]);

		for (size_t i = 0; i < parts.count && !lists(facts, "key", key); i++)
			if (parts.each[i].ecosystem->role != ROLE_STOPGAP)
				add_fact(facts, key, command_of(&parts, &parts.each[i], kinds[k]));
	}
	return facts;
}
