/* Starting a program with no boundary around it: a launcher, git, or one of our own. */
#ifndef TC_LAUNCH_H
#define TC_LAUNCH_H

#include <sys/types.h>

#include "sys/git.h"

enum launching {
	DIES_WITH_US,
	IN_OWN_GROUP, /* it may outlive us, as an ssh that others share has to */
};

/* `stdio` becomes its descriptors 0 to 2.  Returns its id, or -1. */
pid_t launch(const char *const *words, const int stdio[3], enum launching, struct status *);
/* Runs it from one file into another.  If it exits over `worst`, its first complaint is why. */
bool launch_between(const char *const *words, int input, int output, int worst, struct status *);
/* From now on a SIGTERM that ends us goes to the group of that one too; or to none, if it is 0. */
void launch_end_with_us(pid_t);
/* Ends the group of one that was launched IN_OWN_GROUP, and returns as launch_wait() does. */
int launch_end_group(pid_t);

#endif
