/*
 * How a run's providers stand, from its events: parks, faults, probes and allowances.
 * This only remembers.  policy/run/probes.h says when to probe.  It keeps references to events.
 */
#ifndef TC_PROVIDERS_H
#define TC_PROVIDERS_H

#include "base/json.h"

/* Each is an object whose keys are providers. */
struct providers {
	json_t *faults;  /* the class of the failure that blocks it, or "PROVIDER/MODEL" */
	json_t *parks;   /* the park.parked that it waits out */
	json_t *lifted;  /* the park.parked that a probe ended before its reset */
	json_t *probes;  /* the receipt of its last probe */
	json_t *outages; /* an object: for each of its models whose probes fail, the last of them */
	json_t *watches; /* {waited, lastWait, toReset} in seconds, over the probes of its outage */
	json_t *allowances; /* as its last call reported them */
	json_t *opening;    /* an array: the probes of a session that has not yet started */
};

void providers_init(struct providers *);
void providers_add(struct providers *, const json_t *event);
void providers_release(struct providers *);

/* Each of these lends its answer, or gives NULL.  The binding may be NULL. */
const json_t *providers_park(const struct providers *, const json_t *binding);
/* Why calls on the binding are not made in this session. */
const char *providers_fault(const struct providers *, const json_t *binding);
/* The probe that shows the binding to be down.  The provider's other models may still answer. */
const json_t *providers_outage(const struct providers *, const json_t *binding);
/* The receipt of a probe that began after this call failed, or of one that failed before. */
const json_t *providers_probe_of(const struct providers *, const json_t *call);
/* The allowance that resets last, of those with less than `percent` left at the time `now`. */
const json_t *providers_reserved(
    const struct providers *, const json_t *binding, double percent, double now);

#endif
