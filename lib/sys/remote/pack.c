#include "sys/remote/pack.h"

#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/remote/launch.h"

/* The content of .gitmodules is left for the review to judge, as it is for a local job. */
#define STRICT \
	"--strict=gitmodulesName=ignore,gitmodulesPath=ignore,gitmodulesUpdate=ignore," \
	"gitmodulesUrl=ignore,gitmodulesSymlink=ignore,gitmodulesLarge=ignore"

enum {
	COUNT_OFFSET = 8,
	MOST_KEPT_LOOSE = 100,
};

static void
add_lines(struct buf *text, const char *prefix, const json_t *names)
{
	each_item (item, names) {
		const char *name = json_is_string(item) ? json_string_value(item) : "";

		if (*name && !name[strspn(name, "0123456789abcdef")])
			buf_printf(text, "%s%s\n", prefix, name);
	}
}

json_t *
commits_known(const struct git *git, const json_t *names, struct status *status)
{
	auto_buf struct buf asked = { 0 }, told = { 0 };
	json_t *known;

	add_lines(&asked, "", names);
	if (asked.length &&
	    git_call(git,
		(struct git_command){
		    WORDS("cat-file", "--batch-check=%(objecttype) %(objectname)"), .input = &asked,
		    .output = &told },
		status) < 0)
		return NULL;
	known = json_array();
	for (const char *line = buf_string(&told); *line; line += strcspn(line, "\n") + 1)
		if (starts_with(line, "commit "))
			json_array_append_new(known,
			    json_stringn(
				line + strlen("commit "), strcspn(line, "\n") - strlen("commit ")));
	return known;
}

bool
pack_make(
    const struct git *git, const json_t *wanted, const json_t *had, int file, struct status *status)
{
	auto_buf struct buf revisions = { 0 };
	auto_close int input = -1;

	add_lines(&revisions, "", wanted);
	add_lines(&revisions, "^", had);
	input = file_in_memory(&revisions);
	return launch_between(WORDS("git", "--git-dir", git->git_dir, "pack-objects", "--revs",
				  "--thin", "--delta-base-offset", "--stdout", "-q"),
		   input, file, 0, status) &&
	    lseek(file, 0, SEEK_SET) == 0;
}

/* Like git fetch, this unpacks a small pack into loose objects and keeps a large pack whole. */
bool
pack_take(const struct git *git, int file, bool checks, struct status *status)
{
	const char *strict = checks ? STRICT : NULL;
	uint32_t count = 0;

	if (pread(file, &count, sizeof(count), COUNT_OFFSET) != sizeof(count) ||
	    lseek(file, 0, SEEK_SET) != 0)
		return broken(status, "the pack is cut short");
	if (!count)
		return true;
	return launch_between(ntohl(count) <= MOST_KEPT_LOOSE
		? WORDS("git", "--git-dir", git->git_dir, "-c", "core.fsync=committed",
		      "unpack-objects", "-q", strict)
		: WORDS("git", "--git-dir", git->git_dir, "index-pack", "--stdin", "--fix-thin",
		      strict),
	    file, -1, 0, status);
}
