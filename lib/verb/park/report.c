#include "verb/park/report.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/instant.h"
#include "base/secret.h"
#include "sys/file.h"
#include "sys/folder.h"

enum {
	EVIDENCE_BYTES = 500,
	LONGEST_SESSION_ID = 256,
	MOST_ALLOWANCES = 8,
};

#define MOST_TOKENS 1e15

/* The agent could have replaced the file with a FIFO or a link, so only a regular file is read. */
json_t *
report_take(const char *path, struct status *status)
{
	struct status ignored;
	struct stat info;
	bool written = lstat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
	json_t *report = written ? file_read_json(path, &ignored) : NULL;

	if ((written && !json_is_object(report)) ||
	    (get(report, "costUsd") && get_number(report, "costUsd", -1) < 0))
		snprintf(status->message, sizeof(status->message),
		    "the call is unpriced: TC_RESULT has to hold a JSON object, with costUsd a number");
	remove_tree(path);
	return report;
}

json_t *
report_evidence(const json_t *report, const char *log)
{
	auto_buf struct buf tail = { 0 }, masked = { 0 };
	const char *line = get_string(report, "evidence");
	struct status ignored;
	struct stat info;

	if (!line && log && stat(log, &info) == 0 && S_ISREG(info.st_mode) &&
	    file_read_tail(log, (size_t)8 * EVIDENCE_BYTES, &tail, &ignored)) {
		while (tail.length && isspace((unsigned char)tail.data[tail.length - 1]))
			buf_resize(&tail, tail.length - 1);
		line = strrchr(tail.data, '\n') ? strrchr(tail.data, '\n') + 1 : tail.data;
	}
	if (!line || !*line)
		return NULL;
	add_masked(&masked, line, strlen(line));
	buf_resize(&masked, masked.length < EVIDENCE_BYTES ? masked.length : EVIDENCE_BYTES);
	return string_from_buf(&masked);
}

/* The id is journalled and later put on a command line, so it must not look like an option. */
static bool
is_session_id(const json_t *value)
{
	const char *id = json_string_value(value);
	size_t length = json_string_length(value), plain = 0;

	while (plain < length && isgraph((unsigned char)id[plain]))
		plain++;
	return length && plain == length && length <= LONGEST_SESSION_ID && *id != '-';
}

static json_t *
allowances_of(const json_t *report)
{
	json_t *allowances = json_array();

	each_item (allowance, get(report, "allowances")) {
		double left = get_number(allowance, "leftPercent", -1),
		       reset = get_instant(allowance, "resetAt", 0);

		if (left >= 0 && left <= 100 && reset && allowance_index < MOST_ALLOWANCES)
			json_array_append_new(allowances,
			    json_pack("{so ss}", "leftPercent", number_new(left), "resetAt",
				instant_format(reset).iso));
	}
	return allowances;
}

void
report_add_usage(json_t *result, const json_t *report)
{
	double cost = get_number(report, "costUsd", -1), tokens = get_number(report, "tokens", -1);
	json_auto_t *allowances = allowances_of(report);

	if (cost >= 0)
		put_number(result, "costUsd", get_number(result, "costUsd", 0) + cost);
	if (tokens >= 0 && tokens <= MOST_TOKENS)
		put_number(result, "tokens", get_number(result, "tokens", 0) + round(tokens));
	if (is_session_id(get(report, "sessionId")))
		copy_members(result, report, "sessionId");
	if (json_array_size(allowances))
		put(result, "allowances", allowances);
}
