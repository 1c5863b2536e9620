#include "policy/runner/plain.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"

struct rewrite {
	struct pattern pattern;
	const char *replacement;
};

static struct rewrite controls[] = {
	{ { "\\r++\\n?|\\e\\[[01]?G" }, "\n" },
	{ { "\\e(?:\\[[0-?]*+[ -/]*+[@-~]|\\][^\\a\\e\\n]*+(?:\\a|\\e\\\\)|[ -/]*+[0-~])|[\\0\\e]" },
	    "" },
};

static struct rewrite noise[] = {
	/* Temporary paths, addresses and identifiers. */
	{ { "(?:/private)?/(?:tmp|var/tmp|var/folders|dev/shm)/[^\\s:'\")]*+" }, "TMP" },
	{ { "\\b(?:te?mp[-._]?|run-)(?=[a-z_]*+[A-Z\\d])\\w{6,}+" }, "TMP" },
	{ { "(?i)\\b(?:0x[\\da-f]++|(?=[a-f]*+\\d)[\\da-f]{7,}+(?:-[\\da-f]{4,}+)*+)\\b" }, "0" },
	{ { "(?i)\\b(pid|process|thread|goroutine|seed|port|worker)(\\W{1,3})\\d++" }, "$1" },
	{ { "\\[\\d++\\](?=:)|==\\d++==|(?<=: )\\d++(?= +(?:Segm|Abort|Kill))" }, "" },
	/* Dates, clock times and durations. */
	{ { "\\b\\d{4}[-/]\\d\\d[-/]\\d\\dT?|\\d\\d?:\\d\\d:\\d\\d(?:[.,]\\d++)?" }, "" },
	{ { "\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\\w{3} +\\d++|\\d++ \\w{3})" }, "" },
	{ { "\\b\\d[\\d.]*+(*SKIP) ?(?:[mnu]?s|µs|m|min|(?:milli)?sec(?:ond)?s?|wallclock)(?![a-z])" },
	    "" },
	{ { "\\b\\d++\\.\\d++|\\b\\d{4,}+\\b|\\(cached\\)" }, "" },
	/* Positions in a run, and progress. */
	{ { "(?m)^[ \\t]*+(?:(not ok) \\d++|\\d++[.)]|\\d++/\\d++|[.FEsSxX*]{3,}+)" }, "$1" },
	{ { "\\[ *\\d++(?:%|/\\d++)\\]" }, "" },
	{ { "[^\\w\\n\\x80-\\xff]++" }, " " },
};

static struct pattern telling = { "(?i)error|fail|fatal|panic|abort|exception|assert|expect|"
				  "not ok|not found|cannot|missing|warning|fault|✗|✖|✕|×|"
				  "\\w\\.[a-z]{1,4} \\d+ " };

static void
rewrite(struct buf *text, struct rewrite *rules, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct buf next = { 0 };

		pattern_replace(
		    &rules[i].pattern, buf_string(text), text->length, rules[i].replacement, &next);
		buf_release(text);
		*text = next;
	}
}

static void
add_relative(struct buf *out, const char *text, const char *root)
{
	auto_free char *prefix = xformat("%s%s", root, ends_with(root, "/") ? "" : "/");

	for (const char *found; prefix[0] == '/' && prefix[1] && (found = strstr(text, prefix));) {
		size_t before = found - text, scheme = strlen("file://");

		if (before >= scheme && starts_with(found - scheme, "file://"))
			before -= scheme;
		buf_add(out, text, before);
		text = found + strlen(prefix);
	}
	buf_puts(out, text);
}

void
add_plain(struct buf *out, const char *bytes, size_t length, const char *root)
{
	size_t mark = bom_length(bytes, length);
	auto_buf struct buf text = { 0 };

	add_utf8(&text, bytes + mark, length - mark);
	rewrite(&text, controls, COUNT(controls));
	add_relative(out, buf_string(&text), root ? root : "");
	if (out->length && out->data[out->length - 1] != '\n')
		buf_putc(out, '\n');
}

static size_t
collect_lines(json_t *set, const char *line, struct pattern *filter)
{
	size_t found = 0;

	for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
		size_t length;

		line += *line == ' ';
		length = end - line - (end > line && end[-1] == ' ');
		if (length && (!filter || pattern_find(filter, line, end - line, NULL))) {
			json_object_setn_new_nocheck(set, line, length, json_true());
			found++;
		}
	}
	return found;
}

void
collect_gist(json_t *set, const struct buf *plain, bool or_every_line)
{
	auto_buf struct buf text = { 0 };

	buf_add(&text, buf_string(plain), plain->length);
	rewrite(&text, noise, COUNT(noise));
	if (!collect_lines(set, buf_string(&text), &telling) && or_every_line)
		collect_lines(set, buf_string(&text), NULL);
}
