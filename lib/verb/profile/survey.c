#include "verb/profile/survey.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/discover/discover.h"
#include "policy/discover/evidence.h"
#include "sys/file.h"
#include "verb/profile/store.h"

enum {
	MOST_PATHS = 20000,
	/*
	 * Subfolders are capped, so that one folder of generated files cannot outweigh the others.
	 */
	MOST_IN_A_FOLDER = 500,
	MOST_PROJECTS = 24,
	LARGEST_FILE = 1 << 20,
};

/* These folders say nothing about the language that the project is written in. */
static const char unvisited[] =
    "node_modules vendor deps third_party third-party 3rdparty external subprojects venv "
    "site-packages __pycache__ target build _build dist out doc docs website site examples "
    "fixtures __fixtures__ testdata resources static assets";

static bool
is_worth_entering(const char *path, const struct dirent *entry)
{
	if (entry->d_type != DT_DIR && entry->d_type != DT_UNKNOWN)
		return false;
	if (*path == '.')
		return among(path, ".github .github/workflows");
	return *entry->d_name != '.' && !among(entry->d_name, unvisited);
}

/* `folder` is empty or ends with a slash. */
static void
list_folder(const char *repo, const char *folder, json_t *paths, json_t *queue)
{
	auto_free char *place = xformat("%s/%s", repo, folder);
	auto_free struct dirent **entries = NULL;
	int count = scandir(place, &entries, NULL, alphasort);

	for (int i = 0; i < count; i++) {
		auto_free struct dirent *entry = entries[i];
		auto_free char *path = xformat("%s%s", folder, entry->d_name);
		auto_free char *inside = xformat("%s/", path);

		if (among(entry->d_name, ". ..") || (*folder && i > MOST_IN_A_FOLDER))
			continue;
		put_flag(paths, path, true);
		if (is_worth_entering(path, entry))
			push_string(queue, inside);
	}
}

static void
read_file(const struct tree *tree, const char *path, struct buf *text)
{
	auto_free char *place = xformat("%s/%s", tree->root, path);
	struct status ignored = { 0 };
	struct stat info;

	if (stat(place, &info) == 0 && S_ISREG(info.st_mode) &&
	    !file_read(place, LARGEST_FILE, text, &ignored))
		buf_release(text);
}

static json_t *
survey_folder(const char *repo, json_t *paths)
{
	json_auto_t *queue = json_pack("[s]", "");

	each_item (folder, queue)
		if (json_object_size(paths) < MOST_PATHS)
			list_folder(repo, json_string_value(folder), paths, queue);
	return evidence_survey(&(struct tree){ paths, read_file, repo });
}

/* Finds the largest tested project one or two folders down whose path needs no shell quoting. */
static json_t *
survey_inner(const char *repo, const json_t *paths)
{
	static struct pattern manifest = {
		"^(?!tests?/|tools/|scripts/|bench)(\\w[\\w.-]*(?:/\\w[\\w.-]*)?)/"
		"(?:package\\.json|pyproject\\.toml|setup\\.py|manage\\.py|go\\.mod|Cargo\\.toml|"
		"pom\\.xml|gradlew|Gemfile|composer\\.json|mix\\.exs|"
		"(CMakeLists\\.txt|meson\\.build|configure\\.ac))\\z"
	};
	json_auto_t *seen = json_object();
	json_t *inner = NULL;
	struct match match;
	double most = 0;

	each_member (path, present, paths)
		if (json_object_size(seen) < MOST_PROJECTS &&
		    pattern_find(&manifest, path, strlen(path), &match)) {
			auto_free char *folder = span_string(match.group[1]);
			auto_free char *included = span_string(match.group[2]);

			/*
			 * If the top has a file of this name, the inner file is only a part of it.
			 */
			if (!included || !get(paths, included))
				put_flag(seen, folder, true);
		}
	each_member (folder, present, seen) {
		auto_free char *place = xformat("%s/%s", repo, folder);
		json_auto_t *own = json_object(), *survey = survey_folder(place, own);
		double weight = discover_tested_files(survey);

		if (weight > most) {
			most = weight;
			json_decref(inner);
			inner =
			    json_pack("{so sO}", "folder", string_new(folder), "survey", survey);
		}
	}
	return inner;
}

json_t *
survey_repository(const char *repo)
{
	json_auto_t *paths = json_object(), *survey = survey_folder(repo, paths);
	json_auto_t *inner = discover_has_project_at_top(survey) ? NULL : survey_inner(repo, paths);

	if (inner)
		put(survey, "inner", inner);
	return json_incref(survey);
}

bool
survey_gather(const struct call *call, json_t *request, struct status *status)
{
	const char *repo;

	(void)call;
	if (get(request, "survey"))
		return true;
	if (!(repo = profile_repo(request, status)))
		return false;
	put_new(request, "survey", survey_repository(repo));
	return true;
}
