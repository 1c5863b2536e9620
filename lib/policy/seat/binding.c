#include "policy/seat/binding.h"

#include <string.h>

#include "policy/seat/cli.h"

static json_t *
default_provider(const char *wrapper)
{
	const char *name = basename(wrapper), *dot = strrchr(name, '.');
	auto_free char *stem =
	    xstrndup(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));

	return string_new(stem);
}

static void
allow_home(json_t *binding)
{
	const struct cli *cli = cli_wrapped_by(get_string(binding, "path"));

	if (!cli || get(binding, "writable"))
		return;
	put_new(binding, "writable", json_array());
	for (const struct cli_home *home = cli->homes; home->usual; home++)
		if (!array_holds_string(get(binding, "writable"), home->usual))
			push_string(get(binding, "writable"), home->usual);
}

json_t *
binding_normalise(const json_t *binding, const json_t *request)
{
	const char *wrapper = get_string_or(binding, "wrapper", "");
	const json_t *path = get(get(request, "wrapperPaths"), wrapper);
	json_t *normal = json_object();

	put_string(normal, "wrapper", wrapper);
	put(normal, "model",
	    get(member_is(binding, "model", ROUTED_MODEL) ? request : binding, "model"));
	put_new(normal, "provider", default_provider(wrapper));
	if (path)
		put(normal, "path", path);
	copy_members(normal, binding, "provider path timeout env writable");
	if (get_flag(get(binding, "probe") ? binding : get(request, "preset"), "probe"))
		put_flag(normal, "probe", true);
	allow_home(normal);
	return normal;
}

json_t *
binding_identity(const json_t *binding)
{
	json_t *identity = json_object();

	put(identity, "wrapper", get(binding, "wrapper"));
	put(identity, "model", get(binding, "model"));
	put(identity, "provider", get(binding, "provider"));
	copy_members(identity, binding, "probe");
	return identity;
}

json_t *
binding_find(const json_t *bindings, const json_t *binding)
{
	each_item (other, bindings)
		if (same_member(other, binding, "wrapper") &&
		    same_member(other, binding, "model") && same_member(other, binding, "provider"))
			return other;
	return NULL;
}

json_t *
identity_decide(const json_t *request, struct status *status)
{
	json_auto_t *binding = binding_normalise(get(request, "binding"), request);

	if (member_is(binding, "wrapper", ""))
		return bad_input(status, "binding: wrapper is empty: name an executable");
	json_object_del(binding, "probe");
	return binding_identity(binding);
}
