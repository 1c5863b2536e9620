#include "harness.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "filter/filter.h"
#include "sys/file.h"

enum {
	PROGRAMS = 8,
	MOST_VERBS = 16,
	MOST_WORDS = 32,
};

/* fuzz.mk renames each main() to one of these, and the four calls below to ours. */
typedef int main_function(int argc, char **argv);
main_function main_ledger, main_manifest, main_park, main_profile, main_recover, main_review,
    main_route, main_seat;
int enrol(const struct program *, int argc, char **argv);
int fuzz_open(const char *path, int flags, ...);
int fuzz_mkdir(const char *path, mode_t);
int fuzz_scandir(const char *path, struct dirent ***, int (*)(const struct dirent *),
    int (*)(const struct dirent **, const struct dirent **));
int LLVMFuzzerInitialize(int *argc, char ***argv);

static struct program programs[PROGRAMS];
static struct buf output;

int
fuzz_open(const char *path, int flags, ...)
{
	if (equal(path, "input") && (flags & O_ACCMODE) == O_RDONLY)
		return open("/proc/self/fd/0", O_RDONLY);
	errno = ENOENT;
	return -1;
}

int
fuzz_mkdir(const char *path, mode_t mode)
{
	(void)path, (void)mode;
	errno = EROFS;
	return -1;
}

int
fuzz_scandir(const char *path, struct dirent ***entries, int (*select)(const struct dirent *),
    int (*compare)(const struct dirent **, const struct dirent **))
{
	(void)path, (void)entries, (void)select, (void)compare;
	errno = ENOENT;
	return -1;
}

static json_t *
do_nothing(const struct call *call, const json_t *request, struct status *status)
{
	(void)call, (void)request, (void)status;
	return json_null();
}

int
enrol(const struct program *program, int argc, char **argv)
{
	static struct verb tables[PROGRAMS][MOST_VERBS];
	static size_t count;
	struct verb *copy = tables[count];

	(void)argc, (void)argv;
	programs[count++] = (struct program){ program->name, copy };
	for (const struct verb *verb = program->verbs; verb->name; verb++, copy++) {
		*copy = *verb;
		if (verb->act && !among(verb->name, "show why timeline log verify check roster"))
			copy->act = do_nothing;
	}
	return 0;
}

static void
replace_with_memory(int target)
{
	auto_close int fd = file_in_memory(NULL);

	require(dup2(fd, target) == target);
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
	main_function *const mains[PROGRAMS] = { main_ledger, main_manifest, main_park,
		main_profile, main_recover, main_review, main_route, main_seat };

	for (size_t i = 0; i < PROGRAMS; i++)
		mains[i](*argc, *argv);
	setenv("TC_NOW", "2030-01-01T23:00:00Z", 1);
	setenv("TZ", "UTC", 1);
	replace_with_memory(STDIN_FILENO);
	replace_with_memory(STDOUT_FILENO);
	return 0;
}

void
require(bool holds)
{
	if (!holds)
		abort();
}

static void
empty(int fd)
{
	require(ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0);
}

void
feed(const void *bytes, size_t length)
{
	empty(STDIN_FILENO);
	require(write_all(STDIN_FILENO, bytes, length));
}

int
run(const char *command)
{
	auto_free char *copy = xstrdup(command);
	char *words[MOST_WORDS] = { 0 }, *rest = copy;
	int count = 0, code = EXIT_BAD_INPUT;
	size_t length;

	while (rest && count < MOST_WORDS - 1)
		words[count++] = strsep(&rest, " ");
	lseek(STDIN_FILENO, 0, SEEK_SET);
	empty(STDOUT_FILENO);
	for (size_t i = 0; i < PROGRAMS; i++)
		if (equal(programs[i].name, words[0]))
			code = filter_main(&programs[i], count, words);
	require(code >= EXIT_YES && code <= EXIT_BROKEN);
	length = (size_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);
	buf_resize(&output, 0);
	require(pread(STDOUT_FILENO, buf_reserve(&output, length), length, 0) == (ssize_t)length);
	buf_resize(&output, length);
	return code;
}

int
run_for_people(const char *command)
{
	int code = run(command);

	for (size_t at = 0, size; at < output.length; at += size) {
		const unsigned char *byte = (const unsigned char *)output.data + at;

		require((size = utf8_length(output.data + at, output.length - at)));
		require(*byte == '\n' || (*byte >= ' ' && (*byte != 0xc2 || byte[1] >= 0xa0)));
	}
	return code;
}

const struct buf *
printed(void)
{
	return &output;
}
