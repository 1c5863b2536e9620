#!/usr/bin/env bats
# shellcheck disable=SC2016 # jq expands its own
load helper

# seats FILTER: p.json with those seats, where b(MODEL) and b(MODEL; WRAPPER) make bindings.
seats() {
	jq -n 'def b($model; $name): {wrapper: "\($name).sh", $model}; def b($model): b($model; "one");
		{seats: ('"$1"')}' >p.json
}

# chain_is 'MODEL...' OPERAND...
chain_is() {
	run -0 tc-seat --preset p.json "${@:2}"
	is "$(field '[.chain[].model | tostring] | join(" ")')" "$1"
}

# refused MESSAGE OPERAND...
refused() {
	run -2 tc-seat --preset p.json "${@:2}"
	has "$output" "$1"
	lacks "$output" '"chain"'
}

# reviewed_by 'MODEL INDEPENDENT' OPERAND...: checks which reviewer is chosen when the coder is
# model c of one.sh.
reviewed_by() {
	run -0 tc-seat reviewer --preset p.json 'coderBinding:={"wrapper":"one.sh","model":"c"}' "${@:2}"
	is "$(field '"\(.binding.model) \(.independent)"')" "$1"
}

@test "a chain is in written order, depth first" {
	seats '{coder: (b("a") + {fallback: ["spare", b("d")]}), spare: (b("b") + {fallback: b("c")})}'
	chain_is 'a b c d' seatName=coder
	chain_is 'b c' chain seatName=spare
}

@test "a binding is normalised" {
	seats '{coder: {wrapper: "bin/my.agent.sh", timeout: 9, env: {A: "b"}, writable: ["~/.a/"],
		fallback: {wrapper: "/opt/x", provider: "p"}}}'
	run -0 tc-seat --preset p.json seatName=coder -r chain
	is "${lines[0]}" '{"wrapper":"bin/my.agent.sh","model":null,"provider":"my.agent","path":"'"$PWD"'/bin/my.agent.sh","timeout":9,"env":{"A":"b"},"writable":["~/.a/"]}'
	is "${lines[1]}" '{"wrapper":"/opt/x","model":null,"provider":"p","path":"/opt/x"}'
}

@test "a wrapper is beside its preset, else among the installed ones" {
	seats '{coder: {wrapper: "wrappers/canary-stub.sh"}}'
	mkdir -p 'my déjà/wrappers'
	mv p.json 'my déjà'
	run -0 tc-seat --preset 'my déjà/p.json' seatName=coder -r chain.0.path
	is "$output" "$BUILD/share/trustcore/presets/wrappers/canary-stub.sh"
	touch 'my déjà/wrappers/canary-stub.sh'
	run -0 tc-seat --preset 'my déjà/p.json' seatName=coder -r chain.0.path
	is "$output" "$PWD/my déjà/wrappers/canary-stub.sh"
}

@test "a shipped wrapper may write its CLI's home, unless the binding says otherwise" {
	seats '{coder: {wrapper: "wrappers/codex.sh"}, fixer: {wrapper: "wrappers/codex.sh", writable: []}}'
	run -0 tc-seat --preset p.json seatName=coder
	is "$(field '.chain[0].writable')" '["~/.codex/"]'
	run -0 tc-seat --preset p.json seatName=fixer
	is "$(field '.chain[0].writable')" '[]'
}

@test "each tier has two names, and medium is the default" {
	seats '{coder: {low: b("l"), medium: b("m"), high: (b("h") + {fallback: "spare"})},
		spare: {development: b("sm"), planning: b("sh")}}'
	chain_is m seatName=coder
	chain_is m seatName=coder tier=development
	chain_is l seatName=coder tier=low
	chain_is l seatName=coder tier=fast
	chain_is 'h sh' seatName=coder tier=high
	chain_is 'h sh' seatName=coder tier=planning
	chain_is sm seatName=spare tier=low
	refused 'tier: expected one of' seatName=coder tier=huge
}

@test "@route is the model that tc-route chose" {
	seats '{coder: (b("@route") + {fallback: b("x")})}'
	chain_is 'opus x' seatName=coder - < <(tc-route --on taskClass=planning)
	chain_is 'null x' seatName=coder
	refused 'a cycle' seatName=coder model=x
}

@test "a repeated identity is a cycle" {
	seats '{coder: (b("a") + {fallback: "spare"}), spare: (b("b") + {fallback: "coder"}),
		twice: (b("a") + {fallback: (b("a") + {timeout: 5})}),
		apart: (b("a") + {fallback: (b("a") + {provider: "other"})})}'
	refused 'a cycle' seatName=coder
	refused 'a cycle' seatName=twice
	chain_is 'a a' seatName=apart
}

@test "a fifth binding is refused" {
	seats '{coder: (b("a") + {fallback: [b("b"), b("c"), b("d"), b("e")]})}'
	refused 'a fifth binding' seatName=coder
}

@test "an unknown seat or an invalid binding is refused, wherever in the chain" {
	seats '{coder: (b("a") + {fallback: [b("b"), "ghost"]})}'
	refused 'unknown seat "ghost": the preset has coder' seatName=coder
	refused 'unknown seat "nobody"' seatName=nobody
	seats '{coder: (b("a") + {fallback: [b("b"), {model: "c"}]})}'
	refused 'seats.coder: fallback.1: wrapper is missing' seatName=coder
}

@test "only an engine that is down or keeps timing out falls back" {
	seats '{coder: (b("a") + {fallback: b("b")}), loop: (b("a") + {fallback: "loop"})}'
	chain_is 'a b' seatName=coder failureKind=engine-down
	chain_is 'a b' seatName=coder failureKind=timeout-repeated
	for kind in task review code scope gate timeout; do
		run -1 tc-seat --preset p.json seatName=coder "failureKind=$kind"
		is "$output" '{"reason":"ineligible_failure"}'
	done
	refused 'a cycle' seatName=loop failureKind=gate
}

@test "a request may hold its preset, or name it" {
	run -0 tc-seat -r chain.0.model <<-'EOF'
		{"seatName":"coder","preset":{"seats":{"coder":{"wrapper":"w","model":"inline"}}}}
		{"seatName":"coder","preset":"canary"}
	EOF
	is "$output" $'inline\ncanary-coder'
}

@test "the reviewer is the first healthy independent binding of its chain" {
	seats '{coder: b("c"), fixer: b("f"; "two"), reviewer: (b("c") + {fallback: [b("r1"), b("r2")]})}'
	reviewed_by 'r1 true'
	reviewed_by 'r2 true' 'unhealthyBindings:=[{"wrapper":"one.sh","model":"r1","provider":"one"}]'
	reviewed_by 'r2 true' 'healthyBindings:=[{"wrapper":"two.sh","model":"f"},{"wrapper":"one.sh","model":"r2"}]'
}

@test "outside its chain, another provider comes first" {
	seats '{coder: b("c"), reviewer: b("c"), fixer: b("f"), resolver: (b("c"; "two") + {timeout: 7})}'
	reviewed_by 'c true'
	is "$(field '"\(.binding.provider) \(.binding.timeout)"')" 'two 7'
	reviewed_by 'f true' 'unhealthyBindings:=[{"wrapper":"two.sh","model":"c"}]'
}

@test "another wrapper of the same provider and model is not independent" {
	seats '{coder: b("c"), reviewer: (b("c"; "two") + {provider: "one"})}'
	reviewed_by 'c false'
	is "$(field .binding.wrapper)" one.sh
}

@test "the reviewer is none of the authors, or failing that not the coder" {
	seats '{coder: b("c"), reviewer: b("r"), fixer: b("f")}'
	reviewed_by 'f true' 'authors:=[{"wrapper":"one.sh","model":"r"}]'
	reviewed_by 'r true' 'authors:=[{"wrapper":"one.sh","model":"r"},{"wrapper":"one.sh","model":"f"}]'
}

@test "the coder reviews itself only as a last resort, which a preset may forbid" {
	seats '{coder: b("c"), reviewer: b("r")}'
	reviewed_by 'c false' 'unhealthyBindings:=[{"wrapper":"one.sh","model":"r"}]'
	run -1 tc-seat reviewer "preset:=$(jq '.requireIndependent = true | .seats.reviewer = .seats.coder' p.json)" \
		'coderBinding:={"wrapper":"one.sh","model":"c"}'
	is "$output" '{"binding":null,"independent":false,"reason":"none_independent"}'
}

@test "with nobody healthy there is no reviewer" {
	seats '{coder: b("c"), reviewer: b("r")}'
	run -1 tc-seat reviewer --preset p.json 'coderBinding:={"wrapper":"one.sh","model":"c"}' 'healthyBindings:=[]'
	is "$(field .reason)" none_healthy
}

@test "whoever names the healthy bindings needs no preset" {
	run -0 tc-seat reviewer 'coderBinding:={"wrapper":"a"}' 'healthyBindings:=[{"wrapper":"a"},{"wrapper":"b"}]'
	is "$(field .binding.wrapper)" b
}

@test "an identity is the wrapper, the model and the provider" {
	run -0 tc-seat identity 'binding:={"wrapper":"wrappers/ca.sh","timeout":3,"env":{"A":"b"}}'
	is "$output" '{"wrapper":"wrappers/ca.sh","model":null,"provider":"ca"}'
	run -0 tc-seat identity 'binding:={"wrapper":"w","model":"@route","provider":"p"}' model=m
	is "$output" '{"wrapper":"w","model":"m","provider":"p"}'
	run -2 tc-seat identity 'binding:={"model":"m"}'
	has "$output" 'wrapper is missing'
}

@test "a choice replays without its preset, and its env is not recorded" {
	seats '{coder: (b("c") + {env: {PLAIN: "swordfish"}, fallback: (b("d") + {env: {B: "swordfish"}})}),
		reviewer: (b("r") + {env: {C: "swordfish"}})}'
	chain_is 'c d' seatName=coder --record journal
	has "$output" swordfish
	reviewed_by 'r true' --record journal
	lacks "$(<journal)" swordfish
	rm p.json
	cd /
	run -0 tc-seat --replay "$OLDPWD/journal" -r result
	is "$output" $'same\nsame'
}
