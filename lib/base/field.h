/*
 * Field tables: what an object may hold.  One table types the operands of a verb,
 * checks its requests, and says what a recorded decision keeps.  It ends with { 0 }.
 */
#ifndef TC_FIELD_H
#define TC_FIELD_H

#include "base/json.h"

enum field_type {
	FIELD_STRING,  /* with no NUL */
	FIELD_TEXT,    /* any bytes; NAMEFile, where the table has it, names a file instead */
	FIELD_FLAG,    /* true or false */
	FIELD_INTEGER, /* may be negative */
	FIELD_COUNT,   /* a whole number from 0 to a billion */
	FIELD_NUMBER,  /* not negative */
	FIELD_INSTANT, /* ISO 8601 or epoch seconds */
	FIELD_STRINGS, /* an array of strings */
	FIELD_OBJECT,
	FIELD_OBJECTS, /* an array of objects */
	FIELD_ANY,     /* checked by its reader; as an operand, JSON if it is JSON, else a string */
};

struct field {
	const char *name;
	enum field_type type;
	bool required;
	const char *choices;         /* a word list of the only strings allowed */
	const struct field *members; /* of an object, or of each one in an array */
	const char *option;          /* such as "--preset"; it takes a value unless it is a flag */
	size_t tail;                 /* of a text's file, read only this many bytes from the end */
};

const struct field *field_find(const struct field *table, const char *name);
/* What a value has to be, in words: "a whole number". */
const char *field_expects(const struct field *);
/* The names as a word list, which the caller frees. */
char *field_names(const struct field *table);

/* Passes unknown members, so that filters chain, unless one is a near miss of an absent field. */
bool fields_check(const struct field *table, const json_t *object, struct status *);
/* For what people write: every unknown member is refused, with its likely spelling. */
bool fields_check_strictly(const struct field *table, const json_t *object, struct status *);

#endif
