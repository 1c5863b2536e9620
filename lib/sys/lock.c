#include "sys/lock.h"

#include <fcntl.h>

#include "sys/file.h"

int
folder_lock(const char *path, int how)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0 && flock(fd, how) != 0)
		close_indirect(&fd);
	return fd;
}
