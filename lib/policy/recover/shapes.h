/*
 * Tells from a line's form, whatever its meaning, whether it starts an error, continues an
 * error, or does neither.  A frame is the prefix that marks a line as an error, such as
 * "Error: ".  No function keeps or allocates anything.
 */
#ifndef TC_SHAPES_H
#define TC_SHAPES_H

#include <stdbool.h>

enum framing {
	BARE,
	PLAIN, /* a frame that any program might print */
	OWN,   /* a frame that only an agent's CLI prints */
};

/* Advances *line past any frames to the error's own words, and returns the kind of frame. */
enum framing strip_frames(const char **line);
/* Advances *line past other programs' prefixes too, and returns whether it found a label. */
bool strip_labels(const char **line);
/* Whether the line starts with a label that is typical of a model's client and of little else. */
bool has_client_label(const char *line);
/* Whether the text is a few words rather than a sentence, as an error often is and prose is not. */
bool is_terse(const char *text);
/* Whether the line is a notice or an earlier error, which does not show that any work was done. */
bool is_preamble(const char *line);
/* Whether the line is a warning, or is about something other than the model's provider. */
bool is_about_a_tool(const char *line);
/* Whether the line can continue an error, as a response body, a stack trace or advice does. */
bool is_trailer(const char *line);
/* A notice that the CLI will retry is its last error only if nothing but the rest of it follows. */
bool is_retry_notice(const char *line);
bool is_rest_of_notice(const char *line);
/* Whether the two lines can only be one sentence that was wrapped. */
bool is_broken_phrase(const char *above, const char *line);

/* What a line implies about the lines below it. */
enum heading {
	NO_HEADING,
	SENTENCE,   /* the agent is speaking, so the output of any command above has ended */
	QUOTATION,  /* the next line is quoted */
	FILE_SHOWN, /* a command is printing a file or a server's reply */
	CLI_HEADER, /* the next line is the CLI's own */
};

enum heading heading_of(const char *line);

#endif
