#include "policy/task/remarks.h"

#include <strings.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/attention.h"
#include "policy/journal/event.h"

void
remarks_init(struct remarks *remarks)
{
	*remarks = (struct remarks){ .undone = json_array(), .flaky = json_array() };
}

void
remarks_release(struct remarks *remarks)
{
	json_decref(remarks->account);
	json_decref(remarks->undone);
	json_decref(remarks->flaky);
}

static void
add_new_items(json_t *to, const json_t *items)
{
	each_item (item, items)
		push_once(to, item);
}

/*
 * A fixer or a resolver may have undone what the coder describes, so its account is appended
 * to the coder's.
 */
static void
note_account(struct remarks *remarks, const json_t *receipt, bool follows)
{
	auto_buf struct buf text = { 0 };

	if (!get(receipt, "account"))
		return;
	if (follows && remarks->account)
		buf_printf(&text, "%s\n\n", json_string_value(remarks->account));
	if (follows)
		buf_printf(&text,
		    "Then the %s: ", member_is(receipt, "step", "fix") ? "fixer" : "resolver");
	buf_puts(&text, get_string(receipt, "account"));
	json_decref(remarks->account);
	remarks->account = string_from_buf(&text);
}

static void
note_call(struct remarks *remarks, const json_t *receipt)
{
	if (!get_flag(receipt, "cutOff") && !get_flag(receipt, "treeCorrupt"))
		remarks->ignored = get(receipt, "ignored");
	if (!member_is(receipt, "outcome", "passed"))
		return;
	note_account(remarks, receipt, !member_is(receipt, "step", "code"));
	if (member_is(receipt, "claim", "partial"))
		remarks->partial = receipt;
	if (!member_is(receipt, "step", "code"))
		return;
	remarks->coded = receipt;
	remarks->partial = remarks->partial == receipt ? receipt : NULL;
	remarks->subject = get(receipt, "subject") ? receipt : remarks->subject;
}

void
remarks_add(struct remarks *remarks, const json_t *event)
{
	if (event_is(event, "review.verdict review.skipped"))
		remarks->verdict = member_is(event, "outcome", "passed") ? event : NULL;
	if (!event_is(event, "step.ended"))
		return;
	add_new_items(remarks->flaky, get(event, "flaky"));
	if (member_is(event, "step", "scope")) {
		add_new_items(remarks->undone, get(event, "outOfScope"));
	} else if (among(get_string(event, "step"), "code fix resolve")) {
		note_call(remarks, event);
	} else if (event_lands(event)) {
		note_account(remarks, event, false);
		remarks->subject = event;
	}
}

void
remarks_put_words(const struct remarks *remarks, json_t *to)
{
	copy_members(to, remarks->partial ? remarks->partial : remarks->coded, "claim");
	copy_members(to, remarks->subject, "subject");
	if (remarks->account)
		put(to, "account", remarks->account);
}

static void
add_item(struct buf *detail, const json_t *item)
{
	buf_printf(detail, "%.300s", json_string_value(item));
}

/* Reviewers invent their own severities, so every one that is not known to be slight counts. */
static json_t *
serious_findings(const json_t *verdict)
{
	static const char *const slight[] = { "low", "minor", "info", "nit", "note", "none" };
	json_t *texts = json_array();

	each_item (finding, get(verdict, "findings")) {
		const char *path = get_string_or(finding, "path", "");
		auto_free char *text = xformat(
		    "%s%s%s", path, *path ? ": " : "", get_string_or(finding, "message", ""));
		bool is_slight = false;

		for (size_t i = 0; i < COUNT(slight); i++)
			is_slight |= !strcasecmp(get_string_or(finding, "severity", ""), slight[i]);
		if (!is_slight)
			push_string(texts, text);
	}
	return texts;
}

void
remarks_put_proof(const struct remarks *remarks, const json_t *evidence, json_t *to)
{
	json_auto_t *attention = json_array(), *findings = serious_findings(remarks->verdict);
	json_auto_t *partial = json_array();

	if (remarks->partial)
		push_string(partial,
		    get_string_or(remarks->partial, "account", "the agent did only part of it"));
	copy_members(to, evidence, PROOF_MEMBERS);
	json_array_extend(attention, get(evidence, "attention"));
	attention_add(attention, "flaky", remarks->flaky, add_item);
	attention_add(attention, "undone", remarks->undone, add_item);
	attention_add(attention, "ignored", remarks->ignored, add_item);
	attention_add(attention, "finding", findings, add_item);
	attention_add(attention, "partial", partial, add_item);
	if (json_array_size(attention))
		put(to, "attention", attention);
}
