#include "policy/discover/workflow.h"

#include <string.h>
#include <yaml.h>

#include "base/pattern.h"
#include "base/secret.h"
#include "base/text.h"

/* YAML aliases can repeat a step without end, and libyaml is slow on deeply nested input. */
enum {
	MOST_STEPS = 500,
	DEEPEST = 64,
	LONGEST_STEP = 400,
	LONGEST_SCRIPT = 8192,
};

static struct pattern unsafe = {
	"(?im)[$`]|<<|\\b(?:publish|deploy|upload|twine|goreleaser|semantic-release|nodemon)|"
	"(?<!-)\\brelease\\b|\\b(?:git|docker|gem) push\\b|(?<!no-)\\bwatch(?:all|exec)?\\b(?!=false)|"
	"--(?:fix|write)\\b|(?:token|secret|passw(?:or)?d|key)\\w*[= ]|\\b(?:curl|wget|ssh)\\b|"
	"^\\s*(?:if|for|while|until|case|function)\\b|[{(&|]\\s*$"
};
static struct pattern preamble = {
	"^(?:#|$|set [-+]|echo [^>&|;]*$|(?:sudo|apt|apt-get|brew|rustup|git clone)\\b|"
	"(?:python3? -m |uv )?(?:pip3?|npm|pnpm|yarn|gem|bundle|go|cargo) (?:install|ci|add)\\b[^&;]*$)"
};

struct workflow {
	yaml_document_t document;
	bool checks_changes;
	int steps_left;
};

static yaml_node_t *
node_at(struct workflow *workflow, int index)
{
	return yaml_document_get_node(&workflow->document, index);
}

static const char *
text_of(const yaml_node_t *node)
{
	return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value
						      : NULL;
}

static yaml_node_t *
member(struct workflow *workflow, const yaml_node_t *map, const char *key)
{
	if (!map || map->type != YAML_MAPPING_NODE)
		return NULL;
	for (yaml_node_pair_t *pair = map->data.mapping.pairs.start;
	     pair < map->data.mapping.pairs.top; pair++)
		if (equal(text_of(node_at(workflow, pair->key)), key))
			return node_at(workflow, pair->value);
	return NULL;
}

/* The nth item of a sequence or value of a mapping, or NULL. */
static yaml_node_t *
child(struct workflow *workflow, const yaml_node_t *node, long n)
{
	if (node && node->type == YAML_SEQUENCE_NODE &&
	    n < node->data.sequence.items.top - node->data.sequence.items.start)
		return node_at(workflow, node->data.sequence.items.start[n]);
	if (node && node->type == YAML_MAPPING_NODE &&
	    n < node->data.mapping.pairs.top - node->data.mapping.pairs.start)
		return node_at(workflow, node->data.mapping.pairs.start[n].value);
	return NULL;
}

static bool
is_started_by_changes(struct workflow *workflow)
{
	static const char events[] =
	    "push pull_request pull_request_target merge_group workflow_call";
	const yaml_node_t *on = member(workflow, node_at(workflow, 1), "on");
	const yaml_node_t *push = member(workflow, on, "push"), *item;

	for (long i = 0; (item = child(workflow, on, i)); i++)
		if (text_of(item) && among(text_of(item), events))
			return true;
	if (push && (!member(workflow, push, "tags") || member(workflow, push, "branches")))
		return true;
	return !on || (text_of(on) && among(text_of(on), events)) ||
	    member(workflow, on, "pull_request") || member(workflow, on, "merge_group") ||
	    member(workflow, on, "workflow_call");
}

/* Returns the step's own setting, or else the default of its job, or else that of the workflow. */
static const char *
run_setting(
    struct workflow *workflow, const yaml_node_t *job, const yaml_node_t *step, const char *key)
{
	const yaml_node_t *outer[] = { job, node_at(workflow, 1) };
	const char *value = text_of(member(workflow, step, key));

	for (size_t i = 0; !value && i < COUNT(outer); i++)
		value = text_of(member(workflow,
		    member(workflow, member(workflow, outer[i], "defaults"), "run"), key));
	return value;
}

static bool
is_portable(struct workflow *workflow, const yaml_node_t *job, const yaml_node_t *step)
{
	const char *shell = run_setting(workflow, job, step, "shell");
	const yaml_node_t *variable;

	for (long i = 0; (variable = child(workflow, member(workflow, step, "env"), i)); i++)
		if (text_of(variable) && strstr(text_of(variable), "secrets."))
			return false;
	return !shell || starts_with(shell, "bash") || starts_with(shell, "sh");
}

static void
add_step(struct buf *out, const char *folder, const struct buf *commands)
{
	static struct pattern inside = { "^(?!.*\\.\\.)[\\w.][\\w./-]*\\z" };
	bool at_root = !folder || among(folder, ". ./");

	if (!commands->length || commands->length > LONGEST_STEP || holds_secret(commands->data))
		return;
	if (at_root)
		buf_printf(out, "step: %s\n", commands->data);
	else if (pattern_matches(&inside, folder))
		buf_printf(out, "step: cd %s && %s\n", folder, commands->data);
}

static void
outline_step(
    struct buf *out, struct workflow *workflow, const yaml_node_t *job, const yaml_node_t *step)
{
	static struct pattern slack = { "(?m)[ \\t]*\\\\\\n[ \\t]*|[ \\t]+" };
	static struct pattern margins = { "(?m)^ | $" };
	const char *run = text_of(member(workflow, step, "run"));
	auto_buf struct buf joined = { 0 }, script = { 0 }, commands = { 0 };
	unsigned long give_ups = pattern_give_ups();
	bool safe;

	if (!run)
		return;
	pattern_replace(&slack, run, strnlen(run, LONGEST_SCRIPT), " ", &joined);
	pattern_replace(&margins, buf_string(&joined), joined.length, "", &script);
	safe = workflow->checks_changes && strlen(run) <= LONGEST_SCRIPT &&
	    !pattern_matches(&unsafe, script.data) && pattern_give_ups() == give_ups &&
	    is_portable(workflow, job, step);
	for (char *rest = script.data, *line; (line = strsep(&rest, "\n"));) {
		if (pattern_matches(&preamble, line) && !starts_with(line, "sudo "))
			continue;
		buf_printf(out, "line: %s\n", line);
		if (strstr(line, " #"))
			*strstr(line, " #") = '\0';
		safe = safe && !strstr(line, "sudo ");
		buf_printf(&commands, "%s%s", commands.length ? " && " : "", line);
	}
	if (safe)
		add_step(out, run_setting(workflow, job, step, "working-directory"), &commands);
}

static bool
is_shallow(const char *text)
{
	yaml_parser_t parser;
	yaml_event_t event;
	int depth = 0;

	if (!yaml_parser_initialize(&parser))
		return false;
	yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
	while (depth <= DEEPEST && yaml_parser_parse(&parser, &event) && event.type) {
		depth += event.type == YAML_SEQUENCE_START_EVENT ||
		    event.type == YAML_MAPPING_START_EVENT;
		depth -=
		    event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
		yaml_event_delete(&event);
	}
	yaml_parser_delete(&parser);
	return depth <= DEEPEST;
}

static bool
load(yaml_document_t *document, const char *text)
{
	yaml_parser_t parser;
	bool loaded;

	if (!is_shallow(text) || !yaml_parser_initialize(&parser))
		return false;
	yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
	loaded = yaml_parser_load(&parser, document);
	yaml_parser_delete(&parser);
	return loaded;
}

void
outline_workflow(struct buf *out, char *text)
{
	struct workflow workflow = { .steps_left = MOST_STEPS };
	const yaml_node_t *jobs, *job, *step;

	if (!load(&workflow.document, text))
		return;
	workflow.checks_changes = is_started_by_changes(&workflow);
	jobs = member(&workflow, node_at(&workflow, 1), "jobs");
	for (long i = 0; i < MOST_STEPS && (job = child(&workflow, jobs, i)); i++) {
		const yaml_node_t *steps = member(&workflow, job, "steps");

		if (starts_with(text_of(member(&workflow, job, "runs-on")), "windows"))
			continue;
		for (long n = 0; (step = child(&workflow, steps, n)) && workflow.steps_left-- > 0;
		     n++)
			outline_step(out, &workflow, job, step);
	}
	yaml_document_delete(&workflow.document);
}
