#!/usr/bin/env bats
load schedule

@test "a session opens with the baseline, unless that is known" {
	run -0 schedule "opening:=$OPENING"
	is "$(acts)" 'start session:open baseline, wait'
	is "$(field '.known | values')" false
	open_session
	run -0 schedule "opening:=$OPENING"
	is "$(field '.known | values')" true
}

@test "asked once, it fills the slots, says what the others wait for, and writes nothing" {
	open_session
	cp j before
	run -0 schedule jobs=1
	is "$(acts)" 'start a prepare, wait'
	is "$(field '.waiting | values')" '{"a":null,"c":"dependency:a"}'
	run -0 schedule jobs=3
	is "$(acts)" 'start a prepare, start b prepare, wait'
	cmp j before
}

@test "a step that is running keeps its slot" {
	open_session
	schedule jobs=1 --append --record j >/dev/null
	is "$(tail -n 1 j | jq -c '[.type, .taskId, .step]')" '["step.started","a","prepare"]'
	run -0 schedule jobs=1 'running:=["a"]'
	is "$(acts)" wait
	run -0 schedule jobs=2 'running:=["a"]'
	is "$(acts)" 'start b prepare, wait'
}

@test "when it is stopping it starts nothing, and ends once nothing runs" {
	open_session
	run -0 schedule stopping=true 'running:=["warm:agent:1"]'
	is "$(acts)" 'cancel warm:agent:1, wait'
	run -0 schedule stopping=true
	is "$(field '[.act, .exitCode]')" '["end",1]'
}

@test "staying running, it follows the journal: a red head cancels the proof behind it" {
	open_session
	stay jobs=1 proofs=2 state=state
	question '{"tasksFile":"tasks","running":["session:open"]}'
	is "$(acts)" wait
	reviewed a
	reviewed b
	question '{}'
	is "$(acts)" 'start a gate, start b stack, wait'
	is "$(field '.joined | values')" '["a","b"]'
	finish b/1 outcome=passed movedTree=tab
	question '{"running":["a"]}'
	is "$(field 'select(.name) | [.step, .ontoTree, .movedTree, .speculative]')" '["gate","ta","tab",true]'
	finish a/1 outcome=failed failureClass=gate
	question '{"running":["b"]}'
	is "$(acts)" 'journal, again'
	question '{"running":["b"]}'
	is "$(acts)" 'cancel b, start a fix, wait'
	question '{"running":["a"]}'
	is "$(field 'select(.name) | [.step, .ontoTree, .movedTree, .speculative]')" '["gate","t0","tb",null]'
	finish b/3 outcome=passed
	question '{"running":["a"]}'
	is "$(acts)" 'land b checkpoint, wait'
	leaves 0
	run -0 tc-ledger --replay j
	is "$(jq -rs 'map(.result) | join(" ")' <<<"$output")" 'same same same same same same same'
}

@test "a task that is blocked lets those that follow it go on" {
	jq -nc '{taskId: "a", wave: 1}, {taskId: "b", wave: 2, blockedBy: ["a"]},
		{taskId: "c", wave: 3, after: ["b"]} | .runId = "r"' >tasks
	open_session
	add type=task.quarantined taskId=a reason=cap_calls
	stay
	question '{"tasksFile":"tasks"}'
	is "$(acts)" 'report a, report b, start c prepare, again'
	leaves 0
}

@test "bad input is refused with its cause" {
	run -2 schedule
	has "$output" 'does not say where the branch is'
	open_session
	run -2 tc-ledger schedule tasksFile=tasks
	has "$output" 'give -j FILE'
	run -2 tc-ledger schedule -j j
	has "$output" 'no plan'
	run -2 schedule proofs=0
	has "$output" 'expected 1 or more'
	run -2 schedule 'opening:={"branchHead":"c0"}'
	has "$output" branchTree
	run -2 tc-ledger schedule -j j tasksFile=absent
	has "$output" absent
	cp tasks good
	tac good >tasks
	run -2 schedule
	has "$output" 'a has to come before those that wait for it'
	cat good good >tasks
	run -2 schedule
	has "$output" 'a is there twice'
	echo '{"runId":"r"}' >tasks
	run -2 schedule
	has "$output" taskId
	echo 'a b c' >tasks
	run -2 schedule
	has "$output" tasksFile
}

@test "a damaged journal gets no decision" {
	open_session
	sed -i 1s/p0/p1/ j
	run -3 --separate-stderr schedule
	lacks "$output" '"act"'
}

@test "nor does one that is damaged while it is followed" {
	open_session
	stay
	question '{"tasksFile":"tasks"}'
	reviewed b
	sed -i '$s/"b"/"a"/' j
	question '{"running":["a"]}'
	lacks "$output" '"act"'
	leaves 3
}

@test "replay gives the same, and finds an answer that was forged" {
	open_session
	cp j forged
	schedule --record j >/dev/null
	run -0 tc-ledger --replay j
	is "$(field .result)" same
	run -1 tc-ledger --replay j --set jobs=2
	tail -n 1 j | jq -c 'del(.seq, .ts, .sum) | .answer[0].name = "c"' | tc-ledger append -j forged
	run -1 tc-ledger --replay forged
	is "$(field .result)" differs
}

@test "2,000 random nights keep the scheduler's promises, and meet with every mishap" {
	run -0 "$BUILD/nights" 2000 1
	is "$(field '["backoff", "blocked", "cancel", "cancel too late", "collect", "crash", "fix", "green",
		"park", "quarantined", "rebaseline", "task.released", "task.skipped", "run.rewound", "excuse", "evidence", "resolve", "three proofs at once"] - keys')" '[]'
}
