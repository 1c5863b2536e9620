#include "verb/seat/roster.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/seat/binding.h"
#include "policy/seat/cli.h"
#include "policy/seat/fallback.h"
#include "policy/seat/preset.h"
#include "policy/seat/reviewer.h"
#include "verb/seat/preset_file.h"

/* The seats of a run, each with the member of `routes` that chooses its model. */
static const struct {
	const char *name;
	const char *route;
} run_seats[] = {
	{ "coder", "coder" },
	{ "reviewer", "reviewer" },
	{ "fixer", "fixer" },
	{ "strongerFixer", "fixer" },
	{ "resolver", "fixer" },
};

/* Returns an environment variable as the binding's wrapper would see it. */
static const char *
variable(const json_t *binding, const char *name)
{
	return get_string_or(get(binding, "env"), name, getenv(name));
}

json_t *
preset_clis(void)
{
	json_t *lines = json_array();

	for (const struct cli *cli = clis; cli->name; cli++)
		json_array_append_new(lines,
		    json_pack("{ss sb}", "cli", cli->name, "installed",
			is_on_path(cli->program, getenv("PATH"))));
	return lines;
}

/* A missing CLI is treated like an outage, so it is an error only if the whole chain is missing. */
static bool
check_installed(const json_t *chain, const char *seat, struct status *status)
{
	const struct cli *cli;

	each_item (binding, chain)
		if (!(cli = cli_wrapped_by(get_string(binding, "path"))) ||
		    is_on_path(cli->program, variable(binding, "PATH")))
			return true;
	cli = cli_wrapped_by(get_string(json_array_get(chain, 0), "path"));
	return bad_input(status,
	    "the %s needs %s, which is not on PATH: %s, or give another --preset", seat,
	    cli->program, cli->how_to_install);
}

static json_t *
routed(const json_t *request, const char *route)
{
	json_t *question = json_object();

	copy_members(question, request, "preset wrapperPaths");
	copy_members(question, get(get(request, "routes"), route), "model tier");
	return question;
}

static json_t *
chains_by_seat(const json_t *request, struct status *status)
{
	json_auto_t *seats = json_object();

	for (size_t i = 0; i < COUNT(run_seats); i++) {
		const char *name = run_seats[i].name;
		json_auto_t *question = routed(request, run_seats[i].route), *chain = NULL;

		if (!get(get_path(request, "preset.seats"), name))
			continue;
		if (!(chain = seat_chain(question, name, status)) ||
		    !check_installed(chain, name, status))
			return NULL;
		put_new(seats, name, json_array());
		each_item (binding, chain)
			json_array_append_new(get(seats, name), binding_identity(binding));
	}
	return json_incref(seats);
}

/*
 * Returns the names of the variables that are set and that make a CLI bill by use.  Every binding
 * in the preset counts, since any of them may be asked to review.
 */
static json_t *
metered_keys(const json_t *request)
{
	json_auto_t *bindings = preset_bindings(get(request, "preset"), NULL);
	json_t *keys = json_array();

	each_item (written, bindings) {
		json_auto_t *binding = binding_normalise(written, request);
		const struct cli *cli = cli_wrapped_by(get_string(binding, "path"));
		const char *names = cli ? cli->metered_keys : "";

		for (char *name; (name = next_word(&names)); free(name)) {
			const char *value = variable(binding, name);

			if (value && *value && !array_holds_string(keys, name))
				push_string(keys, name);
		}
	}
	return keys;
}

json_t *
preset_roster(const json_t *request, struct status *status)
{
	const json_t *preset = get(request, "preset");
	json_auto_t *question = routed(request, "reviewer"), *seats = NULL, *reviewer = NULL;
	json_t *roster;

	if (!preset_check_chains(preset, status) || !(seats = chains_by_seat(request, status)))
		return NULL;
	each_member (wrapper, path, get(request, "wrapperPaths"))
		if (!is_executable(json_string_value(path)))
			return bad_input(status,
			    "the wrapper %s is not an executable file: mend its path or chmod +x it",
			    json_string_value(path));
	put(question, "coderBinding", get_path(seats, "coder.0"));
	if (!(reviewer = reviewer_decide(question, status)))
		return NULL;
	if (!get(reviewer, "binding"))
		return bad_input(status,
		    "no reviewer is independent of the coder, as requireIndependent asks: "
		    "give the reviewer another provider or model");
	roster = json_object();
	put(roster, "name", get(preset, "name"));
	put(roster, "seats", seats);
	put(roster, "independent", get(reviewer, "independent"));
	put(roster, "fallbackAfterParkSeconds", get(preset, "fallbackAfterParkSeconds"));
	put_new(roster, "meteredKeys", metered_keys(request));
	return roster;
}
