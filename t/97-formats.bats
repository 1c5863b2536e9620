#!/usr/bin/env bats
# What the releases left on disk still opens.  fixtures/v*/record say how the files were made.

load helper

V1=$ROOT/t/fixtures/v1

setup() {
	seal
	export TC_NOW=2030-01-01T08:00:00Z
	cp "$V1"/{agent,plan.json,preset.json} .
	tar -xzf "$V1/stopped.tar.gz" --no-same-owner
	cp "$V1/journal.ndjson" run
}

# store FIXTURE PATH: into a Loki folder outside the repository.
store() {
	export LOKI_DIR=$PWD/loki
	install -D -m 644 "$V1/$1" "$LOKI_DIR/$2"
}

# holds ANSWER STORED: each value in the stored JSON is in the answer, at the same place.
holds() {
	is "$(jq -nc --argjson answer "$1" --argjson stored "$2" '[$stored | paths(type != "object" and
		type != "array") as $path | select(getpath($path) != ($answer | getpath($path))) | $path]')" '[]'
}

@test "the journal has every type of event of its release, and each verb reads all of it" {
	is "$(jq -sc 'map(.type) | unique' run/journal.ndjson)" \
		"$(jq -c '.properties.type.enum - ["run.rewound", "task.skipped"] | sort' \
			"$ROOT/man/schema/events.schema.json")"
	run -0 tc-ledger verify run/journal.ndjson
	is "$(field '[.ok, .events, .torn]')" "[true,$(wc -l <run/journal.ndjson),false]"
	is "$(tc-ledger log run/journal.ndjson | wc -l)" "$(wc -l <run/journal.ndjson)"
	run -0 tc-ledger --json run/journal.ndjson
	is "$(field '"\(.taskId):\(.status):\(.parks):\(.costUsd)"' | sort | xargs)" \
		'cake:pending:0:null jam:green:0:0.25 menu:stopped:0:null pie:green:0:0.25 tea:green:1:0.25'
	run -0 tc-ledger why cake run/journal.ndjson
	has "$output" stop_loss
	run -0 tc-ledger timeline run/journal.ndjson
	run -0 tc-ledger project run/journal.ndjson
	is "$(field 'select(.attempts + .parks > 0).taskId' | xargs)" 'jam tea pie'
}

@test "its decisions come out the same, but for those that read a log where it no longer is" {
	run -0 --separate-stderr tc-run replay run/journal.ndjson
	is "$(field '"\(.program) \(.result)"' | sort -u)" 'tc-profile unverifiable'
}

@test "the preset gives back every key of its bindings" {
	run -0 tc-seat check preset.json
	is "$output" '{"name":"v1","valid":true}'
	run -0 tc-seat --preset preset.json seatName=coder model=@route
	holds "$(field .chain)" "$(jq '.seats | [(.coder.medium | del(.fallback)), .spare]' preset.json)"
	run -0 tc-seat --preset preset.json seatName=coder tier=high -r chain.0.model
	is "$output" large
	run -0 tc-seat --preset preset.json seatName=reviewer -r chain.1.model
	is "$output" second-reader
}

@test "the plan gives back every key of the run and its tasks" {
	holds "$(tc-manifest settings plan.json)" "$(jq 'del(.tasks, .schema_version)' plan.json)"
	holds "$(tc-manifest tasks plan.json | jq -s .)" "$(jq .tasks plan.json)"
}

@test "the facts record is fresh, and makes its fragment" {
	store facts.json profile/repo-profile.json
	holds "$(tc-profile show --json repo=shop -r facts)" "$(<"$V1/facts.json")"
	run -0 tc-profile status --on repo=shop
	is "$(tc-profile fragment --on repo=shop)" "$(jq -r .profile_snapshot "$V1/manifest.json")"
}

@test "the commands record is reused, and excuses the failure that it knows" {
	store commands.json state/repo-profile.json
	run -0 tc-profile baseline repo=shop 'gate:=[{"name":"test","cmd":"sh check"}]'
	is "$output" "$(<"$V1/commands.json")"
	(cd shop && sh check) >log || :
	run -0 tc-profile attribute repo=shop "baseSha=$(git -C shop rev-parse HEAD)" \
		'checks+={"name":"test","exitCode":1,"outputFile":"log"}' -r pre_red
	is "$output" rounds
}

@test "the manifest's streams, scopes, base and owner all count" {
	store manifest.json manifest/exec-manifest.json
	verdict() {
		tc-manifest validate --on name=docs baseSha=c0ffee integrator=owner changedPaths=man/a \
			acceptanceMet=true "$@" -r verdict
	}
	is "$(verdict)" accepted
	is "$(verdict name=api)" rejected_out_of_scope
	is "$(verdict baseSha=decade)" rejected_stale_base
	is "$(verdict integrator=other)" rejected_not_owner
}

@test "the stopped run resumes in another folder, with the edits of the call that was cut off" {
	local before
	before=$(git -C shop rev-parse tc/night)
	run -1 --separate-stderr tc-run -C shop --state run --preset preset.json plan.json
	is "$(field '"\(.taskId):\(.status)"' | xargs)" 'jam:green tea:green pie:green cake:quarantined menu:green'
	is "$(git -C shop rev-parse tc/night^)" "$before"
	is "$(git -C shop show tc/night:menu.txt)" $'begun\n3.50'
	cmp -n "$(wc -c <"$V1/journal.ndjson")" "$V1/journal.ndjson" run/journal.ndjson
	run -0 tc-run replay run/journal.ndjson
}

@test "a TODO.md's run of 1.1.0 goes on in another folder, from what a person decided in it" {
	mkdir later && cd later
	tar -xzf "$V1.1/morning.tar.gz" --no-same-owner
	cp run/journal.ndjson saved
	run -0 tc-ledger --json run/journal.ndjson
	is "$(field '"\(.taskId):\(.status)"' | sort | xargs)" \
		'price-the-cake:green price-the-jam:skipped price-the-pie:quarantined round-the-prices:quarantined'
	tc-run -C shop --state run release TODO price-the-pie -m 'By the slice.'
	run -1 tc-run -C shop --state run --preset canary shop/TODO.md
	is "$(git -C shop log --format=%s main..tc/TODO)" $'Price the pie\nPrice the cake'
	is "$(git -C shop show tc/TODO:pie.txt tc/TODO:tea.txt)" $'2\n2.80'
	cmp -n "$(wc -c <saved)" saved run/journal.ndjson
	run -0 tc-run replay run/journal.ndjson
}

@test "no fixture names a folder but the one that it was recorded in" {
	is "$(zcat -f "$V1"/*.{json,ndjson,gz} "$V1.1"/*.gz | grep -aoE '(^|[^[:alnum:]_.~*$}/-])/[a-z]+/[[:alnum:]]+' |
		grep -ao '/.*' | sort -u | xargs)" '/dev/fd /dev/null /tmp/v1'
}
