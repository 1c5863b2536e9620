/* Random names, from the kernel's generator. */
#ifndef TC_RANDOM_H
#define TC_RANDOM_H

#include "base/status.h"

/* Returns that many random hex digits, at most 64, which the caller frees; or NULL. */
char *random_name(int digits, struct status *);

#endif
