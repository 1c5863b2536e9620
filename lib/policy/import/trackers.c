/* Reads the formats that are one JSON document: Task Master, ralph's prd.json and gh's issues. */
#include <string.h>

#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/import/readers.h"
#include "policy/import/stated.h"

/*
 * Writes a string as it is, and an array as a bulleted list.  If the array holds objects,
 * their `member` is listed.
 */
static void
write_value(
    json_t *item, const char *to, const char *label, const json_t *value, const char *member)
{
	auto_buf struct buf list = { 0 };

	each_item (entry, value) {
		const char *text =
		    json_string_value(json_is_object(entry) ? get(entry, member) : entry);

		if (text)
			buf_printf(&list, "- %s\n", text);
	}
	item_write(item, to, label, json_is_string(value) ? json_string_value(value) : list.data);
}

static json_t *
add_record(
    json_t *listing, const json_t *record, const char *id_key, size_t index, struct status *status)
{
	auto_free char *key = key_from_json(get(record, id_key));
	const char *title = get_string(record, "title");
	json_t *item;

	if (says_nothing(title))
		return bad_input(status, "item %zu has no title: give each one", index + 1);
	item = item_add(listing, key, title, 0);
	put(item, "prompt", get(item, "title"));
	return item;
}

static bool
are_task_master_tasks(const json_t *tasks)
{
	const json_t *first = json_array_get(tasks, 0);

	each_item (task, tasks)
		if (get(task, "prompt"))
			return false;
	return get(first, "title") &&
	    (get(first, "status") || get(first, "dependencies") || get(first, "details"));
}

bool
is_task_master(const json_t *document)
{
	if (json_is_array(get(document, "tasks")))
		return are_task_master_tasks(get(document, "tasks"));
	each_member (tag, content, document)
		if (equal(tag, "master") ? json_is_array(get(content, "tasks"))
					 : are_task_master_tasks(get(content, "tasks")))
			return true;
	return false;
}

struct cursor {
	const char *at;
	size_t line;
};

/* Jansson does not record positions, so each "dependencies" key is located in the text in turn. */
static void
find_lines(json_t *value, struct cursor *cursor)
{
	static const char quoted[] = "\"dependencies\"";
	size_t line = 0;

	each_item (entry, value)
		find_lines(entry, cursor);
	each_member (key, member, value) {
		while (!line && equal(key, "dependencies") && *cursor->at) {
			const char *at = cursor->at++;

			cursor->line += *at == '\n';
			if (starts_with(at, quoted) &&
			    at[strlen(quoted) + strspn(at + strlen(quoted), " \t\n")] == ':')
				line = cursor->line;
		}
		find_lines(member, cursor);
	}
	if (line)
		put_number(value, "line", (double)line);
}

static bool
is_finished(const json_t *task)
{
	return among(get_string(task, "status"), "done completed cancelled");
}

/* A subtask's dependency without a dot names a sibling, which belongs to the same item. */
static void
read_dependencies(json_t *item, const json_t *task, bool of_part)
{
	each_item (dependency, get(task, "dependencies")) {
		auto_free char *key = key_from_json(dependency);

		if (key && (!of_part || strchr(key, '.')))
			put_flag(item_need(item, key, (size_t)get_integer(task, "line", 0)),
			    "ofPart", of_part);
	}
}

static void
read_subtasks(json_t *item, const json_t *task)
{
	const char *parent = get_string_or(item, "key", "");
	auto_buf struct buf list = { 0 };

	each_item (subtask, get(task, "subtasks")) {
		auto_free char *id = key_from_json(get(subtask, "id"));
		auto_free char *key = !id ? NULL
		    : strchr(id, '.')     ? xstrdup(id)
					  : xformat("%s.%s", parent, id);
		json_auto_t *part = json_object();

		if (key)
			item_alias(item, key, is_finished(subtask));
		if (!is_finished(subtask))
			read_dependencies(item, subtask, true);
		item_write(part, "text", NULL, get_string(subtask, "description"));
		item_write(part, "text", NULL, get_string(subtask, "details"));
		item_write(part, "text", "Test strategy", get_string(subtask, "testStrategy"));
		buf_printf(&list, "- [%c] %s\n%s%s", " x"[is_finished(subtask)],
		    get_string_or(subtask, "title",
			json_is_string(subtask) ? json_string_value(subtask) : ""),
		    get_string_or(part, "text", ""), get(part, "text") ? "\n\n" : "");
	}
	item_write(item, "prompt", "Subtasks", list.data);
}

/* The files become the scope only if at least one of them is to be created or modified. */
static void
read_relevant_files(json_t *item, const json_t *files)
{
	json_auto_t *paths = json_array();
	bool changes = false;

	write_value(item, "prompt", "Relevant files", files, "path");
	each_item (file, files) {
		auto_free char *path = certain_path(get_string_or(file, "path", ""));

		if (!path)
			return;
		push_string(paths, path);
		changes = changes || among(get_string(file, "action"), "create modify");
	}
	if (changes)
		put(item, "paths", paths);
}

/* Task Master keeps the current tag in another file, so only master or a lone tag can be used. */
static const json_t *
tasks_of_tag(json_t *listing, const json_t *document, struct status *status)
{
	const char *chosen = json_array_size(get_path(document, "master.tasks")) ? "master" : NULL;
	bool has_master = chosen;

	if (json_is_array(get(document, "tasks")))
		return get(document, "tasks");
	each_member (tag, content, document) {
		if (!json_array_size(get(content, "tasks")) || equal(tag, "master"))
			continue;
		if (has_master)
			listing_note(listing, "only the tag master is read, and not %.80s", tag);
		else if (chosen)
			return bad_input(status,
			    "the tags %.80s and %.80s have tasks, and master has none: choose "
			    "one with jq '.[\"TAG\"]'",
			    chosen, tag);
		else
			chosen = tag;
	}
	return get(get(document, chosen ? chosen : "master"), "tasks");
}

json_t *
read_task_master(json_t *document, const char *text, struct status *status)
{
	json_auto_t *listing = listing_new("taskmaster", false);
	const json_t *tasks = tasks_of_tag(listing, document, status);

	if (!tasks)
		return NULL;
	find_lines(document, &(struct cursor){ text, 1 });
	each_item (task, tasks) {
		json_t *item = add_record(listing, task, "id", task_index, status);

		if (!item)
			return NULL;
		put_flag(item, "done", is_finished(task));
		if (among(get_string(task, "status"), "deferred blocked review"))
			put(item, "held", get(task, "status"));
		item_write(item, "prompt", NULL, get_string(task, "description"));
		item_write(item, "prompt", NULL, get_string(task, "details"));
		read_subtasks(item, task);
		item_write(item, "prompt", "Test strategy", get_string(task, "testStrategy"));
		write_value(
		    item, "prompt", "Acceptance criteria", get(task, "acceptanceCriteria"), NULL);
		write_value(item, "acceptance", NULL, get(task, "acceptanceCriteria"), NULL);
		read_relevant_files(item, get(task, "relevantFiles"));
		read_dependencies(item, task, false);
	}
	return json_incref(listing);
}

bool
is_prd(const json_t *document)
{
	return json_is_array(get(document, "userStories"));
}

json_t *
read_prd(const json_t *document, struct status *status)
{
	json_auto_t *listing = listing_new("ralph-prd", true);

	item_write(listing, "context", NULL, get_string(document, "description"));
	each_item (story, get(document, "userStories")) {
		json_t *item = add_record(listing, story, "id", story_index, status);

		if (!item)
			return NULL;
		put_flag(item, "done", get_flag(story, "passes"));
		put(item, "rank", get(story, "priority"));
		item_write(item, "prompt", NULL, get_string(story, "description"));
		write_value(
		    item, "prompt", "Acceptance criteria", get(story, "acceptanceCriteria"), NULL);
		write_value(item, "acceptance", NULL, get(story, "acceptanceCriteria"), NULL);
		write_value(item, "context", "Notes", get(story, "notes"), NULL);
	}
	listing_sort(listing);
	return json_incref(listing);
}

bool
is_issue_list(const json_t *document)
{
	const json_t *first = json_array_get(document, 0);

	return json_is_array(document) &&
	    (!first || get(first, "number") || (get(first, "title") && !get(first, "prompt")));
}

json_t *
read_issue_list(const json_t *document, struct status *status)
{
	json_auto_t *listing = listing_new("gh-issues", false);

	each_item (issue, document) {
		json_t *item = add_record(listing, issue, "number", issue_index, status);

		if (!item)
			return bad_input(status,
			    "issue %zu has no title: list them with --json number,title,body,state",
			    issue_index + 1);
		put_flag(item, "done", among(get_string(issue, "state"), "CLOSED MERGED closed"));
		put(item, "rank", get(issue, "number"));
		item_write(item, "prompt", NULL, get_string(issue, "body"));
		write_value(item, "context", "The issue's labels", get(issue, "labels"), "name");
		write_value(
		    item, "context", "Comments on the issue", get(issue, "comments"), "body");
	}
	if (!json_object_get(json_array_get(document, 0), "body"))
		listing_note(listing,
		    "the issues have only titles: list them with --json number,title,body,state");
	listing_sort(listing);
	return json_incref(listing);
}
