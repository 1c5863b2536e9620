/* What a line is by its shape alone: the start of an error, a later part of one, or neither. */
#ifndef TC_SHAPES_H
#define TC_SHAPES_H

#include <stdbool.h>

enum framing {
	BARE,
	PLAIN, /* as any program starts an error */
	OWN,   /* as only an agent's CLI does */
};

/* Moves past all that comes before an error's own words. */
enum framing strip_frames(const char **line);
/* Moves past what other programs put there too, and returns whether that called it an error. */
bool strip_labels(const char **line);
/* Whether it starts as the client of a model would start an error, more than other programs. */
bool has_client_label(const char *line);
/* Whether it is a few words and no sentence, as a program's error is and an agent's prose is not.
 */
bool is_terse(const char *text);
/* Whether it may come before an error without being work: a notice, or an earlier error. */
bool is_preamble(const char *line);
/* Whether it is a warning, or tells of something other than the model's provider. */
bool is_about_a_tool(const char *line);
/* Whether it may follow an error without being more work: a body, a trace or advice. */
bool is_trailer(const char *line);
/* After a notice that the CLI will try again, only the rest of that notice may follow. */
bool is_retry_notice(const char *line);
bool is_rest_of_notice(const char *line);
/* Whether the two lines could only be one sentence. */
bool is_broken_phrase(const char *above, const char *line);

/* What a line says about those below it. */
enum heading {
	NO_HEADING,
	SENTENCE,   /* the agent spoke, so any command above it is over */
	QUOTATION,  /* the next line is quoted */
	FILE_SHOWN, /* a command prints a file or a reply */
	CLI_HEADER, /* the next line is the CLI's own */
};

enum heading heading_of(const char *line);

#endif
