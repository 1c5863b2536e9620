/*
 * The relation "must follow" is a graph, whose overlap edges are found with a tree of path
 * segments.  The two ordering rules conflict exactly where the graph has a cycle, so Tarjan's
 * algorithm finds its strongly connected components.  The components are placed in turn, and
 * within each one `blockedBy` overrides the written order.
 */
#include "policy/plan/waves.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "policy/manifest/scope.h"

struct list {
	int *item;
	int count;
};

/* A node is a folder or a file.  Waves count from 1 in this file, so that 0 means unplaced. */
struct node {
	int parent;        /* -1 for the root */
	int owner;         /* the last stream with exactly this scope, or -1 */
	struct list inner; /* the streams after `owner` whose scope lies below this node */
	int wave_here, wave_within;
};

struct stream {
	const char *name;
	struct list scopes;  /* indexes of nodes */
	struct list follows; /* indexes of streams, of which the first `blockers` block it */
	int blockers;
	int first_after;         /* the blockers from this index on come from `after` */
	int visit, lowest_visit; /* Tarjan's index and low link */
	int wave;
	bool placing;
};

struct graph {
	struct stream *streams;
	struct node *nodes;
	int node_count, visits;
	json_t *node_by_key; /* the key is "PARENT/SEGMENT" */
	struct list stack;
	const char *noun;
};

/* The capacity is not stored: the array doubles whenever the count reaches a power of two. */
static void *
grown(void *items, int count, size_t size)
{
	return count & (count - 1) ? items : xreallocarray(items, 2 * (size_t)count + 1, size);
}

static void
list_add(struct list *list, int item)
{
	list->item = grown(list->item, list->count, sizeof(*list->item));
	list->item[list->count++] = item;
}

static int
add_node(struct graph *graph, int parent)
{
	graph->nodes = grown(graph->nodes, graph->node_count, sizeof(*graph->nodes));
	graph->nodes[graph->node_count] = (struct node){ parent, -1 };
	return graph->node_count++;
}

static int
node_of_scope(struct graph *graph, const char *scope)
{
	int node = 0;

	if (equal(scope, "."))
		return node;
	for (size_t length; *scope; scope += length + (scope[length] == '/')) {
		auto_free char *key =
		    xformat("%d/%.*s", node, (int)(length = strcspn(scope, "/")), scope);

		if (!get(graph->node_by_key, key))
			put_number(graph->node_by_key, key, add_node(graph, node));
		node = (int)get_integer(graph->node_by_key, key, 0);
	}
	return node;
}

/* Streams before a node's owner are reachable through that owner, so they need no edge. */
static void
claim_scope(struct graph *graph, int claimant, const char *scope)
{
	struct stream *stream = &graph->streams[claimant];
	int claimed = node_of_scope(graph, scope);
	struct node *node = &graph->nodes[claimed];

	list_add(&stream->scopes, claimed);
	while (node->inner.count)
		list_add(&stream->follows, node->inner.item[--node->inner.count]);
	for (int at = claimed; at >= 0; at = graph->nodes[at].parent) {
		if (graph->nodes[at].owner >= 0)
			list_add(&stream->follows, graph->nodes[at].owner);
		if (at != claimed)
			list_add(&graph->nodes[at].inner, claimant);
	}
	node->owner = claimant;
}

static bool
add_blockers(const struct graph *graph, struct stream *stream, const json_t *entry, const char *key,
    const json_t *by_name, struct status *status)
{
	each_item (blocker, get(entry, key)) {
		int found = (int)get_integer(by_name, json_string_value(blocker), -1);

		if (found < 0)
			return bad_input(status, "%s %.80s: %s names \"%.80s\", an unknown %s",
			    graph->noun, stream->name, key, json_string_value(blocker),
			    graph->noun);
		list_add(&stream->follows, found);
		stream->blockers++;
	}
	return true;
}

static bool
build(struct graph *graph, const json_t *streams, const char *name_key, struct status *status)
{
	json_auto_t *by_name = json_object();

	each_item (entry, streams) {
		const char *name = graph->streams[entry_index].name = get_string(entry, name_key);

		if (get(by_name, name))
			return bad_input(status, "two %ss have the %s \"%.80s\": rename one",
			    graph->noun, name_key, name);
		put_number(by_name, name, (double)entry_index);
	}
	each_item (entry, streams) {
		struct stream *stream = &graph->streams[entry_index];
		json_auto_t *scopes = scopes_that_order(entry);

		if (!add_blockers(graph, stream, entry, "blockedBy", by_name, status))
			return false;
		stream->first_after = stream->blockers;
		if (!add_blockers(graph, stream, entry, "after", by_name, status))
			return false;
		each_item (scope, scopes)
			claim_scope(graph, (int)entry_index, json_string_value(scope));
	}
	return true;
}

/* Puts the stream in the first wave, from `wave` on, that follows all overlapping streams. */
static void
occupy(struct node *nodes, struct stream *stream, int wave)
{
	const struct list *scopes = &stream->scopes;

	for (int i = 0; i < scopes->count; i++) {
		wave = MAX(wave, nodes[scopes->item[i]].wave_within + 1);
		for (int at = scopes->item[i]; at >= 0; at = nodes[at].parent)
			wave = MAX(wave, nodes[at].wave_here + 1);
	}
	for (int i = 0; i < scopes->count; i++) {
		nodes[scopes->item[i]].wave_here = wave;
		for (int at = scopes->item[i]; at >= 0; at = nodes[at].parent)
			nodes[at].wave_within = MAX(nodes[at].wave_within, wave);
	}
	stream->wave = wave;
}

static bool
place(struct graph *graph, struct stream *stream, struct status *status)
{
	int wave = 1;

	if (stream->wave)
		return true;
	stream->placing = true;
	for (int i = 0; i < stream->blockers; i++) {
		struct stream *blocker = &graph->streams[stream->follows.item[i]];

		if (blocker->placing)
			return bad_input(status,
			    "%s %.80s: %s \"%.80s\" closes a cycle: remove one dependency",
			    graph->noun, stream->name,
			    i < stream->first_after ? "blockedBy" : "after", blocker->name);
		if (!place(graph, blocker, status))
			return false;
		wave = MAX(wave, blocker->wave + 1);
	}
	stream->placing = false;
	occupy(graph->nodes, stream, wave);
	return true;
}

static int
by_number(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

static bool
visit(struct graph *graph, int index, struct status *status)
{
	struct stream *stream = &graph->streams[index];
	struct list *stack = &graph->stack;
	int bottom = stack->count;

	if (stream->visit)
		return true;
	stream->visit = stream->lowest_visit = ++graph->visits;
	list_add(stack, index);
	for (int i = 0; i < stream->follows.count; i++) {
		const struct stream *before = &graph->streams[stream->follows.item[i]];

		if (!visit(graph, stream->follows.item[i], status))
			return false;
		if (!before->wave && before->lowest_visit < stream->lowest_visit)
			stream->lowest_visit = before->lowest_visit;
	}
	if (stream->lowest_visit < stream->visit)
		return true;
	qsort(stack->item + bottom, (size_t)(stack->count - bottom), sizeof(int), by_number);
	for (int i = bottom; i < stack->count; i++)
		if (!place(graph, &graph->streams[stack->item[i]], status))
			return false;
	stack->count = bottom;
	return true;
}

static void
graph_release(struct graph *graph, size_t stream_count)
{
	for (size_t i = 0; i < stream_count; i++) {
		free(graph->streams[i].scopes.item);
		free(graph->streams[i].follows.item);
	}
	for (int i = 0; i < graph->node_count; i++)
		free(graph->nodes[i].inner.item);
	free(graph->streams);
	free(graph->nodes);
	free(graph->stack.item);
	json_decref(graph->node_by_key);
}

bool
waves_assign(json_t *streams, const char *name_key, const char *noun, struct status *status)
{
	size_t count = json_array_size(streams);
	struct graph graph = { .noun = noun };
	bool ok;

	if (count > STREAM_LIMIT)
		return bad_input(
		    status, "%zu %ss are over the limit of 10,000: split the plan", count, noun);
	graph.streams = xcalloc(count + 1, sizeof(*graph.streams));
	graph.node_by_key = json_object();
	add_node(&graph, -1);
	ok = build(&graph, streams, name_key, status);
	for (size_t i = 0; ok && i < count; i++)
		if ((ok = visit(&graph, (int)i, status)))
			put_number(json_array_get(streams, i), "wave", graph.streams[i].wave - 1);
	graph_release(&graph, count);
	return ok;
}
