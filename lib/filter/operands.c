#include "filter/operands.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/containers.h"
#include "base/setting.h"
#include "base/text.h"
#include "sys/file.h"

const struct field common_fields[] = {
	{ "id", FIELD_ANY },
	{ "env", FIELD_OBJECT },
	{ "now", FIELD_INSTANT },
	{ 0 },
};

/* Every verb accepts these, so that --record can say which run and task a decision is about. */
static const struct field owner_fields[] = {
	{ "runId", FIELD_STRING },
	{ "taskId", FIELD_STRING },
	{ 0 },
};

bool
verb_reads_setting(const struct verb *verb, const char *name)
{
	const char *prefixes = verb->settings;
	bool found = equal(name, verb->flag);

	for (char *prefix; !found && (prefix = next_word(&prefixes)); free(prefix))
		found = starts_with(name, prefix);
	return found;
}

const struct verb *
verb_find(const struct program *program, const char *name)
{
	for (const struct verb *verb = program->verbs; verb->name; verb++)
		if (equal(verb->name, name))
			return verb;
	return NULL;
}

static json_t *
parse_literal(const char *text, size_t length, struct status *status)
{
	const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
	size_t bom = bom_length(text, length);
	json_error_t error;
	json_t *value = json_loadb(text + bom, length - bom, flags, &error);

	return value ? value : bad_input(status, "expected JSON: %s", error.text);
}

json_t *
operand_value(const struct field *field, const char *text, struct status *status)
{
	bool is_string = field->type == FIELD_STRING || field->type == FIELD_TEXT;
	struct status ignored;
	double number;
	json_t *value;

	/* --sh and -r print null as an empty value, so an empty value is read back as null. */
	if (!*text && field->type != FIELD_TEXT)
		return json_null();
	if (is_string || field->type == FIELD_INSTANT)
		return string_new(text);
	switch (field->type) {
	case FIELD_FLAG:
		if (among(text, "true 1 false 0"))
			return json_boolean(among(text, "true 1"));
		break;
	case FIELD_INTEGER:
	case FIELD_COUNT:
	case FIELD_NUMBER:
		if (parse_number(text, &number))
			return number_new(number);
		break;
	case FIELD_STRINGS:
		if (*text == '[' && (value = parse_literal(text, strlen(text), &ignored)))
			return value;
		return json_pack("[o]", string_new(text));
	default:
		if ((value = parse_literal(text, strlen(text), &ignored)))
			return value;
		if (field->type == FIELD_ANY)
			return string_new(text);
	}
	return bad_input(status, "expected %s, not \"%.80s\"", field_expects(field), text);
}

static json_t *
value_from_file(
    struct call *call, const struct field *field, const char *path, struct status *status)
{
	auto_buf struct buf bytes = { 0 };
	json_t *value;
	struct status ignored;

	if (!file_read_input(path, field->tail, &bytes, status))
		return NULL;
	switch (field->type) {
	case FIELD_STRING:
	case FIELD_TEXT:
		return string_from_buf(&bytes);
	case FIELD_STRINGS:
		value = parse_literal(bytes.data, bytes.length, &ignored);
		if (json_is_array(value))
			return value;
		json_decref(value);
		put_flag(call->nul_lists, field->name, true);
		return split_nul_list(&bytes);
	case FIELD_OBJECT:
	case FIELD_OBJECTS:
		return parse_literal(bytes.data, bytes.length, status);
	default:
		while (bytes.length && isspace((unsigned char)bytes.data[bytes.length - 1]))
			buf_resize(&bytes, bytes.length - 1);
		return operand_value(field, bytes.data, status);
	}
}

static bool
append_value(struct call *call, const struct field *field, const char *text, struct status *status)
{
	json_t *item;

	if (field->type != FIELD_STRINGS && field->type != FIELD_OBJECTS)
		return bad_input(status, "not an array: write %s=", field->name);
	item = field->type == FIELD_STRINGS ? string_new(text)
					    : parse_literal(text, strlen(text), status);
	return json_array_append_new(get_array(call->appended, field->name), item) == 0;
}

/* `form` is the operator's first character: `:`, `+`, `@`, or `=` for a plain key=value. */
static bool
set_field(struct call *call, const struct field *field, char form, const char *text,
    struct status *status)
{
	auto_free char *file_key = xformat("%sFile", field->name);
	json_t *value;

	if (form == '+')
		return append_value(call, field, text, status) ||
		    status_locate(status, "%s", field->name);
	if (form == '@' && field->type == FIELD_TEXT && field_find(call->verb->fields, file_key)) {
		put(call->overlay, field->name, NULL);
		put_string(call->overlay, file_key, text);
		return true;
	}
	value = form == ':' ? parse_literal(text, strlen(text), status)
	    : form == '@'   ? value_from_file(call, field, text, status)
			    : operand_value(field, text, status);
	if (!value)
		return status_locate(status, "%s", field->name);
	put_new(call->overlay, field->name, value);
	return true;
}

static bool
refuse_operand(const struct call *call, const char *word, struct status *status)
{
	auto_free char *fields = field_names(call->verb->fields);
	auto_buf struct buf names = { 0 };
	auto_free char *meant = NULL;

	buf_puts(&names, *fields ? fields : "id");
	for (const struct verb *verb = call->program->verbs; verb->name; verb++)
		buf_printf(&names, " %s", verb->name);
	if ((meant = likely_spelling(word, names.data)) && !equal(meant, word))
		return bad_input(status, "unknown operand \"%.80s\": did you mean %s%s?", word,
		    meant, among(meant, fields) ? "=" : "");
	return bad_input(status, "unknown operand \"%.80s\": see %s %s --help", word,
	    call->program->name, call->verb->name);
}

static bool
parse_operand(struct call *call, const char *word, struct status *status)
{
	size_t length = 0;
	auto_free char *key = NULL;
	const struct field *field;
	const char *sign;

	while (isalnum((unsigned char)word[length]) || word[length] == '_')
		length++;
	sign = word + length + (word[length] && strchr(":+@", word[length]));
	if (!length || *sign != '=') {
		if ((int)json_array_size(call->arguments) == call->verb->most_arguments)
			return refuse_operand(call, word, status);
		push_string(call->arguments, word);
		return true;
	}
	key = xstrndup(word, length);
	if (!(field = field_find(call->verb->fields, key)) &&
	    !(field = field_find(common_fields, key)) && !(field = field_find(owner_fields, key)))
		return refuse_operand(call, key, status);
	call->has_operands = true;
	return set_field(call, field, word[length], sign + 1, status);
}

static const struct field *
option_field(const struct verb *verb, const char *option)
{
	for (const struct field *field = verb->fields; field && field->name; field++)
		if (equal(field->option, option))
			return field;
	return NULL;
}

static bool
takes_value(const struct program *program, const char *option)
{
	for (const struct verb *verb = program->verbs; verb->name; verb++) {
		const struct field *field = option_field(verb, option);

		if (field)
			return field->type != FIELD_FLAG;
	}
	return among(option, "-r --record --replay --set");
}

static void
print_help(const struct call *call, bool of_verb)
{
	const struct verb *verb = call->verb;

	printf("usage: %s %s [-r field | --sh] [--record journal] [key=value ...] [-]%s%s\n\n",
	    call->program->name, of_verb ? verb->name : "[verb]",
	    of_verb && verb->synopsis ? " " : "", of_verb && verb->synopsis ? verb->synopsis : "");
	for (const struct verb *each = call->program->verbs; each->name; each++)
		if (!of_verb || each == verb)
			printf("  %-12s %s\n", each->name, each->summary);
	printf("\nFields of %s:\n", verb->name);
	for (const struct field *field = verb->fields; field && field->name; field++)
		printf("  %-20s %s%s%s%s\n", field->name,
		    field->choices ? field->choices : field_expects(field),
		    field->required ? ", required" : "", field->option ? "; also " : "",
		    field->option ? field->option : "");
	printf("\nSee %s(1).\n", call->program->name);
}

static bool
parse_option(struct call *call, const char *option, const char *value, struct status *status)
{
	const struct field *field = option_field(call->verb, option);

	if (field)
		return set_field(call, field, '=', value ? value : "true", status);
	if (equal(option, "-r"))
		call->pick = value;
	else if (equal(option, "-z"))
		call->nul_terminated = true;
	else if (equal(option, "--sh"))
		call->shell = true;
	else if (equal(option, "--on"))
		call->on = true;
	else if (equal(option, "--record"))
		call->record = value;
	else if (equal(option, "--replay"))
		call->replay = value;
	else if (equal(option, "--set"))
		push_string(call->changes, value);
	else
		return bad_input(status, "unknown option %.80s: see %s %s --help", option,
		    call->program->name, call->verb->name);
	return true;
}

/* The verb is the first word that is neither an option nor its value. */
static char **
find_verb_word(const struct program *program, char **argv)
{
	while (*argv && **argv == '-' && !equal(*argv, "--"))
		argv += argv[1] && takes_value(program, *argv) ? 2 : 1;
	return verb_find(program, *argv) ? argv : NULL;
}

static bool
check_options(const struct call *call, struct status *status)
{
	auto_free char *paths = call->pick && !call->replay ? xstrdup(call->pick) : NULL;
	const struct verb *verb = call->verb;

	if (call->pick && call->shell)
		return bad_input(status, "give -r or --sh, not both");
	for (char *rest = paths, *path; verb->prints && (path = strsep(&rest, ","));) {
		const char *picked = strsep(&path, ".");

		if (!among(picked, verb->prints) && !equal(picked, "id"))
			return bad_input(
			    status, "-r %.80s: %s prints %s", picked, verb->name, verb->prints);
	}
	if (json_array_size(call->changes) && !call->replay)
		return bad_input(status, "--set goes with --replay");
	return true;
}

bool
call_parse(struct call *call, const struct program *program, char **argv, struct status *status)
{
	char **verb_word = find_verb_word(program, argv);

	*call = (struct call){ program, verb_word ? verb_find(program, *verb_word) : program->verbs,
		json_object(), json_object(), json_object(), json_array(), json_array() };
	for (; *argv && !equal(*argv, "--"); argv++) {
		const char *word = *argv,
			   *joined = starts_with(word, "--") ? strchr(word, '=') : NULL;
		auto_free char *option = xstrndup(word, joined ? (size_t)(joined - word) : 80);

		if (argv == verb_word)
			continue;
		if (among(word, "-h --help")) {
			print_help(call, verb_word);
			return false;
		}
		if (equal(word, "--version")) {
			printf("%s (trustcore) %s\n", program->name, TC_VERSION);
			return false;
		}
		if (equal(word, "-")) {
			call->has_dash = true;
		} else if (*word != '-') {
			if (!parse_operand(call, word, status))
				return false;
		} else if (!takes_value(program, option)) {
			if (!parse_option(call, word, NULL, status))
				return false;
		} else if (!joined && !argv[1]) {
			return bad_input(status, "%s needs a value", option);
		} else if (!parse_option(call, option, joined ? joined + 1 : *++argv, status)) {
			return false;
		}
	}
	if (*argv && call->verb->takes_command)
		call->command = argv + 1;
	else if (*argv)
		while (*++argv)
			push_string(call->arguments, *argv);
	return check_options(call, status);
}

void
call_release(struct call *call)
{
	json_decref(call->overlay);
	json_decref(call->appended);
	json_decref(call->nul_lists);
	json_decref(call->arguments);
	json_decref(call->changes);
}

void
call_overlay(const struct call *call, json_t *request)
{
	each_member (key, value, call->overlay)
		put_new(request, key, json_deep_copy(value));
	each_member (key, items, call->appended) {
		json_auto_t *copies = json_deep_copy(items);

		json_array_extend(get_array(request, key), copies);
	}
}

const char *
call_argument(const struct call *call, size_t n)
{
	return json_string_value(json_array_get(call->arguments, n));
}
