/*
 * The only commands of a Markdown plan that are ever run: a task's acceptance check, and the
 * plan's validation commands.  All others are text for an agent.
 */
#ifndef TC_IMPORT_COMMANDS_H
#define TC_IMPORT_COMMANDS_H

#include "policy/import/outline.h"

/* Puts the item's `checks`, from "Run:" under "Acceptance:" in these lines. */
void read_check(json_t *listing, json_t *item, const struct outline *, size_t first, size_t end);
/* Adds to the listing's `gate` what these lines of a "Validation Commands" section hold. */
void read_gate(json_t *listing, const struct outline *, size_t first, size_t end);

#endif
