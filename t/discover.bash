# For suites that drive discovery: a repository of a few files, and what is found in it.
# shellcheck disable=SC2034 # the variables are for the suites

load helper

# given FILE[=TEXT]...: a new repository of just these files.  TEXT may hold printf's escapes.
given() {
	rm -rf repo && mkdir repo
	also "$@"
}

also() {
	local file
	for file; do
		[[ $file == *=* ]] || file+='='
		mkdir -p "repo/$(dirname "${file%%=*}")"
		printf '%b\n' "${file#*=}" >"repo/${file%%=*}"
	done
}

# ci RUN...: a workflow with these steps.
ci() {
	mkdir -p repo/.github/workflows
	jq -n '{on: "push", jobs: {a: {steps: [{run: $ARGS.positional[]}]}}}' --args "$@" \
		>repo/.github/workflows/ci.yml
}

# finds TEST [INSTALL]: the first test command, and the install command if one is given.
finds() {
	run -0 tc-profile repo=repo
	is "$(field '[.commands[] | select(.kind == "test")][0].cmd')" "$1"
	(($# < 2)) || is "$(field .install)" "$2"
}

# lists KIND COMMANDS: all of that kind, a line each.
lists() {
	run -0 tc-profile repo=repo
	is "$(field ".commands[] | select(.kind == \"$1\") | .cmd")" "$2"
}

JEST='package.json={"scripts":{"test":"jest"}}'
# shellcheck disable=SC2016 # for the shell that runs the tests
IN_VENV='PATH="$PWD/.venv/bin:$PATH" python3'
