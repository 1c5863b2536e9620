/* The classes of failure, and what follows from each.  A class is its name. */
#ifndef TC_CLASS_H
#define TC_CLASS_H

/* Word lists. */
#define PERMANENT_CLASSES "auth unknown_model bad_request context_overflow quota_exhausted"
#define OUTPUT_CLASSES PERMANENT_CLASSES " rate_limited provider_unavailable transient none"
/* What a supervisor knows without reading any output. */
#define SUPERVISOR_CLASSES "timeout no_change scope review gate conflict crash"

#endif
