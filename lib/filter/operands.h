/* From argv to a struct call. */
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
/* Lays the call's fields over a request. */
void call_overlay(const struct call *, json_t *request);

const struct verb *verb_find(const struct program *, const char *name);
bool verb_reads_setting(const struct verb *, const char *name);
/* The value of key=text, by the field's type. */
json_t *operand_value(const struct field *, const char *text, struct status *);

#endif
