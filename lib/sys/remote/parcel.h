/* Files over a channel.  Each is a message of kind `file`, with its `path` below some folder. */
#ifndef TC_PARCEL_H
#define TC_PARCEL_H

#include "sys/remote/channel.h"

/* Sends a file, or all that lies in a folder, as `name`.  Of what is absent it sends nothing. */
bool parcel_send(struct channel *, const char *path, const char *name, struct status *);
/* The same for readable regular files alone, and only while there is `room`, which it lessens. */
bool parcel_send_plain(
    struct channel *, const char *path, const char *name, off_t *room, struct status *);
/* Makes the file that the header announces.  Its path has to stay below the folder. */
bool parcel_take(struct channel *, const json_t *header, const char *folder, struct status *);

#endif
