/* The classes of failure, as word lists.  The code represents a class by its name. */
#ifndef TC_CLASS_H
#define TC_CLASS_H

/* A retry cannot cure a permanent class.  An output class can be read from a CLI's output. */
#define PERMANENT_CLASSES "auth unknown_model bad_request context_overflow quota_exhausted"
#define OUTPUT_CLASSES PERMANENT_CLASSES " rate_limited provider_unavailable transient none"
/* The program that runs the agent knows these classes without reading any output. */
#define SUPERVISOR_CLASSES "timeout no_change scope review gate conflict crash"
/* These are faults of a provider or its account, and would recur on any other task. */
#define PROVIDER_FAULT_CLASSES "auth quota_exhausted unknown_model"

#endif
