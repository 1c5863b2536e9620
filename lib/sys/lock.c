#include "sys/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "sys/file.h"

bool
file_lock(int fd, int how)
{
	return TEMP_FAILURE_RETRY(flock(fd, how)) == 0;
}

int
folder_lock(const char *path, int how)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0 && !file_lock(fd, how))
		close_indirect(&fd);
	return fd;
}
