#include "sys/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/document.h"
#include "base/text.h"

enum {
	READ_SIZE = 64 * 1024
};

void
close_indirect(int *fd)
{
	int cause = errno;

	if (*fd >= 0)
		close(*fd);
	*fd = -1;
	errno = cause;
}

bool
write_all(int fd, const void *bytes, size_t length)
{
	for (const char *rest = bytes; length;) {
		ssize_t written = write(fd, rest, length);

		if (written < 0 && errno != EINTR)
			return false;
		if (written > 0) {
			rest += written;
			length -= (size_t)written;
		}
	}
	return true;
}

static bool
unreadable(const char *path, struct status *status)
{
	broken_errno(status, "cannot read %s", path);
	if (errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG)
		status->code = EXIT_BAD_INPUT;
	return false;
}

int
file_open(const char *path, struct status *status)
{
	int fd = equal(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
				  : open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		unreadable(path, status);
	return fd;
}

int
file_in_memory(const struct buf *bytes)
{
	int fd = memfd_create("trustcore", MFD_CLOEXEC);

	if (fd >= 0 && bytes &&
	    (!write_all(fd, bytes->data, bytes->length) || lseek(fd, 0, SEEK_SET) != 0))
		close_indirect(&fd);
	return fd;
}

ssize_t
file_read_more(int fd, struct buf *out)
{
	ssize_t got = TEMP_FAILURE_RETRY(read(fd, buf_reserve(out, READ_SIZE), READ_SIZE));

	buf_resize(out, out->length + (got > 0 ? (size_t)got : 0));
	return got;
}

bool
file_read(const char *path, size_t limit, struct buf *out, struct status *status)
{
	auto_close int fd = file_open(path, status);
	size_t start = out->length;
	ssize_t got;

	if (fd < 0)
		return false;
	while ((got = file_read_more(fd, out)) > 0)
		if (out->length - start > limit) {
			bad_input(status, "%s is over the limit of %g MiB", path,
			    (double)limit / (1 << 20));
			errno = EFBIG;
			return false;
		}
	return got == 0 || unreadable(path, status);
}

static void
keep_last(struct buf *out, size_t start, size_t limit)
{
	if (out->length - start > limit)
		buf_remove(out, start, out->length - start - limit);
}

bool
file_read_tail(const char *path, size_t limit, struct buf *out, struct status *status)
{
	auto_close int fd = file_open(path, status);
	size_t start = out->length;
	struct stat info;
	ssize_t got;

	if (fd < 0)
		return false;
	if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && (size_t)info.st_size > limit)
		lseek(fd, -(off_t)limit, SEEK_END);
	while ((got = file_read_more(fd, out)) > 0)
		if (out->length - start > 2 * limit)
			keep_last(out, start, limit);
	keep_last(out, start, limit);
	return got == 0 || unreadable(path, status);
}

bool
file_read_input(const char *path, size_t tail, struct buf *out, struct status *status)
{
	return tail ? file_read_tail(path, tail, out, status)
		    : file_read(path, REQUEST_LIMIT, out, status);
}

char *
file_first_line(int fd)
{
	auto_buf struct buf start = { 0 };

	if (lseek(fd, 0, SEEK_SET) == 0)
		file_read_more(fd, &start);
	return xstrndup(buf_string(&start), strcspn(buf_string(&start), "\n"));
}

json_t *
file_read_json(const char *path, struct status *status)
{
	auto_buf struct buf text = { 0 };
	json_t *value;

	if (!file_read(path, REQUEST_LIMIT, &text, status))
		return NULL;
	if ((value = parse_document(buf_string(&text), text.length, status)))
		return value;
	status_locate(status, "%s", path);
	errno = EINVAL;
	return NULL;
}

bool
make_folders(const char *path, struct status *status)
{
	auto_free char *parent = path_parent(path);

	if (mkdir(path, 0777) == 0 || errno == EEXIST)
		return true;
	if (errno == ENOENT && !equal(parent, path) && make_folders(parent, status) &&
	    (mkdir(path, 0777) == 0 || errno == EEXIST))
		return true;
	return broken_errno(status, "cannot make the folder %s", path);
}

bool
sync_parent(const char *path, struct status *status)
{
	auto_free char *parent = path_parent(path);
	auto_close int fd = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return (fd >= 0 && fsync(fd) == 0) || broken_errno(status, "cannot sync %s", parent);
}

bool
file_replace(const char *path, const void *bytes, size_t length, struct status *status)
{
	auto_free char *parent = path_parent(path);
	auto_free char *draft = xformat("%s.%ld.new", path, (long)getpid());
	auto_close int fd = -1;

	if (!make_folders(parent, status))
		return false;
	fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
	if (fd >= 0 && write_all(fd, bytes, length) && fsync(fd) == 0 && rename(draft, path) == 0)
		return sync_parent(path, status);
	broken_errno(status, "cannot write %s", path);
	unlink(draft);
	return false;
}

bool
file_copy(const char *from, const char *to, mode_t mode)
{
	auto_close int source = -1, target = -1;
	char link[PATH_MAX + 1] = "";
	ssize_t sent;

	if (S_ISLNK(mode))
		return readlink(from, link, PATH_MAX) > 0 && symlink(link, to) == 0;
	if ((source = open(from, O_RDONLY | O_NOFOLLOW | O_CLOEXEC)) < 0 ||
	    (target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) < 0)
		return false;
	while ((sent = sendfile(target, source, NULL, INT_MAX)) > 0)
		;
	return sent == 0 && fchmod(target, mode & ALLPERMS) == 0;
}

bool
file_write(const char *path, const struct buf *bytes, struct status *status)
{
	auto_close int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);

	return (fd >= 0 && write_all(fd, bytes->data, bytes->length)) ||
	    broken_errno(status, "cannot write %s", path);
}

bool
file_write_text(const char *path, const char *text, struct status *status)
{
	return file_write(path, &(struct buf){ (char *)text, strlen(text) }, status);
}

bool
file_replace_json(const char *path, const json_t *value, struct status *status)
{
	auto_buf struct buf text = { 0 };

	add_json(&text, value);
	buf_putc(&text, '\n');
	return file_replace(path, text.data, text.length, status);
}

char *
path_absolute(const char *path)
{
	auto_free char *here = *path == '/' ? NULL : getcwd(NULL, 0);

	return here ? xformat("%s/%s", here, path) : xstrdup(path);
}

char *
path_parent(const char *path)
{
	auto_free char *copy = xstrdup(path);

	return xstrdup(dirname(copy));
}

char *
path_installed(const char *name)
{
	auto_free char *program = realpath("/proc/self/exe", NULL);

	return xformat(
	    "%s/share/trustcore/%s", program ? dirname(dirname(program)) : "/usr/local", name);
}

const char *
path_within(const char *path, const char *folder)
{
	size_t length = equal(folder, "/") ? 0 : strlen(folder);

	if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
		return NULL;
	return path + length + (path[length] == '/');
}
