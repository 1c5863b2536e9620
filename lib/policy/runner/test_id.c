#include "policy/runner/test_id.h"

#include <ctype.h>
#include <string.h>

#include "base/containers.h"
#include "base/pattern.h"
#include "base/text.h"

#define SOURCE_FILE "\\S+?\\.(?:[cm]?[jt]sx?|py|rb|bats|php|rs|go|t|sh|exs)"

struct parts {
	char *file;  /* or NULL */
	char *names; /* with a space for each joint */
};

#define auto_parts __attribute__((cleanup(parts_release)))

static void
parts_release(struct parts *parts)
{
	free_indirect(&parts->file);
	free_indirect(&parts->names);
}

/* Cargo's package or target is printed only for a failure, and only TAP escapes a `#`. */
static struct parts
split(const char *id)
{
	static struct pattern place = {
		"^(?:-(?:p|-lib|-bin|-test|-doc|-example)[^>]{0,200} > |[\\w-]++ > (?=\\S+\\.rs > ))?"
		"(?:(" SOURCE_FILE ")(?: > |::|\\z))?"
	};
	static struct pattern joint = { " > | › |::" }, escape = { "\\\\([#\\\\])" };
	auto_buf struct buf spaced = { 0 };
	struct match match = { 0 };
	struct buf names = { 0 };

	if (pattern_find(&place, id, strlen(id), &match))
		id += match.group[0].length;
	pattern_replace(&joint, id, strlen(id), " ", &spaced);
	pattern_replace(&escape, buf_string(&spaced), spaced.length, "$1", &names);
	return (struct parts){ span_string(match.group[1]), buf_take(&names) };
}

bool
looks_like_source_file(const char *name)
{
	static struct pattern file = { "^" SOURCE_FILE "\\z" };

	return pattern_matches(&file, name);
}

bool
same_file(const char *a, const char *b)
{
	const char *longer = strlen(a) > strlen(b) ? a : b, *shorter = longer == a ? b : a;
	size_t extra = strlen(longer) - strlen(shorter);

	return ends_with(longer, shorter) && (!extra || longer[extra - 1] == '/');
}

/* Builds an id from `unit`, `file` and `name`, which runner.h describes. */
static char *
test_id(const json_t *test, const char *joint)
{
	const char *unit = get_string(test, "unit"), *file = get_string(test, "file");

	return xformat("%s%s%s%s%s", unit ? unit : "", unit ? joint : "", file ? file : "",
	    file ? joint : "", get_string_or(test, "name", ""));
}

void
add_test(json_t *by_id, const json_t *test, const char *joint)
{
	auto_free char *id = test_id(test, joint);
	json_t *first = get(by_id, id);
	long long namesakes = get_integer(first, "namesakes", 1) + 1;
	auto_free char *numbered = xformat("%s #%lld", id, namesakes);

	if (first)
		put_number(first, "namesakes", (double)namesakes);
	put(by_id, first ? numbered : id, test);
}

static void
index_add_one(json_t *index, const char *id)
{
	auto_parts struct parts parts = split(id);

	push_string(get_array(index, parts.names), parts.file ? parts.file : "");
}

void
index_add(json_t *index, const json_t *ids)
{
	each_item (id, ids)
		if (json_is_string(id))
			index_add_one(index, json_string_value(id));
}

json_t *
index_new(const json_t *ids)
{
	json_t *index = json_object();

	index_add(index, ids);
	return index;
}

bool
index_holds(const json_t *index, const char *id)
{
	auto_parts struct parts parts = split(id);

	each_item (file, get(index, parts.names))
		if (!parts.file || !json_string_length(file) ||
		    same_file(parts.file, json_string_value(file)))
			return true;
	return false;
}

static bool
in_word(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

static bool
holds_words(const char *text, const char *words)
{
	for (const char *at = text; *words && (at = strstr(at, words)); at++)
		if ((at == text || !in_word(at[-1])) && !in_word(at[strlen(words)]))
			return true;
	return false;
}

static bool
target_names(const char *target, const char *id)
{
	auto_parts struct parts wanted = split(target), found = split(id);

	if (holds_words(id, target))
		return true;
	if (wanted.file && found.file && !same_file(wanted.file, found.file))
		return false;
	return *wanted.names ? holds_words(found.names, wanted.names) : wanted.file && found.file;
}

bool
any_target_names(const json_t *targets, const char *id)
{
	each_item (target, targets)
		if (target_names(json_string_value(target), id))
			return true;
	return false;
}

json_t *
named_by_target(const char *target, const json_t *ids)
{
	json_t *named = json_array();

	each_item (id, ids)
		if (json_is_string(id) && target_names(target, json_string_value(id)))
			json_array_append(named, id);
	return named;
}

bool
target_would_show(const char *target, const json_t *ids)
{
	static struct pattern folder = { "^[a-z_.][\\w.-]*+/\\S*+\\z" };
	auto_parts struct parts wanted = split(target);

	if (*wanted.names && !pattern_matches(&folder, wanted.names))
		return true;
	/* Cargo names the root of a test's crate, not the file that the test is in. */
	if (ends_with(wanted.file, ".rs"))
		return false;
	each_item (id, ids) {
		auto_parts struct parts found = split(json_string_value(id));

		if (!found.file)
			return false;
	}
	return true;
}
