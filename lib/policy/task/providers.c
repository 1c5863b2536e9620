#include "policy/task/providers.h"

#include "base/containers.h"
#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/recover/class.h"

void
providers_init(struct providers *all)
{
	*all = (struct providers){ json_object(), json_object(), json_object(), json_object(),
		json_object(), json_object(), json_object(), json_array() };
}

void
providers_release(struct providers *all)
{
	json_t *owned[] = { all->faults, all->parks, all->lifted, all->probes, all->outages,
		all->watches, all->allowances, all->opening };

	for (size_t i = 0; i < COUNT(owned); i++)
		json_decref(owned[i]);
}

static const char *
provider_of(const json_t *binding)
{
	return get_string_or(binding, "provider", "");
}

static char *
model_key(const json_t *binding)
{
	return xformat("%s/%s", provider_of(binding), get_string_or(binding, "model", ""));
}

static void
give_up(struct providers *all, const char *provider)
{
	each_member (key, probe, get(all->outages, provider))
		if (!get(all->faults, key))
			put_string(all->faults, key, "provider_unavailable");
	json_object_del(all->watches, provider);
}

static void
note_failed_probe(struct providers *all, const json_t *probe)
{
	const char *class = get_string_or(probe, "failureClass", ""),
		   *provider = provider_of(probe);
	auto_free char *key = model_key(get(probe, "binding"));
	json_t *watch = get_object(all->watches, provider);
	double wait = get_number(probe, "waitSeconds", 0);
	double to_reset = get_instant(probe, "resetAt", 0) - get_instant(probe, "ts", 0);

	put(get_object(all->outages, provider), key, probe);
	put_number(watch, "waited", get_number(watch, "waited", 0) + wait);
	if (wait > 0)
		put_number(watch, "lastWait", wait);
	/* Only the first reset time counts, since one that keeps moving would never be reached. */
	if (to_reset > 0 && !get(watch, "toReset"))
		put_number(watch, "toReset", get_number(watch, "waited", 0) + to_reset);
	if (among(class, PROVIDER_FAULT_CLASSES))
		put_string(all->faults, equal(class, "unknown_model") ? key : provider, class);
	if (get_flag(probe, "lastProbe"))
		give_up(all, provider);
}

static void
note_probe(struct providers *all, const json_t *probe)
{
	const char *provider = provider_of(probe);
	bool passed = member_is(probe, "outcome", "passed");
	json_auto_t *down = json_copy(get(all->outages, provider));

	put(all->probes, provider, probe);
	/* When one model answers again, the others are retried too, unless they were given up. */
	each_member (key, failed, passed && member_is(probe, "reason", "outage") ? down : NULL)
		if (!get(all->faults, key))
			json_object_del(get(all->outages, provider), key);
	if (passed && member_is(probe, "reason", "outage"))
		json_object_del(all->watches, provider);
	if (member_is(probe, "reason", "park")) {
		if (passed && get(all->parks, provider))
			put(all->lifted, provider, get(all->parks, provider));
		return;
	}
	/* A rate limit that the opening probe meets is no outage.  The first call parks on it. */
	if (!passed &&
	    !(member_is(probe, "reason", "opening") &&
		member_is(probe, "failureClass", "rate_limited")))
		note_failed_probe(all, probe);
}

/* A provider may have recovered since the last session, so only this session's probes count. */
static void
start_session(struct providers *all)
{
	json_auto_t *parks = json_copy(all->parks);

	json_object_clear(all->faults);
	json_object_clear(all->outages);
	json_object_clear(all->watches);
	json_object_clear(all->probes);
	/* The new session may have a different --reserve, or none. */
	each_member (provider, park, parks)
		if (member_is(park, "reason", "reserve"))
			json_object_del(all->parks, provider);
	each_item (probe, all->opening)
		note_probe(all, probe);
	json_array_clear(all->opening);
}

static void
note_opening_probe(struct providers *all, const json_t *probe)
{
	if (!same_member(json_array_get(all->opening, 0), probe, "openedAt"))
		json_array_clear(all->opening);
	json_array_append(all->opening, (json_t *)probe);
}

void
providers_add(struct providers *all, const json_t *event)
{
	const char *provider = provider_of(event);

	each_item (faulted, get(event, "faulted"))
		put(all->faults, json_string_value(faulted), get(event, "failureClass"));
	if (get(event, "allowances"))
		put(all->allowances, provider_of(get(event, "binding")), get(event, "allowances"));
	if (event_is(event, "run.started")) {
		start_session(all);
	} else if (event_is(event, "run.ended")) {
		json_array_clear(all->opening);
	} else if (event_is(event, "park.woken")) {
		json_object_del(all->parks, provider);
		json_object_del(all->allowances, provider);
		if (member_is(event, "reason", "reset"))
			json_object_del(all->lifted, provider);
	} else if (event_is(event, "park.parked")) {
		if (get_instant(event, "resetAt", 0) >=
		    get_instant(get(all->parks, provider), "resetAt", 0))
			put(all->parks, provider, event);
	} else if (event_is(event, "step.ended") && member_is(event, "step", "probe")) {
		if (member_is(event, "reason", "opening"))
			note_opening_probe(all, event);
		else
			note_probe(all, event);
	}
}

const json_t *
providers_park(const struct providers *all, const json_t *binding)
{
	return get(all->parks, provider_of(binding));
}

const char *
providers_fault(const struct providers *all, const json_t *binding)
{
	auto_free char *key = model_key(binding);

	return get_string_or(all->faults, provider_of(binding), get_string(all->faults, key));
}

const json_t *
providers_outage(const struct providers *all, const json_t *binding)
{
	const json_t *down = get(all->outages, provider_of(binding));
	auto_free char *key = down ? model_key(binding) : NULL;

	/* A fault of the whole provider, such as a bad key, applies to all of its models. */
	each_member (model, probe, get(all->faults, provider_of(binding)) ? down : NULL)
		return probe;
	return down ? get(down, key) : NULL;
}

const json_t *
providers_probe_of(const struct providers *all, const json_t *call)
{
	const json_t *binding = get(call, "binding"), *outage = providers_outage(all, binding);
	const json_t *probe = get(all->probes, provider_of(binding));

	if (outage)
		return outage;
	return member_is(probe, "outcome", "passed") &&
		same_member(get(probe, "binding"), binding, "model") &&
		get_integer(probe, "openedAt", 0) >= get_integer(call, "seq", 0)
	    ? probe
	    : NULL;
}

const json_t *
providers_reserved(const struct providers *all, const json_t *binding, double percent, double now)
{
	const json_t *last = NULL;

	each_item (allowance, get(all->allowances, provider_of(binding)))
		if (get_number(allowance, "leftPercent", percent) < percent &&
		    get_instant(allowance, "resetAt", 0) > get_instant(last, "resetAt", now))
			last = allowance;
	return last;
}
