/*
 * When a run probes a provider: before its first call, after a call has failed, while the
 * provider is down, and during a long park.  One probe runs at a time for each.
 */
#ifndef TC_PROBES_H
#define TC_PROBES_H

#include "policy/run/round.h"

/* Probes the first binding of each seat.  Returns whether all have been. */
bool probes_open_session(struct round *);
/* Asks about the provider of the task's last call, which failed. */
void probes_start_for(struct round *, struct run_task *);
/* Watches providers that are down or parked, for as long as any task is to come. */
void probes_watch(struct round *);

#endif
