/*
 * What a receipt costs its task: an attempt, a park, a verdict or a rung.  The script
 * journals facts only, and the events that are counted follow from them here.  They are
 * worked out again after a crash, so none is lost and none is counted twice.
 */
#ifndef TC_CHARGE_H
#define TC_CHARGE_H

#include "policy/task/story.h"

/* The event that the story's last receipt calls for, or NULL. */
json_t *charge_receipt(const struct story *);
/* The identity of a park on this binding in the attempt in hand, as a park.parked event. */
json_t *charge_park_identity(const struct story *, const json_t *binding);

#endif
