#include "policy/task/providers.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"

void
providers_init(struct providers *all)
{
	*all = (struct providers){ json_object(), json_object(), json_object(), json_object(),
		json_object(), json_object(), json_array() };
}

void
providers_release(struct providers *all)
{
	json_t *owned[] = { all->faults, all->parks, all->lifted, all->probes, all->outages,
		all->allowances, all->opening };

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

static json_t *
by_provider_or_model(const json_t *table, const json_t *binding)
{
	auto_free char *key = NULL;
	json_t *found = get(table, provider_of(binding));

	return found || !json_object_size(table) ? found : get(table, key = model_key(binding));
}

static void
note_failed_probe(struct providers *all, const json_t *probe)
{
	const char *class = get_string_or(probe, "failureClass", "");
	auto_free char *key = equal(class, "unknown_model") ? model_key(get(probe, "binding"))
							    : xstrdup(provider_of(probe));
	double waited =
	    get_number(get(all->outages, key), "waited", 0) + get_number(probe, "waitSeconds", 0);

	put_new(all->outages, key, json_pack("{sO sf}", "probe", probe, "waited", waited));
	/* It has answered, if only to say that it has no such model. */
	if (equal(class, "unknown_model"))
		json_object_del(all->outages, provider_of(probe));
	if (among(class, "auth quota_exhausted unknown_model"))
		put_string(all->faults, key, class);
	else if (get_flag(probe, "lastProbe"))
		put_string(all->faults, key, "provider_unavailable");
}

static void
note_probe(struct providers *all, const json_t *probe)
{
	const char *provider = provider_of(probe);
	bool passed = member_is(probe, "outcome", "passed");

	put(all->probes, provider, probe);
	if (passed)
		json_object_del(all->outages, provider);
	if (member_is(probe, "reason", "park")) {
		if (passed && get(all->parks, provider))
			put(all->lifted, provider, get(all->parks, provider));
		return;
	}
	/* A limit that is met before any call is left for the first call to park on. */
	if (!passed &&
	    !(member_is(probe, "reason", "opening") &&
		member_is(probe, "failureClass", "rate_limited")))
		note_failed_probe(all, probe);
}

/* A provider may have mended since the last session, so only this one's probes count. */
static void
start_session(struct providers *all)
{
	json_object_clear(all->faults);
	json_object_clear(all->outages);
	json_object_clear(all->probes);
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
	return json_string_value(by_provider_or_model(all->faults, binding));
}

const json_t *
providers_outage(const struct providers *all, const json_t *binding)
{
	return by_provider_or_model(all->outages, binding);
}

const json_t *
providers_probe_of(const struct providers *all, const json_t *call)
{
	const json_t *binding = get(call, "binding"), *outage = providers_outage(all, binding);
	const json_t *probe = get(all->probes, provider_of(binding));

	if (outage)
		return get(outage, "probe");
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
