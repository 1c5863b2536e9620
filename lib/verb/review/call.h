/* A review: a dispatch that can write nothing, and whose last word has to be a verdict. */
#ifndef TC_REVIEW_CALL_H
#define TC_REVIEW_CALL_H

#include "sys/git.h"
#include "verb/park/dispatch.h"

#define REVIEW_PRINTS DISPATCH_PRINTS " verdict findings watched voided"

/* The status is EXIT_YES for a PASS that stands, and for nothing else. */
json_t *review_call(const struct call *, const json_t *request, struct status *);
/* The same, where git sees the request's `cwd` in this way. */
json_t *review_call_in(const struct call *, const json_t *request, struct git, struct status *);

#endif
