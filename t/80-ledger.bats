#!/usr/bin/env bats
# shellcheck disable=SC2030,SC2031 # a test and the functions that it calls share a shell
load helper

IDENTITY=(runId=r taskId=t failureClass=gate failureFingerprint=f baseHead=b taskHead=h)

add() {
	tc-ledger append -j j "${IDENTITY[@]}" "$@" >/dev/null
}

attempt() {
	add type=retry.attempt outcome=failed "$@"
}

park() {
	add type=park.parked provider=p resetAt=1900000000 parkCount=1
}

counts() {
	tc-ledger disposition "${IDENTITY[@]}" "$@" <j | jq -r '"\(.attempts) \(.parks)"'
}

# Gives each line the seq and the sum that it should have.
mend() {
	local sum line n=0
	printf -v sum '%064d' 0
	while read -r line; do
		n=$((n + 1))
		line=$(jq -c "del(.sum) | .seq = $n" <<<"$line")
		sum=$(printf %s "$sum${line%\}}" | sha256sum)
		sum=${sum%% *}
		echo "${line%\}},\"sum\":\"$sum\"}"
	done
}

@test "append numbers, stamps and chains an event, and prints it" {
	attempt
	TC_NOW=2030-01-01T00:00:00Z run -0 tc-ledger append -j j <<<'{"type":"run.ended","runId":"r","mine":[1]}'
	is "$output" "$(tail -n 1 j)"
	is "$(field '[.schema_version, .seq, .ts, .mine, (keys_unsorted | last)]')" '[1,2,"2030-01-01T00:00:00Z",[1],"sum"]'
	is "$(mend <j)" "$(<j)"
}

@test "append refuses what is not an event, and writes nothing" {
	for event in '{"runId":"r"}' '{"type":"nap","runId":"r"}' '{"type":"run.started"}' \
		'{"type":"retry.attempt","runId":"r"}' '{"type":"fix.rung","runId":"r","taskId":"t"}' \
		'{"type":"park.parked","runId":"r","taskId":"t","provider":"p"}' \
		'{"type":"run.ended","runId":"r","outcome":"fine"}' \
		'{"type":"run.ended","runId":"r","failureClass":"luck"}' \
		'{"type":"run.ended","runId":"r","schema_version":2}'; do
		run -2 tc-ledger append -j j <<<"$event"
	done
	[ ! -s j ]
}

@test "a binding is stored as its identity, and keys are masked" {
	attempt 'binding={"wrapper":"w","provider":"p","env":{"K":"hush"}}' 'evidence=bad key sk-ant-0123456789'
	is "$(jq -c '[.binding, .evidence]' j)" '[{"wrapper":"w","model":null,"provider":"p"},"bad key sk-***"]'
}

@test "a line over 1 MiB is refused, unless its lists may be clipped" {
	seq 200000 | tr '\n' '\0' >list
	run -2 attempt outOfScope@=list
	has "$output" '1 MiB'
	attempt outOfScope@=list --clip
	has "$(jq -r '.outOfScope[-1]' j)" ' more)'
}

@test "each kind of failed attempt counts, and nothing else does" {
	attempt
	add type=review.verdict outcome=failed
	add type=fix.rung rung=fixer outcome=failed
	add type=fallback.attempt outcome=failed
	add type=review.attempt outcome=failed
	add type=step.ended outcome=failed
	add type=fix.rung rung=fixer outcome=skipped
	add type=retry.attempt outcome=passed
	park
	is "$(counts)" '4 1'
	run -0 tc-ledger project <j
	is "$(field '[.attempts, .parks, .lastOutcome, .taskId]')" '[4,1,"passed","t"]'
	is "$(field .key)" "$(tc-ledger key "${IDENTITY[@]}" -r key)"
}

@test "the third attempt is the stop-loss" {
	attempt && attempt
	run -0 tc-ledger disposition "${IDENTITY[@]}" <j
	is "$output" '{"attempts":2,"parks":0,"allowAttempt":true,"allowPark":true,"stopLoss":false}'
	attempt
	run -1 tc-ledger disposition -j j "${IDENTITY[@]}"
	is "$output" '{"attempts":3,"parks":0,"allowAttempt":false,"allowPark":true,"stopLoss":true}'
	run -0 tc-ledger disposition -j j "${IDENTITY[@]}" maxAttempts=4
}

@test "the eighth park is a stop-loss only for a ninth" {
	for _ in 1 2 3 4 5 6 7 8; do park; done
	run -0 tc-ledger disposition -j j "${IDENTITY[@]}" -r allowPark
	is "$output" false
	run -1 tc-ledger disposition -j j "${IDENTITY[@]}" parking=true
}

@test "identities that differ in any part stay apart" {
	attempt
	for part in runId=x taskId=x failureClass=scope failureFingerprint=x baseHead=x taskHead=x taskHead=; do
		is "$(counts "$part")" '0 0'
	done
	run -0 tc-ledger key -r key <<<'{"runId":"a:b","taskId":"c"} {"runId":"a","taskId":"b:c"}
		{"runId":"a","taskId":"c","baseHead":"x"} {"runId":"a","taskId":"c","taskHead":"x"}'
	is "$(sort -u <<<"$output" | wc -l)" 4
}

@test "an identity may hold any text" {
	attempt 'failureFingerprint=é "q" \ sk-0123456789'
	is "$(counts 'failureFingerprint=é "q" \ sk-0123456789')" '1 0'
}

@test "only a release of that task clears its counts" {
	attempt && park
	add type=run.started && add type=task.quarantined && add type=task.released taskId=other
	is "$(counts)" '1 1'
	add type=task.released
	is "$(counts)" '0 0'
}

@test "with -j, requests come on standard input" {
	attempt
	run -0 tc-ledger disposition -j j - "${IDENTITY[@]:1}" -r attempts <<<'{"runId":"r"} {"runId":"s"}'
	is "$output" $'1\n0'
}

@test "damage gives no answer, and verify names the line" {
	attempt && attempt && attempt
	mv j whole
	for damage in 's/"failed"/"passed"/' d 's/.*/rubbish/' p; do
		sed "2$damage" whole >j
		for verb in "disposition ${IDENTITY[*]}" project 'next runId=r taskId=t' verify; do
			# shellcheck disable=SC2086 # the verb comes with its operands
			run -3 --separate-stderr tc-ledger $verb <j
			is "$(field 'keys')" '["error"]'
			[[ $output == *'line '[23]* ]]
		done
	done
}

@test "an unknown event is damage even in a sound chain" {
	attempt && add type=run.ended
	for change in '.type = "nap"' '.schema_version = 2'; do
		jq -c "if .seq == 2 then $change else . end" j >changed
		run -3 tc-ledger disposition "${IDENTITY[@]}" < <(mend <changed)
	done
}

# every_verb_refuses LINE: each verb has to report that the journal j is damaged at that line.
every_verb_refuses() {
	local verb
	for verb in "ledger disposition ${IDENTITY[*]}" 'ledger project' 'ledger standing' 'ledger verify' \
		'ledger next runId=r taskId=t' 'review rung runId=r taskId=t' 'route --replay j'; do
		# shellcheck disable=SC2086 # the verb comes with its operands
		run -3 tc-$verb <j
		has "$output" "damaged at line $1"
	done
}

@test "a stray or unclosed line hides nothing, wherever it stands" {
	attempt && attempt && attempt
	mv j whole
	for stray in '{' $'{\r' $'{\n  "seq": 2,' $'{\n{' '}' '{"seq":' '['; do
		for before in 0 2 3; do
			{ head -n "$before" whole && echo "$stray" && tail -n "+$((before + 1))" whole; } >j
			every_verb_refuses $((before + 1))
			run -3 --separate-stderr tc-ledger log j
			is "${#lines[@]}" 3
			((before == 0)) || run -3 attempt
		done
	done
}

@test "a last line with no newline is torn only if a writer could have left it so" {
	attempt && attempt
	mv j whole
	sed '1a{' whole | head -c -1 >stray
	sed '2s/^/{/' whole | head -c -1 >spoilt
	jq . whole | head -c -9 >short
	jq . whole | sed 's/"seq": 2/&,/' | head -c -1 >pretty
	for journal in stray spoilt short pretty; do
		cp "$journal" j
		every_verb_refuses ''
		run -3 attempt
		cmp j "$journal"
	done
	{ jq . whole && printf '{'; } >saved
	is "$(tc-ledger verify saved)" '{"ok":true,"events":2,"torn":true}'
	is "$(tc-ledger append -j saved type=run.ended runId=r -r seq)" 3
}

@test "a stray line stops tc-run before any call" {
	commit_all
	go() { tc-run --preset canary --state ../run --gate false -m 'Add a note' note.txt; }
	run -2 go
	sed -i '1a{' ../run/journal.ndjson
	run -3 go
	has "$output" 'damaged at line 2'
	[[ ! -e ../run/tasks ]] || silent ls ../run/tasks
}

# Gives each line its sum, and changes no other byte.
mend_sums() {
	local sum line LC_ALL=C
	printf -v sum '%064d' 0
	while read -r line; do
		line=${line%,\"sum\":*}
		sum=$(printf %s "$sum$line" | sha256sum)
		sum=${sum%% *}
		echo "$line,\"sum\":\"$sum\"}"
	done
}

@test "a malformed event with the right sum is damage, even to a verb that had no use for it" {
	for _ in 1 2; do
		TC_NOW=2030-01-01T00:00:00Z add type=step.ended taskId=other outcome=failed hop=1 costUsd=0.5 \
			resetAt=1900000000 'binding={"wrapper":"w"}' failingIds=x
	done
	sed 's/step.ended/review.attempt/' j >whole && rm j
	mend_sums <whole | tc-ledger verify
	for change in '"taskId":"other",/' '"other"/""' '"other"/7' '"other"/null' '"other"/"o\\u0000"' \
		'"other"/"o\xff"' '"other"/"o\\x"' '"other"/"o\t"' '"other"/"other","taskId":"t"' '"failed"/"fine"' \
		'"hop":1/"hop":1.5' '"hop":1/"hop":01' '"hop":1/"hop":9999999999' '0\.5/0.' '0\.5/-0.5' \
		'"seq":2/"seq":02' '01-01T/02-30T' '"resetAt":"2/"resetAt":"x' '"wrapper":"w",/' '"x"]/7]' '"x"]/"x"'; do
		sed "2s/$change/" whole | mend_sums >j
		every_verb_refuses 2
	done
}

@test "an attempt counts however its JSON is spelt" {
	attempt && attempt && attempt
	sed '2s/"taskId":"t"/"taskId": "t"/; 3s/"taskId":"t"/"taskId":"\\u0074"/' j | mend_sums >spelt
	is "$(tc-ledger disposition "${IDENTITY[@]}" -r attempts <spelt)" 3
}

@test "of 100,000 random changes to a night's lines, the quick check passes none that a parse refuses" {
	"$ROOT/t/fixtures/night" >night
	"$BUILD/changed_lines" night 100000 1
}

@test "a torn last line is passed over, then moved aside" {
	attempt
	printf '{"schema_version":1,"seq":2,"ts' >>j
	is "$(counts)" '1 0'
	attempt
	is "$(<j.torn)" '{"schema_version":1,"seq":2,"ts'
	is "$(tc-ledger verify j)" '{"ok":true,"events":2,"torn":false}'
}

@test "append will not build on a damaged last line" {
	attempt && attempt
	sed -i '2s/"failed"/"passed"/' j
	cp j before
	run -3 attempt
	cmp j before
}

@test "a journal saved with a BOM, CRLF, indentation or no last newline is the same journal" {
	attempt seconds=0.1 && attempt
	mv j whole
	for save in "sed 1s/^/\xef\xbb\xbf/" 'sed s/$/\r/' 'jq .' 'jq --tab .' 'head -c -1' 'sed G'; do
		$save <whole >saved
		is "$(tc-ledger disposition "${IDENTITY[@]}" -r attempts <saved)" 2
		tc-ledger append -j saved type=run.ended runId=r
		is "$(tc-ledger verify saved -r events)" 3
	done
}

@test "cut at any byte, or with any byte changed, a journal never gives another answer" {
	attempt && attempt && attempt
	/usr/bin/python3 - "${IDENTITY[@]}" <<'END'
import subprocess, sys
whole = open("j", "rb").read()
def attempts(journal):
    done = subprocess.run(["tc-ledger", "disposition", "-r", "attempts", *sys.argv[1:]],
                          input=journal, capture_output=True)
    return None if done.returncode == 3 else int(done.stdout)
for at in range(whole.index(b"\n"), len(whole) + 1):
    assert attempts(whole[:at]) == whole[:at].count(b'"}'), at
for at in range(len(whole)):
    changed = whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1:]
    assert attempts(changed) in (None, 3), at
END
}

@test "32 writers of 1,000 events each lose none" {
	for writer in {1..32}; do
		seq -f "{\"type\":\"step.ended\",\"runId\":\"w$writer\",\"serial\":%g}" 1000 |
			tc-ledger append -j j >/dev/null 3>&- &
		writers+=($!)
	done
	for writer in "${writers[@]}"; do wait "$writer"; done
	is "$(tc-ledger verify j -r events)" 32000
	is "$(jq -r '"\(.runId) \(.serial)"' j | sort -u | wc -l)" 32000
}

@test "a decision on the journal replays from the events before it" {
	attempt
	tc-ledger disposition -j j --record j "${IDENTITY[@]}"
	attempt
	mv j moved
	run -0 tc-ledger --replay moved
	is "$(field '[.seq, .result]')" '[2,"same"]'
	run -1 tc-ledger --replay moved --set maxAttempts=1
}

@test "next quarantines at the stop-loss, and then dispatches nothing until a release" {
	attempt && attempt && attempt
	run -0 tc-ledger next runId=r taskId=t <j
	is "$(field '[.step, .reason, .events[0].type]')" '["quarantine","stop_loss:gate","stop.loss"]'
	field .receipt | tc-ledger append -j j
	is "$(tc-ledger next runId=r taskId=t -r status <j)" quarantined
	add type=task.released
	is "$(tc-ledger next runId=r taskId=t -r step <j)" prepare
}

@test "next --append writes its events with the decision, and only with one" {
	add type=run.started
	run -2 tc-ledger next runId=r taskId=t -j j --append
	has "$output" '--append goes with --record'
	run -0 tc-ledger next runId=r taskId=t -j j --record j --append
	is "$(jq -sc 'map([.type, .step // empty])' j)" '[["run.started"],["decision"],["step.started","prepare"]]'
	run -0 tc-ledger --replay j
}

@test "10,000 random histories end, land only what is proven, and pass no limit" {
	run -0 "$BUILD/histories" 10000 1
}
