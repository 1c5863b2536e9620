/* An extra run: a proof of one side's code with the other side's tests, by the checks that test. */
#ifndef TC_EXTRA_RUN_H
#define TC_EXTRA_RUN_H

#include "filter/filter.h"

extern const struct field extra_run_fields[];

/* Makes the run that `tc-profile evidence` has `asked` for, in a folder of that run's name. */
json_t *make_extra_run(const struct call *, const json_t *request, struct status *);

#endif
