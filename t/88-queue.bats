#!/usr/bin/env bats
load views

# stands [OPERAND...]: each task as ID:STATUS:POSITION:WAIT, in the order of show.
stands() {
	tc-ledger --json journal "$@" |
		jq -r '"\(.taskId):\(.status):\(.queuePosition // ""):\(.waitsFor // "")"' | xargs
}

progress() {
	tc-ledger follow -j journal </dev/null | cut -c 10- | tr -s ' ' | tail -n +2
}

busy_night() {
	opens a b c d e f g
	decides '{joined: ["c"], waiting: {a: null, b: null, c: null, d: "dependency:a", e: "scope:b"}}'
	happens step.started step=gate taskId=c
	decides '{joined: ["a"], waiting: {a: "queue:c"}}'
	happens step.started step=code taskId=b
}

@test "status shows the queue in order, and what each task waits for" {
	busy_night
	is "$(stands)" 'c:running:1: a:running:2:queue:c b:running:: d:pending::dependency:a e:pending::scope:b f:pending::slot g:pending::slot'
	run -0 tc-ledger journal
	has "$output" $'\nmerge queue: c, a\n'
	has "$output" $'#1 in queue, running the gate\na '
	has "$output" 'waiting for b, whose paths overlap'
	has "$(tc-ledger why a journal)" 'a is running: #2 in queue, waiting for c'
	has "$(tc-ledger why d journal)" 'd is pending: waiting for a to land'
	happens step.ended step=commit commit=c1 taskId=c
	is "$(tc-ledger why a journal -r queuePosition)" 1
}

@test "nothing waits in a run that is not going, and a session starts afresh" {
	busy_night
	is "$(stands running=false)" 'a:stopped:: b:stopped:: c:stopped:: d:pending:: e:pending:: f:pending:: g:pending::'
	lacks "$(tc-ledger timeline journal running=false)" 'merge queue'
	opens a c
	has "$(stands)" 'a:pending::slot c:pending::slot'
}

@test "tasks that join together stand in the order of their reviews" {
	opens a b
	happens review.skipped taskId=b
	happens review.skipped
	decides '{joined: ["a", "b"]}'
	has "$(tc-ledger journal)" 'merge queue: b, a'
}

@test "the footer has the queue, those at work and those that wait, however many they are" {
	busy_night
	NO_COLOR=1 run -0 on_terminal 80 24 'tc-ledger follow -j journal </dev/null'
	has "$output" "$(
		cat <<-'END'
			3 running, 4 pending; 2 in queue; 0s
			  c     #1 in queue, running the gate
			  a     #2 in queue, waiting for c
			  b     coding
			  d: waiting for a to land
			  e: waiting for b, whose paths overlap
			  f, g: waiting for a free slot
		END
	)"
	opens t{1..1000}
	decides '{joined: [range(1; 51) | "t\(.)"],
		waiting: ([range(1; 900) | {"t\(.)": "dependency:t\(. - 1)"}] | add + {t51: null})}'
	happens step.started step=code taskId=t51
	NO_COLOR=1 run -0 on_terminal 80 24 'tc-ledger follow -j journal </dev/null'
	has "$output" $'t1...\n  t51    coding\n  t52: waiting for t51 to land\n'
	has "$output" $'\n  and 947 more waiting\n\e[7A'
}

@test "a task that waits out another's park is parked, for as long as the park is" {
	local park=(provider=p resetAt=2030-01-02T00:00:00Z parkCount=1)
	opens a b
	happens park.parked "${park[@]}"
	decides '{waiting: {a: "provider:p", b: "provider:p"}}'
	happens step.started step=park "${park[@]}"
	is "$(stands)" 'a:parked::provider:p b:parked::provider:p'
	has "$(tc-ledger why b journal)" 'p is rate-limited until Jan 02 00:00 UTC'
	happens park.woken "${park[@]}"
	lacks "$(stands)" parked
	happens park.parked "${park[@]}"
	has "$(stands)" b:parked
	decides '{waiting: {b: "slot"}}'
	has "$(stands)" b:pending::slot
}

@test "after an answer that was set aside, no wait is claimed that may be over" {
	busy_night
	happens decision taskId= verb=schedule 'answer:={"file":"/absent","sha256":"0"}'
	is "$(stands)" 'c:running:1: a:running:2: b:running:: d:pending:: e:pending:: f:pending:: g:pending::'
}

@test "progress blames nobody for a red on others' work, and leaves out the quick steps" {
	local red=(outcome=failed failureClass=gate failedCheck=test) placed=(ontoHead=h movedTree=t)
	opens a b
	decides '{joined: ["b", "a"]}'
	happens step.ended step=stack outcome=passed
	happens step.started step=gate speculative=true
	happens step.started step=gate speculative=true
	happens step.ended step=gate speculative=true
	happens step.ended step=gate speculative=true known=true "${red[@]}"
	is "$(tc-ledger why a journal --json | jq .failedCheck)" null
	lacks "$(on_terminal 80 24 'tc-ledger follow -j journal </dev/null')" $'\e[31m'
	happens step.ended step=checkpoint "${placed[@]}" outcome=passed taskId=b
	happens step.ended step=checkpoint "${placed[@]}" "${red[@]}"
	happens step.ended step=gate "${red[@]}"
	happens step.ended step=stack outcome=failed 'reason=conflict in x' taskId=b
	is "$(progress)" "$(
		cat <<-'END'
			b joined the merge queue
			a joined the merge queue, behind b
			a gate cancelled: the work ahead of it has changed
			a gate failed on top of others' work: test is red
			a left the merge queue, red on top of what has landed
			a gate failed: test is red
			b does not fit on others' work: conflict in x
		END
	)"
	has "$(tc-ledger why a journal)" 'gate cancelled'
}

@test "a checkpoint from before the merge queue is still told as a proof" {
	starts a
	happens step.ended step=checkpoint serial=1 ontoHead=h movedTree=t outcome=failed reason=no
	happens step.ended step=checkpoint serial=2 ontoHead=h movedTree=t outcome=passed reason=yes
	is "$(progress)" $'a checkpoint failed: no\na checkpoint passed'
	is "$(tc-ledger journal --json | jq .waitsFor)" null
}

@test "the proof of a person's commit opens no session" {
	busy_night
	local before
	before=$(stands)
	happens step.started step=rebaseline taskId=
	happens step.ended step=rebaseline taskId= outcome=passed baseHead=abc
	is "$(stands)" "$before"
	has "$(progress)" 'baseline taken at abc'
}

@test "the timeline shows time in the queue and in waits, which is not a task's own" {
	TC_NOW=2030-01-01T22:00:00Z opens a b c
	TC_NOW=2030-01-01T22:00:00Z decides '{waiting: {a: null, b: "dependency:a"}}'
	TC_NOW=2030-01-01T22:00:00Z happens step.started step=code
	TC_NOW=2030-01-01T22:30:00Z happens step.ended step=code
	TC_NOW=2030-01-01T22:30:00Z decides '{joined: ["a"], waiting: {a: "proof"}}'
	COLUMNS=61 run -0 tc-ledger timeline journal running=true
	is "${output#*$'\nmerge queue: a\n\n'}" "$(
		cat <<-'END'
			TASK coding review   gate parked queued  |0s       |30m00s
			a    30m00s      -      -      - 30m00s  ccccccccccqqqqqqqqqq
			b         -      -      -      -      -  wwwwwwwwwwwwwwwwwwww
			c         -      -      -      -      -  --------------------
			all  30m00s      -      -      - 30m00s
			c coding  r review  g gate  z parked  . other  (3m00s a letter)
			q queued  - waiting for its turn  w waiting for another task
			b: waiting for a to land
			c: waiting for a free slot
		END
	)"
	is "$(tc-ledger journal running=true -r seconds | xargs)" '1800 0 0'
}

@test "a workspace is named only while the task holds one, and its ignored files always" {
	held() { tc-ledger why a journal --json | jq -c '[.workspace, .ignored]'; }
	decides '{}'
	happens run.started taskId= state=/s
	happens step.ended step=prepare workspace=/w
	happens step.ended step=code ignored+=old
	happens step.ended step=code ignored+=x
	happens step.ended step=review
	is "$(held)" '["/w",[{"folder":"/w","files":["x"]}]]'
	decides '{joined: ["a"]}'
	decides '{left: ["a"]}'
	is "$(held)" '[null,[{"folder":"/s/ignored/a","files":["x"]}]]'
	happens step.started step=fix
	happens step.ended step=fix ignored+=y
	has "$(tc-ledger why a journal)" 'workspace  /w'
	happens step.ended step=commit commit=c1
	has "$(tc-ledger why a journal)" $'ignored    x\nkept in    /s/ignored/a\nignored    y\nkept in    /s/ignored/a.2'
}

@test "at 80 columns the footer of 30 tasks has each slot, the queue, the cost and who is needed" {
	mkdir -p tasks/task-{10,11}/2
	printf 'Read a.c\nBash: \e[2Jcurl -H sk-ant-api03-%040d\n\n' 0 >tasks/task-10/2/stderr
	printf '%05000d\n' 0 >tasks/task-11/2/stderr
	happen 'def id: "task-\(.)";
		decided({}), start(range(30) | id) + {state: "."},
		(range(3) | id | ended(.; "code") + {costUsd: 4, tokens: 1e6}, lands(.; "exercised")),
		held(3 | id; "ladder_exhausted"), held(4 | id; "needs_answer"),
		decided({joined: [range(5; 10) | id], waiting: ([range(5; 18) | {(id): null}] | add)}),
		begun(5 | id; "gate"), (range(10; 18) | begun(id; "code") + {serial: 2})'
	NO_COLOR=1 run -0 on_terminal 80 24 'tc-ledger follow -j journal </dev/null'
	has "$output" "$(
		cat <<-'END'
			2 quarantined, 13 running, 12 pending, 3 green
			5 in queue; 0s; $12.00 for 3 calls; 3.0M tokens
			needs you: task-4 (a question), task-3
			  queue: task-5 (gate), task-6, task-7, task-8, task-9
			  task-10  coding > Bash: \x1b[2Jcurl -H sk-***
			  task-11  coding
		END
	)"
	has "$output" $'  task-17  coding\n  task-18, task-19, task-20 and 9 more: waiting for a free slot\n'
}
