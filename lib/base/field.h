/*
 * Field tables, which describe the members that a JSON object may have.  A verb's table gives its
 * operands their types, checks its requests, and selects what a recorded decision keeps.  A table
 * is constant and ends with { 0 }.  Checking an object never changes it.
 */
#ifndef TC_FIELD_H
#define TC_FIELD_H

#include "base/json.h"

enum field_type {
	FIELD_STRING,  /* a string that contains no NUL */
	FIELD_TEXT,    /* any bytes, inline or in the file NAMEFile if the table has that field */
	FIELD_FLAG,    /* true or false */
	FIELD_INTEGER, /* may be negative */
	FIELD_COUNT,   /* a whole number from 0 to a billion */
	FIELD_NUMBER,  /* not negative */
	FIELD_INSTANT, /* ISO 8601 or epoch seconds */
	FIELD_STRINGS, /* an array of strings */
	FIELD_OBJECT,
	FIELD_OBJECTS, /* an array of objects */
	FIELD_ANY,     /* unchecked; an operand is parsed as JSON, or else taken as a string */
};

struct field {
	const char *name;
	enum field_type type;
	bool required;
	const char *choices;         /* a word list of the only strings allowed */
	const struct field *members; /* the table for an object, or for each object of an array */
	const char *option;          /* such as "--preset"; it takes a value unless it is a flag */
	size_t tail;                 /* if not 0, only this many bytes from a text's end are kept */
};

const struct field *field_find(const struct field *table, const char *name);
/* Describes the field's type for an error message, such as "a whole number". */
const char *field_expects(const struct field *);
/* Returns the names of the fields as a word list, which the caller frees. */
char *field_names(const struct field *table);

/*
 * Checks an object against a table.  Unknown members are allowed, so that one filter's answer can
 * be another's request.  The exception is a member that looks like a misspelling of an absent
 * field, in an object with no schema_version.
 */
bool fields_check(const struct field *table, const json_t *object, struct status *);
/* Checks an object that a person wrote.  Any unknown member is an error. */
bool fields_check_strictly(const struct field *table, const json_t *object, struct status *);

#endif
