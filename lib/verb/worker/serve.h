/* `tc-park serve`, which is `tc-run job`: one job, from standard input to standard output. */
#ifndef TC_SERVE_H
#define TC_SERVE_H

#include "filter/filter.h"

json_t *worker_serve(const struct call *, const json_t *request, struct status *);

#endif
