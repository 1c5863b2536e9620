/*
 * Reads what an agent says about its own work from its final message.  None of it is
 * verified.  The results are masked, limited in length and valid UTF-8, and have no control
 * characters except newline and tab.
 */
#ifndef TC_ACCOUNT_H
#define TC_ACCOUNT_H

#include "base/json.h"

/* Only this many bytes at the end of a message are read. */
#define MESSAGE_TAIL ((size_t)64 << 10)

/*
 * Returns a new object with up to three members.  `claim` comes from the Tc-Outcome line,
 * `subject` from the Tc-Subject line, and `account` is the rest of the message.
 */
json_t *account_read(const char *bytes, size_t length);

#endif
