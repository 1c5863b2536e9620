/*
 * Extracts the only commands of a Markdown plan that are ever run: a task's acceptance check,
 * and the plan's validation commands.  Every other command is only text for an agent.  A
 * command whose meaning is in doubt is not run, and gets a note in the listing.
 */
#ifndef TC_IMPORT_COMMANDS_H
#define TC_IMPORT_COMMANDS_H

#include "policy/import/outline.h"

/* Sets the item's `checks` from the "Run:" lines under "Acceptance:", in lines [first, end). */
void read_check(json_t *listing, json_t *item, const struct outline *, size_t first, size_t end);
/* Adds the commands in lines [first, end) of a "Validation Commands" section to `gate`. */
void read_gate(json_t *listing, const struct outline *, size_t first, size_t end);

#endif
