/*
 * Decides when a run probes a provider: before the first call of a session, after a call has
 * failed, while the provider is down, and during a long park.  At most one probe runs for
 * each provider at a time.  The functions add their acts to the round.
 */
#ifndef TC_PROBES_H
#define TC_PROBES_H

#include "policy/run/round.h"

/* Starts a probe of each seat's first binding.  Returns true once none is left to wait for. */
bool probes_open_session(struct round *);
/* Probes the provider of the task's last call, which failed. */
void probes_start_for(struct round *, struct run_task *);
/* Keeps probing providers that are down or parked, as long as any task is unfinished. */
void probes_watch(struct round *);

#endif
