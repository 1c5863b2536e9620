#!/usr/bin/env bats
# Following a journal, and recording and replaying decisions, through t/journal_filter.c.
load helper

FILTER=$BUILD/journal_filter

add() {
	tc-ledger append -j "${1:-j}" type=run.started runId="${2:-r}" >/dev/null
}

start_follower() {
	mkfifo requests answers
	"$FILTER" follow -j j <requests >answers 2>errors 3>&- &
	follower=$!
	exec 7>requests 8<answers
}

# follows EXPECTED [REQUEST]: sends the follower a request.  EXPECTED is the events that it reads
# next and the seq that it reaches, or its error.
follows() {
	echo "${2:-"{}"}" >&7
	answers "$1"
}

answers() {
	read -r -t 60 output <&8
	has "$(field '.error // "\(.seen) \(.lastSeq)."')" "$1"
}

ends_with_status() {
	local status=0
	exec 7>&-
	wait "$follower" || status=$?
	is "$status" "$1"
}

@test "a follower sees each event once, no decision, and stops where it is told" {
	: >j
	start_follower
	follows '[] 0.'
	add && add
	"$FILTER" echo answer:={} --record j
	add && add
	follows '[1] 1.' '{"upTo":1}'
	follows '[2] 3.' '{"upTo":3}'
	follows '[] 3.' '{"upTo":2}'
	follows '[4,5] 5.'
	follows '[] 5.'
	ends_with_status 0
}

@test "a follower passes over a torn line, and takes a whole one that lacks its newline" {
	add
	printf '{"schema_version":1,"seq":2,"ts' >>j
	start_follower
	follows '[1] 1.'
	add
	truncate -s -1 j
	follows '[2] 2.'
	add
	follows '[3] 3.'
	echo rubbish >>j
	follows 'damaged at line 4'
	ends_with_status 3
}

@test "a follower waits for a writer, and never sees what that takes back" {
	add && cp j longer && add longer
	start_follower
	follows '[1] 1.'
	exec 9>>j
	flock -n 9
	tail -n 1 longer >&9
	echo '{}' >&7
	until grep -q -- "-> FLOCK .* $follower " /proc/locks; do kill -0 "$follower"; done
	truncate -s "$(head -n 1 j | wc -c)" j
	exec 9>&-
	answers '[] 1.'
	ends_with_status 0
}

@test "a follower carries on in another file only if that holds what it read" {
	add && add
	start_follower
	follows '[1,2] 2.'
	"$FILTER" echo answer:={} --record j
	add
	cp j whole
	jq . whole >saved && mv saved j
	follows '[4] 4.'
	cat whole >j
	add
	follows '[5] 5.'
	cp j whole
	sed -i '1s/"r"/"s"/' j
	follows 'damaged at line 1'
	cp whole j
	follows '[] 5.'
	head -n 4 whole >j
	follows 'no longer holds the 5 events'
	mv j other && add other s
	follows 'No such file'
	mv other j
	follows 'no longer holds the 5 events'
	ends_with_status 3
}

@test "the events of every item of an answer are written with it, and each gets its own park" {
	local park='"type":"park.parked","runId":"r","provider":"p","resetAt":1900000000,"parkCount":1'
	local answer='[{"events":[{"type":"run.started","runId":"r"},{'$park',"taskId":"a"}]}, {},
		{"events":[{"type":"run.ended","runId":"r"}]}, {"events":[{'$park',"taskId":"b"}]}]'
	"$FILTER" echo "answer:=$answer" --record plain
	is "$(jq -r .type plain)" decision
	run -0 "$FILTER" echo "answer:=$answer" append=true --record j
	is "$(jq -r .type j | xargs)" 'decision run.started park.parked run.ended park.parked'
	is "$(field .parked)" "$(sed -n 3p j)"$'\nnull\nnull\n'"$(sed -n 5p j)"
	run -0 "$FILTER" --replay j -r result
	is "$output" same
}

# replays VERB RULES RECORDED TODAY RESULT
replays() {
	rm -f j
	tc-ledger append -j j >/dev/null <<<"{\"type\":\"decision\",\"program\":\"journal_filter\",
		\"verb\":\"$1\", ${2:+\"rules\":$2,} \"answer\":$3, \"request\":{\"answer\":$4}}"
	run "-$([[ $5 == differs ]] && echo 1 || echo 0)" "$FILTER" --replay j
	is "$(field .result)" "$5"
}

@test "a decision carries the version of its rules" {
	"$FILTER" echo answer:={} --record j
	"$FILTER" echo3 answer:={} --record j
	is "$(jq .rules j | xargs)" '1 3'
}

@test "replay compares an older decision on what it recorded, at any depth" {
	local old='[{"a":{"b":[{"c":1}]},"none":null}]' new='[{"a":{"b":[{"c":1,"d":2}],"e":3},"f":4}]'
	replays echo '' "$old" "$new" same
	replays echo3 '' "$old" "$new" same
	replays echo3 2 "$old" "$new" same
	replays echo 1 "$old" "$new" differs
	replays echo3 3 "$old" "$new" differs
	replays echo '' "$new" "$old" differs
	replays echo '' '{"a":[1]}' '{"a":[1,2]}' differs
	replays echo '' '{"a":null}' '{"a":1}' differs
	replays echo '' '{}' null differs
}

@test "a decision is unverifiable where the rule has changed, or is of a later version" {
	replays echo3 '' '{"a":1}' '{"a":2}' unverifiable
	is "$(field .reason)" 'the rule has changed: it was decided by version 1, and this is 3'
	replays echo3 2 '{"a":1}' '{"a":2}' unverifiable
	replays echo3 4 '{"a":1}' '{"a":1}' unverifiable
}
