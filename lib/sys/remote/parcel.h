/*
 * Sends files over a channel.  Each file is one message of kind `file`, whose `path` is relative to
 * a folder that the receiver chooses.  Only the content and the execute bit are sent, or the target
 * of a symbolic link.
 */
#ifndef TC_PARCEL_H
#define TC_PARCEL_H

#include "sys/remote/channel.h"

/* Sends a file, or a folder's whole contents, under `name`.  A missing path sends nothing. */
bool parcel_send(struct channel *, const char *path, const char *name, struct status *);
/* Sends only readable regular files that fit in `room`, and subtracts their sizes from it. */
bool parcel_send_plain(
    struct channel *, const char *path, const char *name, off_t *room, struct status *);
/* Creates the file that the header announces.  A path with a .. component is refused. */
bool parcel_take(struct channel *, const json_t *header, const char *folder, struct status *);

#endif
