#include "sys/clock.h"

#include <stdlib.h>
#include <time.h>

#include "base/instant.h"

static double virtual_now = -1;

bool
clock_init(struct status *status)
{
	const char *fixed = getenv("TC_NOW");

	return !fixed || !*fixed || instant_parse(fixed, &virtual_now) ||
	    bad_input(status, "TC_NOW: expected a time such as 2030-01-31T22:00:00Z");
}

bool
clock_is_virtual(void)
{
	return virtual_now >= 0;
}

static double
read_clock(clockid_t which)
{
	struct timespec time;

	clock_gettime(which, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double
clock_now(void)
{
	return clock_is_virtual() ? virtual_now : read_clock(CLOCK_REALTIME);
}

void
clock_set(double seconds)
{
	virtual_now = seconds;
}

double
clock_elapsed(void)
{
	return read_clock(CLOCK_MONOTONIC);
}
