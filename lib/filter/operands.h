/*
 * Parses a command line into a struct call.  Operands take their types from the verb's field table.
 * The call points into argv, which has to outlive it.
 */
#ifndef TC_OPERANDS_H
#define TC_OPERANDS_H

#include "filter/filter.h"

/* The fields that every verb understands. */
extern const struct field common_fields[];

/*
 * Returns false when there is nothing more to do: after a usage error, or with a status
 * of EXIT_YES after --help or --version.  Release the call either way.
 */
bool call_parse(struct call *, const struct program *, char **argv, struct status *);
void call_release(struct call *);
/* Copies the call's fields into a request, replacing or, for key+=value, extending its own. */
void call_overlay(const struct call *, json_t *request);

const struct verb *verb_find(const struct program *, const char *name);
bool verb_reads_setting(const struct verb *, const char *name);
/* Converts the text of key=text to a value of the field's type, or returns NULL. */
json_t *operand_value(const struct field *, const char *text, struct status *);

#endif
