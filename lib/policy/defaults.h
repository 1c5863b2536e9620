/* The values that apply to a task when neither the plan nor the environment gives one. */
#ifndef TC_DEFAULTS_H
#define TC_DEFAULTS_H

#define DEFAULT_TASK_CLASS "implementation"

enum {
	DEFAULT_MAX_ATTEMPTS = 3,
	DEFAULT_MAX_SECONDS = 1800,
	DEFAULT_MAX_CALLS = 12,
	DEFAULT_BACKOFF_SECONDS = 5,
};

#endif
