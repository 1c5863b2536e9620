#!/usr/bin/env bats
load helper

SHIPPED=(anthropic-less canary claude-codex claude codex grok)

# variant FILTER: the canary preset through jq, as p.json.
variant() {
	jq "$1" "$ROOT/presets/canary.json" >p.json
}

schema_allows() {
	/usr/bin/python3 -c 'import json, sys, jsonschema
schema, *presets = (json.load(open(path)) for path in sys.argv[1:])
jsonschema.Draft202012Validator.check_schema(schema)
sys.exit(not all(map(jsonschema.Draft202012Validator(schema).is_valid, presets)))' \
		"$ROOT/man/schema/presets.schema.json" "$@"
}

install_clis() {
	local name
	for name; do ln -s /bin/true "$BATS_TEST_TMPDIR/bin/$name"; done
}

@test "the six shipped presets pass check and the schema" {
	presets=("$ROOT"/presets/*.json)
	is "${#presets[@]}" 6
	run -0 tc-seat check "${SHIPPED[@]}" -r name
	is "${lines[*]}" "${SHIPPED[*]}"
	schema_allows "${presets[@]}"
}

@test "each is flat, and reviews with another model whatever the route" {
	install_clis claude codex cursor-agent grok
	for name in "${SHIPPED[@]}"; do
		jq -e 'all(.seats[]; .wrapper) and .seats.coder.model != .seats.reviewer.model' "$ROOT/presets/$name.json"
		for model in haiku sonnet opus; do
			run -0 tc-seat roster --preset "$name" "routes:={\"coder\":{\"model\":\"$model\"}}" -r independent
			is "$output" true
		done
	done
}

@test "probes are on in all but the canary, and a binding overrides its preset" {
	install_clis claude codex cursor-agent grok
	for name in "${SHIPPED[@]}"; do
		run -0 tc-seat roster --preset "$name"
		is "$(field '[.seats[][].probe] | unique')" "$([[ $name == canary ]] && echo '[null]' || echo '[true]')"
	done
	variant '.probe = true | .seats.reviewer.probe = false'
	run -0 tc-seat roster --preset p.json
	is "$(field '[.seats.coder, .seats.reviewer | .[0].probe]')" '[true,null]'
	run -0 tc-seat reviewer --preset p.json "coderBinding:=$(field '.seats.coder[0]')" \
		"healthyBindings:=$(field .seats.reviewer)"
	is "$(field '.binding | [.model, .probe]')" '["canary-reviewer",null]'
	variant '.seats.reviewer.probe = true'
	run -0 tc-seat roster --preset p.json
	is "$(field '[.seats.coder, .seats.reviewer | .[0].probe]')" '[null,true]'
}

@test "an identity names the binding of its seat, else any of the preset's" {
	variant '.seats.fixer = .seats.coder + {timeout: 7}'
	coder='binding:={"wrapper":"wrappers/canary-stub.sh","model":"canary-coder"}'
	is "$(tc-seat binding --preset p.json seatName=fixer "$coder" -r binding.timeout)" 7
	is "$(tc-seat binding --preset p.json seatName=reviewer "$coder" -r binding.timeout)" 120
	run -1 tc-seat binding --preset p.json seatName=coder 'binding:={"wrapper":"gone"}'
}

@test "the coder plans, unless there is a planner, who cannot write" {
	variant '.seats.planner = .seats.reviewer'
	is "$(tc-seat --preset canary seatName=planner -r chain.0.model)" canary-coder
	is "$(tc-seat --preset p.json seatName=planner -r chain.0.model)" canary-reviewer
	# shellcheck disable=SC2016 # it is for the inner shell
	run -0 tc-park run --once seatName=planner -- sh -c '! touch made && test "$TC_READ_ONLY" = 1'
}

@test "the pinned bindings are as they are published" {
	cd "$ROOT/presets"
	is "$(jq -c .seats.coder anthropic-less.json)" '{"wrapper":"wrappers/ca.sh","model":"composer-2.5"}'
	run -1 grep -Ei 'claude|opus|sonnet|haiku|@route' anthropic-less.json
	is "$(jq -c .seats.coder grok.json)" '{"wrapper":"wrappers/grok.sh","model":"grok-composer-2.5-fast","timeout":1200}'
	is "$(jq -c .seats.coder canary.json)" '{"wrapper":"wrappers/canary-stub.sh","model":"canary-coder","timeout":120}'
	is "$(jq -c .seats.reviewer canary.json)" '{"wrapper":"wrappers/canary-stub.sh","model":"canary-reviewer","timeout":120}'
	is "$(jq -r '[.seats.coder, .seats.reviewer | .wrapper] | join(" ")' claude-codex.json)" 'wrappers/claude.sh wrappers/codex.sh'
}

@test "the default preset is the first whose CLIs are installed" {
	run -2 tc-seat roster
	has "$output" 'install one of them, or give --preset'
	install_clis codex
	is "$(tc-seat roster -r name)" codex
	install_clis claude
	is "$(tc-seat roster -r name)" claude-codex
	rm "$BATS_TEST_TMPDIR/bin/codex"
	is "$(tc-seat roster -r name)" claude
}

@test "check and the schema refuse the same presets" {
	while IFS= read -r filter; do
		echo "$filter"
		variant "$filter"
		run -2 tc-seat check p.json
		run -1 schema_allows p.json
	done <<-'EOF'
		[.]
		.schema_version = 2
		.name = null
		.colour = "red"
		.requireIndependent = "yes"
		.fallbackAfterParkSeconds = -1
		.probe = 1
		.seats.coder.probe = "no"
		del(.seats)
		del(.seats.resolver)
		.seats.spare = "coder"
		.seats.spare = {}
		.seats.coder.wrapper = ""
		.seats.coder.model = 4
		.seats.coder.timeout = 0
		.seats.coder.path = "/bin/sh"
		.seats.coder.env = {"A=B": "c"}
		.seats.coder.env = {A: 1}
		.seats.coder.writable = ["relative"]
		.seats.coder.fallback = [["fixer"]]
		.seats.coder.fallback = {model: "m"}
		.seats.coder |= {low: .}
		.seats.coder |= {medium: ., development: .}
		.seats.coder |= {medium: ., low: ., fast: .}
		.seats.coder |= {medium: ., huge: .}
	EOF
}

@test "and allow the same" {
	variant '.requireIndependent = true | .fallbackAfterParkSeconds = 60 | del(.schema_version, .name)
		| .seats.strongerFixer = {wrapper: "w", model: null, env: {_A1: ""}, writable: ["/a", "~/b/"]}
		| .seats.coder |= {development: ., high: (. + {fallback: ["fixer", {wrapper: "x"}]})}'
	run -0 tc-seat check p.json
	is "$output" '{"name":"p","valid":true}'
	schema_allows p.json
}

@test "check follows every chain at every tier, and goes on to the next file" {
	variant '.seats.fixer |= {medium: ., low: (. + {fallback: "fixer"})}'
	run -2 --separate-stderr tc-seat check p.json canary
	has "${lines[0]}" 'p.json: the chain of fixer: a cycle'
	is "${lines[1]}" '{"name":"canary","valid":true}'
	run -2 tc-seat check
	has "$output" 'nothing to check'
}

@test "a mistyped key is named, with its line and its likely spelling" {
	printf '{"seats": {\n"coder": {\n"wrapper": "w",\n"fallbak": "x"}}}' >p.json
	run -2 tc-seat --preset p.json seatName=coder
	has "$output" 'p.json: line 4: seats.coder: unknown key "fallbak": did you mean "fallback"?'
}

@test "a preset that is absent, cut short or repeats a key stops with its cause" {
	run -2 tc-seat check nonesuch
	has "$output" 'no preset "nonesuch"'
	printf '{"seats":\n{' >p.json
	run -2 tc-seat check p.json
	has "$output" 'line 2'
	echo '{"seats":{},"seats":{}}' >p.json
	run -2 tc-seat check p.json
	has "$output" duplicate
}

@test "a BOM, CRLF and no last newline make no difference" {
	{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$ROOT/presets/canary.json" | head -c -2; } >p.json
	is "$(tc-seat roster --preset p.json)" "$(tc-seat roster --preset canary)"
}

@test "the roster has each seat's chain for its own route" {
	variant '.fallbackAfterParkSeconds = 90 | .seats.strongerFixer = .seats.fixer
		| .seats[].model = "@route" | .seats.coder.fallback = {wrapper: "/bin/true"}'
	run -0 tc-seat roster --preset p.json 'routes:={"coder":{"model":"c"},"reviewer":{"model":"r"},"fixer":{"model":"f"}}'
	is "$(field '.seats | map_values(map(.model))')" \
		'{"coder":["c",null],"reviewer":["r"],"fixer":["f"],"strongerFixer":["f"],"resolver":["f"]}'
	is "$(field '.seats.coder[1]')" '{"wrapper":"/bin/true","model":null,"provider":"true"}'
	is "$(field '[.name, .independent, .fallbackAfterParkSeconds]')" '["canary",true,90]'
}

@test "the roster refuses a wrapper that cannot run, and a missing reviewer" {
	touch plain
	variant '.seats.fixer.wrapper = "plain"'
	run -2 tc-seat roster --preset p.json
	has "$output" "the wrapper $PWD/plain is not an executable file"
	variant '.seats[].model = "same"'
	is "$(tc-seat roster --preset p.json -r independent)" false
	variant '.seats[].model = "same" | .requireIndependent = true'
	run -2 tc-seat roster --preset p.json
	has "$output" 'no reviewer is independent'
}

@test "a missing CLI is refused only where its chain has no other" {
	install_clis claude
	run -0 tc-seat roster --preset claude-codex
	run -2 tc-seat roster --preset codex
	has "$output" 'the coder needs codex, which is not on PATH: npm install -g @openai/codex'
}

@test "the roster names the metered keys that its wrappers would use, and never their values" {
	install_clis claude codex
	export ANTHROPIC_API_KEY=swordfish CODEX_API_KEY='' OPENAI_API_KEY=swordfish XAI_API_KEY=swordfish
	run -0 tc-seat roster
	is "$(field .meteredKeys)" '["ANTHROPIC_API_KEY"]'
	lacks "$output" swordfish
	jq '.seats[].env = {ANTHROPIC_API_KEY: ""} | del(.seats[].fallback)' "$ROOT/presets/claude.json" >p.json
	silent tc-seat roster --preset p.json -r meteredKeys
}

@test "clis says which of the six are installed" {
	install_clis gemini cursor-agent
	run -0 tc-seat clis
	is "$(field '"\(.cli)=\(.installed)"' | xargs)" \
		'claude=false codex=false gemini=true opencode=false cursor=true grok=false'
}
