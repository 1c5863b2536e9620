#!/usr/bin/env bats
load views

morning() {
	happen 'start("ask", "weak", "shown", "run", "doc", "had"),
		ended("shown"; "code") + {costUsd: 1, tokens: 1200000, account: "Rounds half up.\n\nWith a test."},
		ended("ask"; "code") + {costUsd: 0.5, tokens: 300000, claim: "question"},
		held("ask"; "needs_answer") + {account: "Which is it?\n(a) or (b)"},
		ended("run"; "gate") + {outcome: null, again: true, failedCheck: "test"},
		ended("run"; "gate") + {evidence: "tests share a file with the code"},
		lands("shown"; "demonstrated") + {provenBy: ["t.js > rounds"]},
		lands("weak"; "exercised") + {attention: [{kind: "tests_changed", detail: "t.js > sums"},
			{kind: "undone", detail: "package.json"}]},
		lands("run"; "exercised"), lands("doc"; "untested"),
		ended("had"; "commit") + {reason: "already_done"}, finish'
}

@test "status says what needs a person, then what to read, then what is safe" {
	morning
	is "$(tc-ledger journal)" "$(
		cat <<-'END'
			r: 1 quarantined, 5 green; branch tc/r
			ended 23:00 UTC
			cost: $1.50 for 2 calls; 1.5M tokens

			ask quarantined: its agent has a question (needs_answer)
			  Which is it?
			  (a) or (b)
			  answer: tc-run release r ask -m ANSWER

			read weak: the old tests fail on its code (tests_changed): t.js > sums
			  edits out of scope were undone (undone): package.json
			  see: tc-run diff r weak
			safe, demonstrated by a test that fails without it: shown
			safe, exercised by the tests: run
			untested, as no test loads what it changed: doc
			already done, so no commit: had
			carry on: tc-run plan.json

			TASK   STATE       FAILS PARKS     COST   TIME
			ask    quarantined     0     0    $0.50      -  needs_answer
			weak   green           0     0        -      -  c0ffee-w, exercised
			shown  green           0     0    $1.00      -  c0ffee-s, demonstrated
			run    green           0     0        -      -  c0ffee-r, exercised
			doc    green           0     0        -      -  c0ffee-d, untested
			had    green           0     0        -      -  already_done
		END
	)"
	is "$(tc-ledger summary journal)" "r: 1 quarantined, 5 green; 1 to read; ended 23:00 UTC; \$1.50"
	is "$(tc-ledger summary journal --json | jq -c '[.state, .title, .needsYou, .toRead, .tokens]')" \
		'["ended","r: 4 commits",["ask"],["weak"],1500000]'
}

@test "why and --json have the proof, the attention and the agent's words" {
	morning
	run -0 tc-ledger why shown journal
	has "$output" $'it said    Rounds half up.\n           With a test.\n'
	has "$output" $'proof      demonstrated: a test fails without the change\nproven by  t.js > rounds'
	lacks "$output" 'to read'
	has "$(tc-ledger why weak journal)" 'attention  the old tests fail on its code (tests_changed)'
	run -0 tc-ledger why run journal
	has "$output" 'gate is run again, in case it is a flake: test is red'
	has "$output" $'the tests load what changed\n           tests share a file with the code'
	has "$(tc-ledger why ask journal)" 'question   Which is it?'
	is "$(tc-ledger --json journal | jq -sc 'map([.reason, .proof, .attention[0].kind, .tokens])')" \
		'[["needs_answer",null,null,300000],[null,"exercised","tests_changed",null],[null,"demonstrated",null,1200000],[null,"exercised",null,null],[null,"untested",null,null],["already_done",null,null,null]]'
	happens task.released taskId=ask hint=b
	has "$(tc-ledger why ask journal)" 'you said   b'
}

@test "the three answers of a night of 30 fit one screen" {
	happen 'start(range(30) | "task-\(.)") + {command: ("tc-run " + "long/" * 40)},
		(range(4) | held("task-\(.)"; "ladder_exhausted") + {failedCheck: "test"}),
		held("task-4"; "needs_answer") + {account: ("Which one?\n" * 40)},
		(range(5; 12) | lands("task-\(.)"; "exercised") + notes("unread"; "long/path.c, " * 20)),
		(range(12; 30) | lands("task-\(.)"; ["demonstrated", "exercised", "untested"][. % 3])), finish'
	NO_COLOR=1 run -0 on_terminal 80 24 'tc-ledger journal'
	(($(fold -w 80 <<<"$output" | wc -l) < 24))
	[[ $output == *'release r task-4 -m'*'4 more like these: task-0'*'read task-5:'*'4 more to read'*'safe, dem'*'carry on'* ]]
	is "$(tc-ledger journal | grep -c '^read ')" 7
}

# shellcheck disable=SC2016 # the variable is jq's
@test "a flake is told once, and is no reason to read the commits that met it" {
	happen 'decided({}), start("a", "b", "c"), (("a", "b") as $id |
		ended($id; "gate") + {flaky: ["t > clock"], oneAtATime: true},
		lands($id; "exercised") + notes("flaky"; "t > clock")),
		(begun("c"; "fix"), ended("c"; "fix") | .taskHead = "same"),
		{type: "fix.rung", taskId: "c", rung: "fixer", outcome: "passed"}, lands("c"; null), finish'
	run -0 tc-ledger journal
	has "$output" $'safe, exercised by the tests: a, b\npassed the gate; no more is known: c\nflaky, having passed and failed on one tree: t > clock\nmet a flake: a, b\nthe gate runs one at a time'
	lacks "$output" 'read '
	has "$output" 'green on a rerun: the fixer changed nothing'
	lacks "$output" 'after fixer'
}

@test "a task that a flaky test demonstrated is to be read" {
	happen 'start("a", "b"), lands("a"; "demonstrated") + {provenBy: ["t.js > x"]},
		ended("b"; "gate") + {flaky: ["t.js > x"]}, lands("b"; "exercised"), finish'
	run -0 tc-ledger journal
	has "$output" 'read a: these both passed and failed (flaky): t.js > x'
	has "$output" 'safe, exercised by the tests: b'
}

@test "an outage is told with its cause, its next probe and those that wait, and then its length" {
	local probe='{step: "probe", provider: "p", reason: "outage"}'
	TC_NOW=2030-01-01T22:00:00Z happen "decided({}), start(\"a\"), ended(\"a\"; \"excuse\"),
		$probe + {type: \"step.ended\", outcome: \"failed\", evidence: \"502 Bad Gateway\"},
		decided({waiting: {a: \"provider:p\"}}), $probe + {type: \"step.started\", waitSeconds: 3900}"
	run -0 tc-ledger journal running=true
	has "$output" 'down: p, since 22:00 UTC, next probe in 5m00s: 502 Bad Gateway'
	has "$output" 'waiting for p, which is down'
	has "$(tc-ledger timeline journal running=true)" xxxxxxxx
	has "$(on_terminal 80 24 'tc-ledger follow -j journal </dev/null' | uncoloured)" $'\ndown: p, since'
	happen "$probe + {type: \"step.ended\", outcome: \"passed\", costUsd: 0.01}"
	run -0 tc-ledger journal running=true
	has "$output" $'cost: $0.01 for 1 call, and 1 call unpriced\nwas down: p, for 1h00m\n'
	is "$(tc-ledger journal -r attempts)" 0
	happen "$probe + {type: \"step.ended\", outcome: \"failed\"}"
	TC_NOW=2030-01-01T23:30:00Z happen 'lands("a"; null), finish'
	has "$(tc-ledger journal)" $'unpriced\npassed the gate; no more is known: a\nwas down: p, for 1h30m\n'
}

@test "a park that keeps a reserve ends with its session, and one at a limit does not" {
	happen 'def park(id; provider): {type: "park.parked", taskId: id, provider: provider,
			resetAt: "2030-01-05T00:00:00Z", parkCount: 1};
		start("a", "b"), park("a"; "one") + {reason: "reserve"}, park("b"; "two"), finish, start("a", "b")'
	is "$(tc-ledger journal -r status | sort | xargs)" 'parked pending'
	is "$(tc-ledger standing -j journal -r parked)" two
}

@test "a skipped task is no failure, and release brings it back" {
	happen 'start("a", "b"), begun("a"; "code"), {type: "task.skipped", taskId: "a"},
		ended("a"; "code"), lands("b"; "exercised"), finish'
	run -0 tc-ledger --brief journal
	has "$output" 'r: 1 green, 1 skipped'
	has "$output" $'skipped: a\nto land: git merge tc/r --ff-only'
	is "$(tc-ledger why a journal -r next)" 'tc-run release r a'
	happens task.released
	is "$(tc-ledger why a journal -r status)" pending
}

@test "what a reject or a rebase took off the branch is not called green" {
	happen 'start("a", "b", "c"), (("a", "b", "c") | lands(.; "demonstrated")), finish'
	TC_NOW=2030-01-02T09:00:00Z happen '{type: "run.rewound", reason: "reject", rejected: "b",
		unlanded: {b: {}, c: {}}, savedRef: "refs/tc/r/old"}'
	run -0 tc-ledger journal
	has "$output" $'r: 1 quarantined, 1 pending, 1 green; branch tc/r\nended 23:00 UTC\n'
	has "$output" 'b quarantined: you took it off the branch (rejected)'
	has "$output" $'without it: a\noff the branch until proved again: c\nthe branch before the rejection: refs/tc/r/old\ncarry on'
	has "$(tc-ledger why c journal)" '09:00:00   taken off the branch'
	happen '{type: "run.rewound", reason: "rebase", unlanded: {a: {}}}'
	is "$(tc-ledger journal --json | jq -s 'map(.commit) | unique' -c)" '[null]'
}

@test "the plan's edits add and drop tasks, and a broken one is told" {
	happen 'start("a", "b"), lands("a"; null),
		{type: "step.ended", step: "replan", outcome: "passed", taskIds: ["c"]},
		{type: "step.ended", step: "replan", outcome: "failed", reason: "line 3: no id"}'
	run -0 tc-ledger journal
	has "$output" 'r: 1 pending, 1 green, 1 dropped'
	has "$output" "the plan's last edit was not taken: line 3: no id"
	has "$(tc-ledger why a journal)" 'a is green: c0ffee-a, no longer in the plan'
}

@test "status tells the truth in the baseline, after a merge, and when the checkout has moved" {
	happen '{type: "step.started", step: "baseline", taskIds: ["a"], command: "tc-run p"}'
	has "$(tc-ledger journal running=true)" $'r: 1 pending\nrunning; running the gate on the untouched tree'
	has "$(tc-ledger journal running=false)" 'carry on: tc-run p'
	happen 'start("a"), lands("a"; null), finish'
	TC_NOW=2030-01-03T00:00:00Z happens run.ended taskId= reason=nothing_to_do
	run -0 tc-ledger journal merged=true
	has "$output" $'ended 23:00 UTC\n'
	has "$output" 'merged: '
	lacks "$output" 'git merge'
	run -0 tc-ledger journal moved=true
	has "$output" ': tc-run rebase r'
	lacks "$output" 'git merge'
	has "$(tc-ledger journal unproved=true)" 'as it is now: tc-run plan.json'
	happen '{type: "step.started", step: "baseline"}, {type: "step.ended", step: "baseline", outcome: "failed"}, finish'
	has "$(tc-ledger journal)" 'as it is now: tc-run plan.json'
	has "$(tc-ledger --markdown journal)" 'To prove the branch as it is now:'
}

@test "a failure is shown in the error's own lines, and not in the codes of a decision" {
	happen 'start("a", "b"), {type: "retry.attempt", taskId: "a", outcome: "failed", exitCode: 2,
			failureClass: "crash", reason: "transient:crash", evidence: "no such flag"},
		held("a"; "stop_loss:crash"),
		ended("b"; "gate") + {outcome: "failed", failedCheck: "test",
			reason: "test: ended with 1, and not by named tests alone",
			evidence: "a.c:3: error\nmake: stop"},
		held("b"; "ladder_exhausted") + {failedCheck: "test"}'
	run -0 tc-ledger journal
	has "$output" $'  the agent ended with an error (exit 2)\n    no such flag\n'
	has "$output" $'  test: failed with exit status 1\n    a.c:3: error\n    make: stop\n'
	lacks "$output$(tc-ledger why a journal)$(tc-ledger log journal)" transient
	lacks "$output$(tc-ledger why b journal)$(tc-ledger log journal)" 'named tests'
}

@test "tell gives an event one line for people, and leaves the rest as it was" {
	morning
	run -0 tc-ledger tell -j journal < <(grep 'task.quarantined\|run.ended' journal)
	is "$(field .text)" "r: ask asks: Which is it? (a) or (b)
run r ended; 1 quarantined, 5 green; needs you: ask (a question); to read: weak; \$1.50 for 2 calls"
	is "$(jq -c 'del(.text)' <<<"$output")" "$(grep 'task.quarantined\|run.ended' journal)"
	is "$(tc-ledger tell -j absent type=run.ended reason=refused $'evidence=is\e dirty' -r text)" \
		'run ended: refused: is\x1b dirty'
	is "$(tc-ledger tell -j journal type=run.ended runId=r reason=nothing_to_do -r text)" \
		'nothing to do in run r, which finished at Jan 01 23:00 UTC'
}

@test "calls lists a task's calls with their folders, and says which is open" {
	happen 'start("a"), (begun("a"; "code"), ended("a"; "code") | . + {serial: 2, seat: "coder"}),
		begun("a"; "scope"), begun("a"; "review") + {serial: 4, seat: "reviewer", binding: {wrapper: "w"}}'
	is "$(tc-ledger calls a journal running=true | jq -c '[.folder, .open, .text]')" \
		'["/s/tasks/a/2",false,"Jan 01 23:00:00 coder"]
["/s/tasks/a/4",true,"Jan 01 23:00:00 reviewer w"]'
	is "$(tc-ledger calls a journal running=false -r open | xargs)" 'false false'
}

@test "a worker that lost jobs is named with its last reason, first of all if the run broke" {
	happen 'start("a", "b") + {workers: ["local", "ssh big"]}, held("b"; "cap_time"),
		(("it ended", "it was silent") | (begun("a"; "code") + {worker: 1}),
			ended("a"; "lost") + {outcome: "skipped", lostStep: "code", worker: 1, reason: ., evidence: "no route"}),
		begun("a"; "code") + {worker: 0}'
	local note='worker 2 lost 2 jobs: it was silent: no route (ssh big)'
	[[ $(tc-ledger journal) == *'b quarantined'*"$note"*'coding on worker 1'* ]]
	has "$(tc-ledger why a journal)" 'worker 2 lost the code job: it ended: no route'
	is "$(tc-ledger why a journal --json | jq -c '[.attempts, .worker, .lost[1].reason]')" '[0,0,"it was silent"]'
	is "$(tc-ledger summary journal -r workers.0.lostJobs)" 2
	lacks "$(tc-ledger --markdown journal published=true)" ssh
	happens run.ended taskId= reason=broken
	[[ $(tc-ledger journal) == *"$note"*'b quarantined'* ]]
}
