/*
 * What the fuzz targets share.  They run the programs' own request loop and verb tables in
 * process, with no verb that starts a process, waits or writes, and with no file to open.
 */
#ifndef TC_HARNESS_H
#define TC_HARNESS_H

#include <stdint.h>

#include "base/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* From now on these bytes are standard input, and the file "input". */
void feed(const void *bytes, size_t length);
/* Runs a command such as "tc-review verdict", split at spaces, and returns its exit code. */
int run(const char *command);
/* The same, and it aborts if what was printed holds a control that a terminal would obey. */
int run_for_people(const char *command);
/* What the last command printed. */
const struct buf *printed(void);
void require(bool holds);

#endif
