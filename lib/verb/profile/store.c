#include "verb/profile/store.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"
#include "policy/profile/freshness.h"
#include "sys/clock.h"
#include "sys/file.h"

/* Files are hashed in bytewise order of their paths, so the workflows come before all of these. */
static const char *const manifests[] = { "CMakeLists.txt", "Cargo.toml", "GNUmakefile", "Gemfile",
	"Makefile", "Rakefile", "build.gradle", "build.gradle.kts", "composer.json", "configure.ac",
	"go.mod", "justfile", "makefile", "meson.build", "mix.exs", "noxfile.py", "package.json",
	"pom.xml", "pyproject.toml", "pytest.ini", "requirements.txt", "setup.cfg", "tox.ini",
	"tsconfig.json" };

const char *
profile_repo(const json_t *request, struct status *status)
{
	const char *repo = get_string_or(request, "repo", ".");
	struct stat info;

	if (stat(repo, &info) != 0 || !S_ISDIR(info.st_mode))
		return bad_input(status, "repo: expected a folder, which \"%.200s\" is not", repo);
	return repo;
}

char *
profile_path(const json_t *request, const char *record)
{
	const char *folder = setting(request, "LOKI_DIR");

	if (folder)
		return xformat("%s/%s", folder, record);
	return xformat("%s/.loki/%s", get_string_or(request, "repo", "."), record);
}

json_t *
profile_read(const json_t *request, const char *record)
{
	auto_free char *path = profile_path(request, record);
	struct status ignored = { 0 };
	json_auto_t *value = NULL;
	struct stat info;

	if (stat(path, &info) != 0)
		return NULL;
	if (S_ISREG(info.st_mode))
		value = file_read_json(path, &ignored);
	return json_is_object(value) ? json_incref(value) : json_false();
}

bool
profile_write(const json_t *request, const char *record, const json_t *value, struct status *status)
{
	auto_free char *path = profile_path(request, record);
	auto_free char *folder = path_parent(path);
	mode_t usual;
	bool written;

	if (!equal(record, COMMANDS_RECORD))
		return file_replace_json(path, value, status);
	if (!make_folders(folder, status))
		return false;
	/* The record's test ids are not masked, and may hold secrets. */
	usual = umask(077);
	written = file_replace_json(path, value, status);
	umask(usual);
	return written;
}

static void
hash_file(struct sha256_ctx *hash, const char *repo, const char *name)
{
	auto_free char *path = xformat("%s/%s", repo, name);
	auto_close int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	uint8_t block[16384];
	struct stat info;

	if (fd < 0 || fstat(fd, &info) != 0 || !S_ISREG(info.st_mode))
		return;
	sha256_update(hash, strlen(name) + 1, (const uint8_t *)name);
	for (ssize_t got; (got = read(fd, block, sizeof(block))) > 0;)
		sha256_update(hash, (size_t)got, block);
	sha256_update(hash, 1, (const uint8_t *)"");
}

static int
is_yaml(const struct dirent *entry)
{
	return ends_with(entry->d_name, ".yml") || ends_with(entry->d_name, ".yaml");
}

struct digest
profile_hash(const char *repo)
{
	auto_free char *folder = xformat("%s/.github/workflows", repo);
	auto_free struct dirent **entries = NULL;
	/* No locale is ever set, so this order is bytewise. */
	int count = scandir(folder, &entries, is_yaml, alphasort);
	struct sha256_ctx hash;

	sha256_init(&hash);
	for (int i = 0; i < count; i++) {
		auto_free char *name = xformat(".github/workflows/%s", entries[i]->d_name);

		hash_file(&hash, repo, name);
		free(entries[i]);
	}
	for (size_t i = 0; i < COUNT(manifests); i++)
		hash_file(&hash, repo, manifests[i]);
	return digest_finish(&hash);
}

void
profile_gather(json_t *request)
{
	if (!get(request, "profile"))
		put_new(request, "profile", profile_read(request, FACTS_RECORD));
	if (get(request, "profile") && !get(request, "contentHash"))
		put_string(
		    request, "contentHash", profile_hash(get_string_or(request, "repo", ".")).hex);
}

json_t *
profile_fresh_fragment(const char *repo, const char *loki_dir, const json_t *request)
{
	json_auto_t *own = json_pack("{so s{}}", "repo", string_new(repo), "env");
	json_auto_t *text = NULL;
	struct status ignored = { 0 };

	each_member (name, value, get(request, "env"))
		put(get(own, "env"), name, value);
	put_string(get(own, "env"), "LOKI_DIR", loki_dir);
	put_string(own, "now", instant_format(get_instant(request, "now", clock_now())).iso);
	profile_gather(own);
	text = profile_fragment(own, &ignored);
	return json_string_length(text) ? json_incref(text) : NULL;
}
