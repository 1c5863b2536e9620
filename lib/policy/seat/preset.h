/*
 * Checks and reads a preset, by the same rules as man/schema/presets.schema.json.  All other
 * functions in this folder assume a preset that has passed preset_check_shape().  A const
 * result is borrowed from the preset, and other results are owned.
 */
#ifndef TC_SEAT_PRESET_H
#define TC_SEAT_PRESET_H

#include "base/json.h"

/* Every run needs these seats. */
#define USUAL_SEATS "coder reviewer fixer resolver"
#define TIER_WORDS "low medium high fast development planning"

bool preset_check_shape(const json_t *preset, struct status *);
/* Returns the seat's binding for the tier.  If it has none, or `tier` is NULL, medium is used. */
const json_t *seat_at_tier(const json_t *seat, const char *tier);
/* Returns every binding as it is written, including fallbacks.  Those of `tier` come first. */
json_t *preset_bindings(const json_t *preset, const char *tier);
/* Returns a binding's `fallback` as an array, even if it is absent or a single value. */
json_t *fallbacks_of(const json_t *binding);

#endif
