#include "sys/workspace/inventory.h"

#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "sys/folder.h"
#include "sys/stamps.h"

struct walk {
	const struct inventory *inventory;
	const struct workspace *workspace;
	json_t *found;
	size_t made_seen;
	bool spoilt;
};

/* Even `git status` rewrites the index of a submodule. */
static bool
is_passed_over(const char *path)
{
	return equal(path, ".git") || ends_with(path, "/.git/index");
}

static bool
keep(const json_t *stamps, const struct workspace *workspace, const char *name,
    struct status *status)
{
	auto_free char *file = workspace_file(workspace, name);

	return stamps_write(file, stamps, status);
}

static bool
sort_out(void *context, const char *path, const char *stamp)
{
	const struct walk *walk = context;

	if (is_passed_over(path))
		return false;
	put_string(
	    get(walk->found, path) ? walk->inventory->tracked : walk->inventory->made, path, stamp);
	return true;
}

bool
inventory_take(
    struct inventory *inventory, const struct workspace *workspace, struct status *status)
{
	json_auto_t *files = git_list(
	    &workspace->git, (struct git_command){ WORDS("ls-files", "-z", "--cached") }, status);
	json_auto_t *tracked = json_object();

	if (!files)
		return false;
	each_item (file, files) {
		auto_free char *path = xstrdup(json_string_value(file));

		for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
			*end = '\0';
			put_flag(tracked, path, true);
		}
	}
	inventory_release(inventory);
	*inventory = (struct inventory){ json_object(), json_object() };
	stamps_walk(workspace->path, "", sort_out, &(struct walk){ inventory, workspace, tracked });
	return keep(inventory->made, workspace, "made", status) &&
	    keep(inventory->tracked, workspace, "tracked", status);
}

static bool
note_tracked(void *context, const char *path, const char *stamp)
{
	const struct inventory *inventory = context;

	if (is_passed_over(path) || get(inventory->made, path))
		return false;
	put_string(inventory->tracked, path, stamp);
	return true;
}

bool
inventory_update(
    struct inventory *inventory, const struct workspace *workspace, struct status *status)
{
	json_object_clear(inventory->tracked);
	stamps_walk(workspace->path, "", note_tracked, inventory);
	return keep(inventory->tracked, workspace, "tracked", status);
}

bool
inventory_read(struct inventory *inventory, const struct workspace *workspace)
{
	auto_free char *tracked = workspace_file(workspace, "tracked");
	auto_free char *made = workspace_file(workspace, "made");

	*inventory = (struct inventory){ stamps_read(tracked), stamps_read(made) };
	if (!inventory->tracked || !inventory->made)
		inventory_release(inventory);
	return inventory->made;
}

void
inventory_release(struct inventory *inventory)
{
	json_decref(inventory->tracked);
	json_decref(inventory->made);
	*inventory = (struct inventory){ 0 };
}

static bool
restore(void *context, const char *path, const char *stamp)
{
	struct walk *walk = context;
	const char *made = get_string(walk->inventory->made, path);
	auto_free char *whole = NULL;

	if (walk->spoilt || is_passed_over(path))
		return false;
	if (made) {
		walk->made_seen++;
		walk->spoilt = !equal(made, stamp);
		return true;
	}
	if (member_is(walk->inventory->tracked, path, stamp))
		return true;
	whole = workspace_path(walk->workspace, path);
	walk->spoilt = !remove_tree(whole);
	return false;
}

bool
inventory_restore(const struct inventory *inventory, const struct workspace *workspace)
{
	struct walk walk = { inventory, workspace };

	/* A walk would not see what lies in a folder that cannot be read. */
	if (chmod(workspace->path, 0755) != 0)
		return false;
	stamps_walk(workspace->path, "", restore, &walk);
	return !walk.spoilt && walk.made_seen == json_object_size(inventory->made);
}

static bool
note_addition(void *context, const char *path, const char *stamp)
{
	const struct walk *walk = context;
	const char *tracked = get_string(walk->inventory->tracked, path);

	if (is_passed_over(path))
		return false;
	if (!tracked && !member_is(walk->inventory->made, path, stamp))
		put_string(walk->found, path, stamp);
	return true;
}

json_t *
inventory_additions(const struct inventory *inventory, const struct workspace *workspace)
{
	struct walk walk = { inventory, workspace, json_object() };

	stamps_walk(workspace->path, "", note_addition, &walk);
	return walk.found;
}

static bool
add_to_digest(void *hash, const char *path, const char *stamp)
{
	if (is_passed_over(path))
		return false;
	sha256_update(hash, strlen(path) + 1, (const uint8_t *)path);
	sha256_update(hash, strlen(stamp) + 1, (const uint8_t *)stamp);
	return true;
}

struct digest
inventory_digest(const struct workspace *workspace)
{
	struct sha256_ctx hash;

	sha256_init(&hash);
	stamps_walk(workspace->path, "", add_to_digest, &hash);
	return digest_finish(&hash);
}
