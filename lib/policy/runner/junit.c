#include "policy/runner/junit.h"

#include <ctype.h>
#include <err.h>
#include <expat.h>
#include <limits.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/runner/test_id.h"

enum {
	DEEPEST = 64,
	LONGEST_SUITE = 200, /* every test repeats the names of its suites */
	MOST_BYTES_OF_SUITES = 64 << 20,
};

/* A case is {name, class, file, suites, outcome}, as the XML has it. */
struct document {
	XML_Parser parser;
	json_t *cases, *suites;
	json_t *open_case; /* lent from `cases` */
	const char *dialect;
	const char *error;
	size_t end; /* of the root element, once that has closed */
	size_t depth, bytes_of_suites;
	long suite_count;
	bool troubled;
};

static const char *
attribute(const XML_Char **attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (equal(attributes[0], name))
			return *attributes[1] ? attributes[1] : NULL;
	return NULL;
}

static void
refuse(struct document *document, const char *why)
{
	document->error = why;
	XML_StopParser(document->parser, XML_FALSE);
}

static void
begin_case(struct document *document, const XML_Char **attributes)
{
	const char *status = attribute(attributes, "status");
	auto_buf struct buf suites = { 0 };
	json_t *found = json_object();

	each_item (suite, document->suites)
		buf_printf(&suites, "%.*s > ", LONGEST_SUITE, json_string_value(suite));
	put_string(found, "name", attribute(attributes, "name"));
	put_string(found, "class", attribute(attributes, "classname"));
	put_string(found, "file", attribute(attributes, "file"));
	put_new(found, "suites", string_from_buf(&suites));
	put_string(found, "outcome",
	    status && among(status, "disabled notrun skipped") ? "skipped" : "passed");
	json_array_append_new(document->cases, found);
	document->open_case = found;
	if ((document->bytes_of_suites += suites.length) > MOST_BYTES_OF_SUITES)
		refuse(document, "it has too many tests");
}

/* A todo test that fails is marked both skipped and failed, and does not count as a failure. */
static void
note_outcome(struct document *document, const char *element, const XML_Char **attributes)
{
	json_t *found = document->open_case;

	if (!found) {
		document->troubled |= !equal(element, "skipped");
		return;
	}
	if (equal(element, "skipped") && equal(attribute(attributes, "type"), "todo"))
		put_flag(found, "todo", true);
	if (equal(attribute(attributes, "message"), "collection failure"))
		put_flag(found, "unloaded", true);
	if (!equal(element, "skipped"))
		put_string(found, "outcome", "failed");
	else if (!member_is(found, "outcome", "failed"))
		put_string(found, "outcome", "skipped");
}

static void XMLCALL
on_start(void *context, const XML_Char *element, const XML_Char **attributes)
{
	struct document *document = context;
	const char *name = attribute(attributes, "name");

	if (++document->depth > DEEPEST) {
		refuse(document, "it is nested too deeply");
	} else if (document->depth == 1 && !among(element, "testsuites testsuite")) {
		refuse(document, "it is not JUnit XML");
	} else if (equal(element, "testsuite")) {
		push_string(document->suites, name ? name : "");
		document->suite_count++;
		if (equal(name, "pytest"))
			document->dialect = "pytest";
	} else if (equal(element, "testcase")) {
		begin_case(document, attributes);
	} else if (among(element, "failure error skipped")) {
		note_outcome(document, element, attributes);
	}
}

static void XMLCALL
on_end(void *context, const XML_Char *element)
{
	struct document *document = context;

	if (equal(element, "testsuite"))
		json_array_remove(document->suites, json_array_size(document->suites) - 1);
	if (equal(element, "testcase"))
		document->open_case = NULL;
	if (--document->depth == 0) {
		document->end = (size_t)XML_GetCurrentByteIndex(document->parser) +
		    (size_t)XML_GetCurrentByteCount(document->parser);
		XML_StopParser(document->parser, XML_FALSE);
	}
}

/* Only its comments show that a report was written by Node. */
static void XMLCALL
on_comment(void *context, const XML_Char *text)
{
	if (starts_with(text, " duration_ms "))
		((struct document *)context)->dialect = "node";
}

static void XMLCALL
on_doctype(
    void *context, const XML_Char *name, const XML_Char *system, const XML_Char *public, int subset)
{
	(void)name, (void)system, (void)public, (void)subset;
	refuse(context, "it has a DTD");
}

/* Parses the first document in the bytes, and sets its `end` or its `error`. */
static void
parse(struct document *document, const char *bytes, size_t length)
{
	if (!(document->parser = XML_ParserCreate(NULL)))
		errx(EXIT_BROKEN, "out of memory");
	document->end = 0;
	XML_SetUserData(document->parser, document);
	XML_SetElementHandler(document->parser, on_start, on_end);
	XML_SetCommentHandler(document->parser, on_comment);
	XML_SetStartDoctypeDeclHandler(document->parser, on_doctype);
	/* The input is fed in pieces, as Expat copies it and other documents may follow. */
	for (size_t at = 0, piece = 4096; !document->end && !document->error; piece *= 2) {
		size_t size = length - at < piece ? length - at : piece;
		enum XML_Status result =
		    XML_Parse(document->parser, bytes + at, (int)size, at + size == length);

		if (!document->end && !document->error && (result != XML_STATUS_OK || !size))
			document->error = XML_ErrorString(XML_GetErrorCode(document->parser));
		at += size;
	}
	XML_ParserFree(document->parser);
}

/* `tests.test_a.TestB` is the file tests/test_a.py and the class TestB. */
static void
name_as_pytest(json_t *test, const char *class, const char *name)
{
	static struct pattern classes = { "(?:\\.[A-Z][^.]*+){1,8}\\z" }, dot = { "\\." };
	auto_buf struct buf file = { 0 }, names = { 0 };
	size_t module = strlen(class);
	struct match match;

	if (pattern_find(&classes, class, module, &match)) {
		module -= match.group[0].length;
		pattern_replace(&dot, class + module + 1, match.group[0].length - 1, "::", &names);
		buf_puts(&names, "::");
	}
	pattern_replace(&dot, class, module, "/", &file);
	buf_puts(&file, ".py");
	buf_puts(&names, name);
	put_string(test, "file", file.data);
	put_string(test, "name", names.data);
}

/* Node 20 escapes a quotation mark twice. */
static void
name_as_node(json_t *test, const char *suites, const char *name)
{
	static struct pattern quote = { "&quot;" };
	auto_free char *whole = xformat("%s%s", suites, name);
	auto_buf struct buf plain = { 0 };

	pattern_replace(&quote, whole, strlen(whole), "\"", &plain);
	put_new(test, "name", string_from_buf(&plain));
}

/*
 * The class attribute may hold a file, a suite or a package, and some runners repeat the name in
 * it.
 */
static void
name_by_class(json_t *test, const char *class, const char *name)
{
	auto_free char *within = xformat("%s > %s", class, name);

	if (looks_like_source_file(class)) {
		if (!get(test, "file"))
			put_string(test, "file", class);
	} else if (get(test, "file")) {
		put_string(test, "name", within);
	} else {
		put_string(test, "unit", class);
		put_string(test, "module", class);
	}
}

static json_t *
as_test(const json_t *found, const char *dialect, const char *root)
{
	const char *class = get_string(found, "class"), *name = get_string_or(found, "name", "");
	const char *file = get_string(found, "file");
	json_t *test = json_object();

	if (root && *root && starts_with(file, root) && file[strlen(root)] == '/')
		file += strlen(root) + 1;
	put_string(test, "name", name);
	put_string(test, "file", file);
	if (equal(dialect, "node"))
		name_as_node(test, get_string(found, "suites"), name);
	else if (class && equal(dialect, "pytest"))
		name_as_pytest(test, class, name);
	else if (class && !equal(class, name))
		name_by_class(test, class, name);
	return test;
}

/* A file that fails to load is reported as a test with the file's name. */
static void
sort_cases(struct document *document, const char *root, json_t *report)
{
	const char *joint = equal(document->dialect, "pytest") ? "::" : " > ";

	each_item (found, document->cases) {
		const char *outcome =
		    get_flag(found, "todo") ? "skipped" : get_string(found, "outcome");
		json_auto_t *test = as_test(found, document->dialect, root);

		if (equal(outcome, "failed") &&
		    (get_flag(found, "unloaded") ||
			looks_like_source_file(get_string(found, "name"))))
			document->troubled = true;
		else
			add_test(get(report, outcome), test, joint);
	}
	json_array_clear(document->cases);
}

json_t *
junit_read(const char *bytes, size_t length, const char *runner, const char *root)
{
	json_auto_t *report = json_pack("{s{} s{} s{}}", "passed", "skipped", "failed");
	json_auto_t *cases = json_array(), *suites = json_array();
	struct document document = { .cases = cases, .suites = suites };
	const char *end = bytes + length;
	long parents = 0;

	if (length > INT_MAX / 2)
		return json_pack("{ss}", "error", "it is too large");
	while (bytes < end) {
		document.dialect = runner;
		document.suite_count = 0;
		parse(&document, bytes, (size_t)(end - bytes));
		if (document.error)
			return json_pack("{ss}", "error", document.error);
		sort_cases(&document, root, report);
		if (equal(document.dialect, "node"))
			parents += document.suite_count;
		for (bytes += document.end; bytes < end && isspace((unsigned char)*bytes);)
			bytes++;
	}
	put_number(report, "parents", (double)parents);
	put_flag(report, "troubled", document.troubled);
	return json_incref(report);
}

/*
 * Only pytest can be asked for a report without changing its other output.  NODE_OPTIONS clashes
 * with a command's own --test-reporter, and MOCHA_OPTIONS would replace mocha's reporter.  Both of
 * those runners name their passes in their text anyway.
 */
json_t *
junit_reporting(const json_t *request, struct status *status)
{
	const char *folder = get_string(request, "folder"), *command = get_string(request, "cmd");
	const char *options = get_string_or(get(request, "variables"), "PYTEST_ADDOPTS", "");
	auto_free char *file = xformat("%s/pytest.xml", folder);
	auto_buf struct buf value = { 0 };

	if (*folder != '/')
		return bad_input(status, "folder: expected an absolute path");
	/* If the user already asks for a report, it has to stay where they put it. */
	if (strstr(options, "junit") || (command && strstr(command, "junit")))
		return json_pack("{s{} sn}", "variables", "reportFile");
	buf_printf(&value, "%s%s--junitxml=", options, *options ? " " : "");
	for (const char *letter = file; *letter; letter++) {
		if (strchr(" \t\r\n'\"\\", *letter))
			buf_putc(&value, '\\');
		buf_putc(&value, *letter);
	}
	return json_pack("{s{so} so}", "variables", "PYTEST_ADDOPTS", string_from_buf(&value),
	    "reportFile", string_new(file));
}
