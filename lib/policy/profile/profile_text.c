#include "policy/profile/profile_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/freshness.h"

enum {
	MOST_IDS_IN_A_BRIEF = 50,
	LONGEST_LINE = 1000,
};

static void add_line(struct buf *, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds exactly one line, even if the name of a test or a command holds a newline. */
static void
add_line(struct buf *text, const char *format, ...)
{
	char line[LONGEST_LINE];
	va_list args;

	va_start(args, format);
	vsnprintf(line, sizeof(line), format, args);
	va_end(args);
	add_printable(text, line, strlen(line));
	buf_putc(text, '\n');
}

json_t *
profile_brief(const json_t *request, struct status *status)
{
	const json_t *record = get(request, "record");
	json_auto_t *red = record_known_red(record);
	auto_buf struct buf text = { 0 };

	(void)status;
	if (!record_is_readable(record) || !json_array_size(get(record, "commands")))
		return json_string("");
	add_line(&text, "Repo commands:");
	each_item (command, get(record, "commands"))
		add_line(
		    &text, "- %s: %s", get_string(command, "kind"), get_string(command, "cmd"));
	if (json_array_size(red))
		add_line(&text, "Known red (failing before any change of yours):");
	each_item (id, red)
		if (id_index < MOST_IDS_IN_A_BRIEF)
			add_line(&text, "- %s", json_string_value(id));
	if (json_array_size(red) > MOST_IDS_IN_A_BRIEF)
		add_line(&text, "- (and %zu more)", json_array_size(red) - MOST_IDS_IN_A_BRIEF);
	return string_from_buf(&text);
}

static void
show_facts(struct buf *text, const json_t *request, struct status *status)
{
	const char *freshness = profile_freshness(request, status);
	const json_t *profile = get(request, "profile");

	if (among(freshness, "absent unreadable")) {
		add_line(text, "Facts: %s; `tc-profile facts --on` writes them", freshness);
		return;
	}
	add_line(
	    text, "Facts: %s, from %s", freshness, get_string_or(profile, "generated_at", "?"));
	each_item (fact, get(profile, "facts"))
		add_line(text, "  %-17s %s  (%s)", get_string(fact, "key"),
		    get_string_or(fact, "value", "?"), get_string(fact, "evidence"));
}

static void
show_baseline(struct buf *text, const char *name, const json_t *baseline)
{
	long long code = get_integer(baseline, "exit_code", -1);
	auto_buf struct buf how = { 0 };

	if (!get_flag(baseline, "ran")) {
		add_line(text, "%s: not run (%s)", name,
		    get_string_or(baseline, "reason", "no reason given"));
		return;
	}
	if (get_flag(baseline, "timed_out"))
		buf_puts(&how, "timed out");
	else
		buf_printf(&how, code ? "red with exit %lld" : "green", code);
	if (get(baseline, "tests_run"))
		buf_printf(&how, ", %lld test(s) run", get_integer(baseline, "tests_run", 0));
	if (!get_flag(baseline, "attributable"))
		buf_puts(&how, ", not attributable, so it excuses nothing");
	add_line(text, "%s: %s", name, how.data);
	each_item (id, get(baseline, "failing_ids"))
		if (json_is_string(id))
			add_line(text, "  %s", json_string_value(id));
}

static void
show_commands(struct buf *text, const json_t *record)
{
	if (!record_is_readable(record)) {
		add_line(text, "Commands: absent; `tc-profile baseline` writes them");
		return;
	}
	add_line(text, "Commands: at %.12s, from %s",
	    get_string_or(record, "revision", "no revision"),
	    get_string_or(record, "created_at", "?"));
	each_item (command, get(record, "commands"))
		add_line(text, "  %-17s %s  (%s)", get_string(command, "kind"),
		    get_string(command, "cmd"), get_string_or(command, "source", "?"));
	if (!get(record, "checks"))
		show_baseline(text, "Baseline", get(record, "baseline"));
	each_member (name, baseline, get(record, "checks")) {
		auto_free char *title = xformat("Baseline of %s", name);

		show_baseline(text, title, baseline);
	}
}

json_t *
profile_show(const json_t *request, struct status *status)
{
	json_t *profile = get(request, "profile");
	json_auto_t *record = get(request, "record") ? json_masked(get(request, "record")) : NULL;
	auto_buf struct buf text = { 0 };

	if (get_flag(request, "json"))
		return json_pack("{sO? sO?}", "facts", json_is_object(profile) ? profile : NULL,
		    "commands", json_is_object(record) ? record : NULL);
	show_facts(&text, request, status);
	show_commands(&text, record);
	return string_from_buf(&text);
}
