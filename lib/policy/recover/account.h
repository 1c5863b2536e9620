/*
 * What a working agent said of its own work, read from its final message.  All of it is a
 * claim, and stays text: it is masked, bounded and UTF-8, with no control but newline and tab.
 */
#ifndef TC_ACCOUNT_H
#define TC_ACCOUNT_H

#include "base/json.h"

/* How much of the end of a message counts. */
#define MESSAGE_TAIL ((size_t)64 << 10)

/*
 * An object with those that the message has of `claim`, from its Tc-Outcome line; `subject`,
 * from its Tc-Subject line; and `account`, which is the rest.
 */
json_t *account_read(const char *bytes, size_t length);

#endif
