#include "verb/recover/call.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "base/zone.h"
#include "policy/recover/class.h"
#include "sys/file.h"

#define SMALL_FILE ((size_t)1 << 20)

const struct field user_pattern_fields[] = {
	{ "failureClass", FIELD_STRING, .required = true, .choices = OUTPUT_CLASSES },
	{ "pattern", FIELD_STRING, .required = true },
	{ 0 },
};

/*
 * Returns the zone's name if the file is part of tzdata, or else the POSIX TZ rule that is the last
 * line of a zone file.
 */
static char *
zone_of_file(const char *path)
{
	auto_free char *target = realpath(path, NULL);
	const char *name = target ? strstr(target, "/zoneinfo/") : NULL;
	auto_buf struct buf tail = { 0 };
	struct status ignored;

	if (name && zone_known(name + strlen("/zoneinfo/")))
		return xstrdup(name + strlen("/zoneinfo/"));
	if (!file_read(path, SMALL_FILE, &tail, &ignored) || !tail.length ||
	    !(name = memrchr(tail.data, '\n', tail.length - 1)))
		return xstrdup("");
	return xstrndup(name + 1, strcspn(name + 1, "\n"));
}

static void
gather_zone(json_t *request)
{
	const char *tz = getenv("TZ");
	auto_free char *zone = NULL;

	tz = tz ? tz + (*tz == ':') : "/etc/localtime";
	zone = *tz == '/' ? zone_of_file(tz) : xstrdup(tz);
	/* libc treats an unknown zone as UTC, so the CLI printed its times in UTC. */
	put_string(request, "tz", zone_known(zone) ? zone : "UTC");
}

static bool
add_pattern(json_t *patterns, const char *line, size_t length, struct status *status)
{
	json_auto_t *rule = json_loadb(line, length, JSON_REJECT_DUPLICATES, NULL);
	struct pattern pattern = { get_string(rule, "pattern") };

	if (!json_is_object(rule))
		return bad_input(status, "expected {\"failureClass\":\"...\",\"pattern\":\"...\"}");
	if (!fields_check(user_pattern_fields, rule, status) || !pattern_compile(&pattern, status))
		return false;
	pattern_release(&pattern);
	json_array_append(patterns, rule);
	return true;
}

static bool
gather_patterns(json_t *request, const char *path, struct status *status)
{
	auto_buf struct buf text = { 0 };
	size_t number = 1, length;

	if (!file_read(path, SMALL_FILE, &text, status))
		return status_locate(status, "TC_PATTERNS");
	put_new(request, "patterns", json_array());
	for (size_t at = bom_length(buf_string(&text), text.length); at < text.length;
	     at += length + 1, number++) {
		length = strcspn(text.data + at, "\n");
		if (strspn(text.data + at, " \t\r") < length &&
		    !add_pattern(get(request, "patterns"), text.data + at, length, status))
			return status_locate(status, "TC_PATTERNS: %s: line %zu", path, number);
	}
	return true;
}

bool
recover_call_gather(json_t *request, struct status *status)
{
	const char *path = getenv("TC_PATTERNS");

	if (!get(request, "tz"))
		gather_zone(request);
	return get(request, "patterns") || !path || !*path ||
	    gather_patterns(request, path, status);
}

/* The file is written in place, since the sandbox may not allow creating a file beside it. */
bool
recover_call_report(const json_t *failure, struct status *status)
{
	static const char *const names[] = { "resetAt", "costUsd", "failureClass", "evidence" };
	const char *path = getenv("TC_RESULT");
	json_auto_t *result = json_object();
	auto_buf struct buf line = { 0 };
	auto_close int fd = -1;

	if (!path || !*path)
		return true;
	for (size_t i = 0; i < COUNT(names); i++)
		put(result, names[i], get(failure, names[i]));
	copy_members(result, failure, "tokens sessionId allowances");
	add_json(&line, result);
	buf_putc(&line, '\n');
	fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	return (fd >= 0 && write_all(fd, line.data, line.length)) ||
	    broken_errno(status, "TC_RESULT: cannot write %s", path);
}
