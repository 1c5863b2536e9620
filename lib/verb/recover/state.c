#include "verb/recover/state.h"

#include <string.h>

#include "base/document.h"
#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"
#include "policy/recover/class.h"
#include "policy/recover/decide.h"
#include "sys/file.h"
#include "sys/lock.h"

#define HISTORY "failure-history.jsonl"

enum {
	HISTORY_RECORDS = 50,
	HISTORY_BYTES = 1 << 20,
};

static char *
state_path(const json_t *request, const char *name)
{
	const char *folder = setting(request, "LOKI_DIR");

	return xformat("%s/state/%s", folder ? folder : ".loki", name);
}

static bool
is_record(const json_t *record)
{
	return *get_string_or(record, "error_class", "") &&
	    (!get(record, "schema_version") || get_integer(record, "schema_version", 0) == 1);
}

/* Returns up to `most` of the latest valid records, oldest first. */
static json_t *
read_history(const char *path, size_t most)
{
	auto_buf struct buf text = { 0 };
	json_t *records = json_array();
	struct status ignored;

	if (!file_read_tail(path, HISTORY_BYTES, &text, &ignored))
		return records;
	for (size_t at = 0, length; at < text.length; at += length + 1) {
		const char *line = text.data + at, *end = memchr(line, '\n', text.length - at);
		json_auto_t *record = NULL;

		length = end ? (size_t)(end - line) : text.length - at;
		if (is_record(record = parse_document(line, length, &ignored)))
			json_array_append(records, record);
		if (json_array_size(records) > most)
			json_array_remove(records, 0);
	}
	return records;
}

static void
gather_last_error(json_t *request)
{
	auto_free char *path = state_path(request, "LAST_ERROR.json");
	struct status ignored;
	json_auto_t *record = file_read_json(path, &ignored);
	const char *signature = get_string(record, "error_class");

	if (!is_record(record))
		return;
	put_string(request, "signature", signature);
	put_string(request, "output", get_string(record, "brief"));
	if (equal(signature, "auth_error"))
		put_string(request, "failureClass", "auth");
	else if (among(signature, OUTPUT_CLASSES))
		put_string(request, "failureClass", signature);
}

void
recover_state_gather(json_t *request)
{
	auto_free char *path = state_path(request, HISTORY);
	json_auto_t *failure = json_object(), *records = NULL;

	copy_members(
	    failure, request, "output stdout stderr exitCode failureClass buildExitCode signature");
	if (!json_object_size(failure) && !get_flag(request, "treeCorrupt") &&
	    !get_flag(request, "providerUnavailable"))
		gather_last_error(request);
	if (get(request, "history"))
		return;
	records = read_history(path, HISTORY_RECORDS);
	put_new(request, "history", json_array());
	each_item (record, records)
		push_string(get(request, "history"), get_string(record, "error_class"));
}

bool
recover_state_remember(const json_t *request, const json_t *decision, struct status *status)
{
	auto_free char *folder = state_path(request, ""), *path = state_path(request, HISTORY);
	auto_free char *signature =
	    recover_signature(request, get_string(decision, "failureClass"));
	json_auto_t *records = NULL, *record = json_object();
	auto_buf struct buf text = { 0 };
	auto_close int lock = -1;

	if (!make_folders(folder, status))
		return false;
	/* The file is replaced by a rename, which would lose a lock on it, so lock its folder. */
	if ((lock = folder_lock(folder, LOCK_EX)) < 0)
		return broken_errno(status, "cannot lock %s", folder);
	put_number(record, "iteration", get_number(request, "attempts", 0));
	put_string(record, "error_class", signature);
	put(record, "brief", get(decision, "reason"));
	put_string(record, "timestamp", instant_format(get_instant(request, "now", 0)).iso);
	records = read_history(path, HISTORY_RECORDS - 1);
	json_array_append(records, record);
	each_item (line, records) {
		add_json(&text, line);
		buf_putc(&text, '\n');
	}
	return file_replace(path, text.data, text.length, status);
}
