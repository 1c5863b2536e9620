/*
 * Locks on files and folders, by flock(2).  A lock lasts until its file descriptor is closed, so
 * the kernel releases it however the process ends.  `how` is LOCK_SH or LOCK_EX, with LOCK_NB in
 * order not to wait.  A wait that a signal interrupts is started again.
 */
#ifndef TC_LOCK_H
#define TC_LOCK_H

#include <stdbool.h>
#include <sys/file.h>

bool file_lock(int fd, int how);
/* Returns a file descriptor of the folder, which the caller closes; or -1, with errno set. */
int folder_lock(const char *path, int how);

#endif
