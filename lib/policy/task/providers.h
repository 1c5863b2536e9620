/*
 * The state of a run's providers, as its events show it: rate limits, outages, faults and
 * remaining allowances.  This module decides nothing; policy/run/probes.h decides when to
 * probe.  The struct holds its own references to the events that it keeps.
 */
#ifndef TC_PROVIDERS_H
#define TC_PROVIDERS_H

#include "base/json.h"

/* Each member but `opening` is an object whose keys are the names of providers. */
struct providers {
	/*
	 * The class of the failure that blocks the provider.  If only one model is blocked,
	 * the key is "PROVIDER/MODEL".
	 */
	json_t *faults;
	json_t *parks;      /* the park.parked event that is being waited out */
	json_t *lifted;     /* the park.parked event that a probe ended before its reset */
	json_t *probes;     /* the receipt of the provider's last probe */
	json_t *outages;    /* for each of its models that is down, the last failed probe */
	json_t *watches;    /* {waited, lastWait, toReset}: the outage's waits, in seconds */
	json_t *allowances; /* the allowances that its last call reported */
	json_t *opening;    /* an array of the probes made before the session started */
};

void providers_init(struct providers *);
void providers_add(struct providers *, const json_t *event);
void providers_release(struct providers *);

/* The functions below return a borrowed value, or NULL if there is none.  `binding` may be NULL. */
const json_t *providers_park(const struct providers *, const json_t *binding);
/* Returns the failure class for which the binding is not called again in this session. */
const char *providers_fault(const struct providers *, const json_t *binding);
/* Returns the probe that found the binding down.  The provider's other models may still answer. */
const json_t *providers_outage(const struct providers *, const json_t *binding);
/*
 * Returns the probe that settles whose fault a failed call was: a failed probe of the same
 * binding, or a successful probe that began after the call.
 */
const json_t *providers_probe_of(const struct providers *, const json_t *call);
/* Of the allowances that have less than `percent` left at `now`, returns the last to reset. */
const json_t *providers_reserved(
    const struct providers *, const json_t *binding, double percent, double now);

#endif
