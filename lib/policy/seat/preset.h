/*
 * The shape of a preset, by the same rules as man/schema/presets.schema.json.  The rest
 * of this folder takes a preset that has passed preset_check_shape().
 */
#ifndef TC_SEAT_PRESET_H
#define TC_SEAT_PRESET_H

#include "base/json.h"

/* The seats that a run cannot do without. */
#define USUAL_SEATS "coder reviewer fixer resolver"
#define TIER_WORDS "low medium high fast development planning"

bool preset_check_shape(const json_t *preset, struct status *);
/* The seat's binding as written for a tier, else for the medium one.  A NULL tier is medium. */
const json_t *seat_at_tier(const json_t *seat, const char *tier);
/* Every binding as it is written, fallbacks included; those of the tier come first. */
json_t *preset_bindings(const json_t *preset, const char *tier);
/* A binding's `fallback` as an array, however it is written. */
json_t *fallbacks_of(const json_t *binding);

#endif
