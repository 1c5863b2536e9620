/* One reading of a journal, for a verb that shows it. */
#ifndef TC_TERMINAL_READING_H
#define TC_TERMINAL_READING_H

#include "filter/filter.h"
#include "view/report.h"

#define auto_reading __attribute__((cleanup(reading_release)))

/* It starts as { 0 }. */
struct reading {
	struct overview overview;
	char *folder;
	const char *task; /* whose events to keep, or NULL */
	json_t *events;
};

/* False if there is nothing to show.  Damage with something to show is only in the status. */
bool read_journal(struct reading *, const char *path, const json_t *request, struct status *);
/* For the arguments TASK [JOURNAL].  The reading's events are then that task's. */
bool read_task(struct reading *, const struct call *, const json_t *request, struct subject *,
    struct status *);
void reading_release(struct reading *);

#endif
