/*
 * Reading a whole journal into an overview, for the verbs that show it to people.  A damaged
 * journal is read as far as possible.
 */
#ifndef TC_TERMINAL_READING_H
#define TC_TERMINAL_READING_H

#include "filter/filter.h"
#include "view/report.h"

#define auto_reading __attribute__((cleanup(reading_release)))

/* Initialise it to { 0 }. It owns every member but `task`. */
struct reading {
	struct overview overview;
	char *folder;
	const char *task; /* the task whose events go in `events`, or NULL */
	json_t *events;
};

/*
 * Fails only if an error leaves nothing to show.  If the journal is damaged but a run could be
 * read, this returns true and leaves the error in the status.
 */
bool read_journal(struct reading *, const char *path, const json_t *request, struct status *);
/*
 * Reads the journal for a verb whose arguments are TASK [JOURNAL], and keeps that task's events.
 * The subject points into the reading.
 */
bool read_task(struct reading *, const struct call *, const json_t *request, struct subject *,
    struct status *);
void reading_release(struct reading *);

#endif
