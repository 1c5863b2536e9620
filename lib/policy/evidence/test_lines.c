#include "policy/evidence/test_lines.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/evidence/diff.h"

#define RUNNER_KEYS "jest mocha ava vitest tap c8 nyc"

static void
add_setting(json_t *lines, const char *name, const json_t *value)
{
	auto_free char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
	auto_free char *line = xformat("%s: %s", name, text ? text : "");

	push_string(lines, line);
}

static bool
is_test_script(const char *name)
{
	return starts_with(name, "test") || among(name, "pretest posttest");
}

static bool
is_run_by_test_script(const char *name, const json_t *scripts)
{
	auto_free char *call = xformat("run %s", name);

	each_member (caller, script, scripts)
		if (is_test_script(caller) && json_is_string(script) &&
		    strstr(json_string_value(script), call))
			return true;
	return false;
}

static json_t *
json_lines(const char *text)
{
	json_auto_t *manifest =
	    *text ? json_loads(text + bom_length(text, strlen(text)), 0, NULL) : json_object();
	const json_t *scripts = get(manifest, "scripts");
	json_t *lines = manifest ? json_array() : NULL;

	each_member (name, script, scripts)
		if (is_test_script(name) || is_run_by_test_script(name, scripts))
			add_setting(lines, name, script);
	each_member (runner, settings, manifest) {
		if (!among(runner, RUNNER_KEYS))
			continue;
		each_member (name, value, settings)
			add_setting(lines, name, value);
	}
	return lines;
}

/*
 * A line belongs to the part if it matches `alone`, or if it lies between a line that matches
 * `opens` and the next line that matches `closes`.
 */
struct part {
	struct pattern opens, closes, alone;
};

static struct part sections = {
	{ "^\\[(?!.*(?:dependenc|extras)).*(?:test|tox|coverage)" },
	{ "^\\[" },
	{ "^(?:autotests|doctest|test|harness) *= *(?:true|false)" },
};
static struct part recipes = {
	{ "^(?:[\\w./-]*[-_])?(?:tests?|check)(?:[-_][\\w-]*)?(?: [^:=]*)? *:(?!=)" },
	{ "^[^\\s#]" },
	{ "^\\.IGNORE\\b" },
};
static struct part cmake = {
	{ "(?i)^\\s*(?:add_test|set_tests_properties|set_property *\\( *TEST|\\w+_discover_tests)\\b" },
	{ "^\\s*\\w+ *\\(" },
	{ "(?i)^\\s*(?:enable_testing|(?:add_subdirectory|option) *\\(.*test|"
	  "(?:add_test|set_tests_properties|set_property *\\( *TEST|\\w+_discover_tests)\\b)" },
};
static struct part mentions = {
	{ "(*FAIL)" },
	{ "^" },
	{ "(?i)^(?!.*(?:Implementation|RuntimeOnly|<scope>|^gem |_dependency|=\\d)).*\\btest" },
};

static json_t *
part_lines(struct part *part, const char *text)
{
	unsigned long give_ups = pattern_give_ups();
	auto_buf struct buf kept = { 0 };
	bool inside = false;

	for (text += bom_length(text, strlen(text)); *text;) {
		size_t length = strcspn(text, "\n");
		bool opens = pattern_find(&part->opens, text, length, NULL);

		inside = opens || (inside && !pattern_find(&part->closes, text, length, NULL));
		if ((inside && !opens) || pattern_find(&part->alone, text, length, NULL)) {
			buf_add(&kept, text, length);
			buf_putc(&kept, '\n');
		}
		text += length + (text[length] != '\0');
	}
	return pattern_give_ups() == give_ups ? lines_of(buf_string(&kept)) : NULL;
}

static bool
has_sections(const char *path)
{
	return ends_with(path, ".toml") || ends_with(path, ".ini") || ends_with(path, ".cfg");
}

static bool
has_recipes(const char *path)
{
	return ends_with(path, ".mk") ||
	    among(basename(path), "Makefile makefile GNUmakefile Makefile.am justfile Justfile");
}

bool
manifest_builds(const char *path)
{
	return has_recipes(path) || among(basename(path), "CMakeLists.txt meson.build");
}

json_t *
manifest_test_lines(const char *path, const char *text)
{
	const char *name = basename(path);

	if (among(name, "package.json composer.json"))
		return json_lines(text);
	if (has_sections(path))
		return part_lines(&sections, text);
	if (has_recipes(path))
		return part_lines(&recipes, text);
	if (equal(name, "CMakeLists.txt"))
		return part_lines(&cmake, text);
	/* These remaining manifests only list dependencies. */
	if (ends_with(name, ".txt") || ends_with(name, ".json") || starts_with(name, "go."))
		return json_array();
	return part_lines(&mentions, text);
}

bool
lines_loosen(const json_t *lines)
{
	static struct pattern loose = {
		"(?i)\\|\\||(?:will|should)_fail|disabled|skip|ignore|exclude|deselect|addopts|"
		"pass_regular|false|^p(?:re|ost)test"
	};

	each_item (line, lines)
		if (pattern_matches(&loose, json_string_value(line)))
			return true;
	return false;
}

/* By convention the tests come last in a Rust file. */
json_t *
rust_test_lines(const char *text)
{
	const char *module = strstr(text, "#[cfg(test)]"), *test = strstr(text, "#[test]");

	if (!test && !strstr(text, "::test]"))
		return json_array();
	return lines_of(module && (!test || module < test) ? module : test ? test : text);
}

/* The match's groups are the indentation, a quote character and the test's name. */
static bool
find_declaration(const char *text, const char *end, struct match *match)
{
	static struct pattern declares = {
		"(?:\\A(?:\\xef\\xbb\\xbf)?|[\\n;])([ \\t]*+)(?|"
		"(?:it|test)(?:\\.(?:only|concurrent|failing|fails))?\\(\\s*(['\"`])(.+?)(?<!\\\\)\\2|"
		"(?:async )?def ()(test\\w*)\\(|func ()(Test(?!Main\\b)\\w*)\\(|"
		"(?:#\\[.*?\\]\\s*)*?#\\[(?:\\w+::)?test\\]\\s*(?:#\\[.*?\\]\\s*)*(?:async )?fn ()(\\w+))"
	};

	return pattern_find(&declares, text, (size_t)(end - text), match);
}

static const char *
end_of(const struct match *match)
{
	return match->group[0].start + match->group[0].length;
}

/* A test that is indented further is a subtest, and belongs to this test's body. */
static const char *
end_of_body(const struct match *test, const char *end)
{
	struct match next;

	for (const char *at = end_of(test); find_declaration(at, end, &next); at = end_of(&next))
		if (next.group[1].length <= test->group[1].length)
			return next.group[0].start;
	return end;
}

json_t *
test_bodies(const char *text)
{
	const char *end = text + strlen(text);
	json_t *tests = json_array();
	struct match match;

	for (; find_declaration(text, end, &match); text = end_of(&match)) {
		auto_free char *name = span_string(match.group[3]);
		auto_free char *head = span_string(match.group[0]);
		const char *body =
		    strstr(head, "#[should_panic") ? match.group[0].start : end_of(&match);
		size_t length = (size_t)(end_of_body(&match, end) - body);

		while (length && isspace((unsigned char)body[length - 1]))
			length--;
		json_array_append_new(tests,
		    json_pack("{so so}", "name", string_new(name), "body",
			json_stringn_nocheck(body, length)));
	}
	return tests;
}

json_t *
declared_tests(const char *text)
{
	json_auto_t *tests = test_bodies(text ? text : "");
	json_t *names = json_array();

	each_item (test, tests)
		json_array_append(names, get(test, "name"));
	return names;
}
