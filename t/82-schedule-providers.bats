#!/usr/bin/env bats
# What the scheduler does about providers and workers that fail, and about the clock.

load schedule

P='{"wrapper":"w","model":"m","provider":"p","probe":true}'
Q='{"wrapper":"w","model":"n","provider":"q","probe":true}'

# seated CODERS: opens a session with those coders, and with Q as its reviewer.
seated() {
	add type=step.ended step=baseline outcome=passed movedTree=t0 proofId=p0 proofHash=h
	add type=run.started branchHead=c0 branchTree=t0 proofHash=h \
		"seats:={\"implementation\":{\"coder\":[$1],\"reviewer\":[$Q]}}"
	add type=step.ended taskId=a step=prepare outcome=passed baseHead=c0 baseTree=t0 taskHead=t0
	sed -i '2,$d' tasks
}

# Asks the scheduler until its answer does more than append events or look at a workspace.
settled() {
	question "${1:-{\}}"
	while [[ $(acts) == *again || $(acts) == 'start a look, wait' ]]; do question '{}'; done
}

# ends OPERAND...: finishes the one step that the last answer started.
ends() {
	tc-ledger finish -j j "state/$(field '.folder | values')/request" "$@" >/dev/null
}

@test "an outage costs no attempt, is probed at doubling waits, and blocks after six hours" {
	local waits=()
	seated "$P"
	stay state=state
	settled '{"tasksFile":"tasks"}'
	ends outcome=failed exitCode=1 failureClass=crash
	settled
	while [[ $(acts) == 'start probe:p probe, wait' ]] && ((${#waits[@]} < 20)); do
		waits+=("$(field '.waitSeconds | values')")
		ends outcome=failed
		settled
	done
	is "${waits[*]::7}, ${#waits[@]}" '0 60 120 240 480 960 1800, 17'
	is "$(IFS=+ && echo $((${waits[*]})))" 21600
	is "$(jq -r 'select(.step == "block").reason' j)" provider_fault:p:provider_unavailable
	silent jq 'select(.type == "retry.attempt")' j
	leaves 0
}

@test "a provider that is down is passed over, and new calls return to it" {
	seated "$P,$Q"
	add type=step.ended step=probe reason=failure outcome=failed provider=p "binding:=$P" seat=coder
	stay state=state
	settled '{"tasksFile":"tasks","running":["probe:p"]}'
	is "$(field '[.step, .binding.provider] | select(.[0])')" '["code","q"]'
	ends outcome=passed
	add type=step.ended step=probe reason=outage outcome=passed provider=p "binding:=$P"
	settled
	is "$(field '[.step, .binding.provider] | select(.[0])')" '["code","p"]'
	leaves 0
}

@test "past --until, or behind a park that ends later, a task that needs a call is blocked" {
	seated "$P"
	stay state=state until=2030-01-01T07:00:00Z
	question '{"tasksFile":"tasks","now":"2030-01-01T06:59:00Z"}'
	is "$(acts)" 'start a code, wait'
	ends outcome=failed parkAction=park failureClass=rate_limited resetAt=2030-01-01T08:00:00Z
	settled
	is "$(jq -r 'select(.step == "block").reason' j)" until
	leaves 0
}

@test "jobs go to the worker with most room, and one that keeps losing them is rested" {
	local tried=()
	seated "${P/true/false}"
	stay state=state 'workerSlots:=[1,2]'
	settled '{"tasksFile":"tasks"}'
	while [[ $(acts) == 'start a code, wait' ]] && ((${#tried[@]} < 20)); do
		tried+=("$(field 'select(.name) | "\(.worker):\(.workerWait)"')")
		ends --lost reason=gone
		question '{}' || break
	done
	is "${tried[*]}" '1:0 0:0 1:5 0:5 1:10 0:10'
	has "$output" 'no worker is left'
	silent jq 'select(.type == "retry.attempt")' j
	leaves 3
}

@test "a job that well workers lose three times costs an attempt" {
	seated "${P/true/false}"
	stay state=state 'workerSlots:=[1]'
	question '{"tasksFile":"tasks","running":["a"]}'
	for _ in 1 2 3; do
		silent jq 'select(.type == "retry.attempt")' j
		add type=step.ended step=rebaseline worker=0 bytesSent=1
		settled
		ends --lost reason=gone
	done
	settled
	is "$(jq -r 'select(.type == "retry.attempt").failureFingerprint' j)" lost
	leaves 0
}

@test "a probe that finds its model unknown leaves the provider's other models in use" {
	seated "$P"
	add type=step.ended step=probe reason=failure outcome=failed provider=p "binding:=${P/\"m\"/\"x\"}"
	add type=step.ended step=probe reason=outage outcome=failed provider=p failureClass=unknown_model \
		"binding:=${P/\"m\"/\"x\"}"
	stay state=state
	settled '{"tasksFile":"tasks"}'
	is "$(acts)" 'start a code, wait'
	leaves 0
}

@test "a skip cancels a call, but not the step that keeps its work" {
	seated "$P"
	stay state=state
	settled '{"tasksFile":"tasks"}'
	add type=task.skipped taskId=a
	question '{"running":["a"]}'
	is "$(acts)" 'cancel a, wait'
	question '{}'
	question '{"running":["a"]}'
	is "$(acts), $(jq -r .step state/tasks/a/1/request)" 'wait, collect'
	leaves 0
}

@test "a reviewer that is down or at fault holds up no coder while it has a fallback" {
	Q="${P/\"m\"/\"x\"},$Q" seated "$P"
	add type=step.ended step=probe reason=failure outcome=failed provider=p "binding:=${P/\"m\"/\"x\"}" lastProbe=true
	stay state=state
	settled '{"tasksFile":"tasks"}'
	is "$(acts)" 'start a code, wait'
	leaves 0
}

@test "a limit that a probe states is waited out, though that is longer than an outage may be" {
	seated "$P"
	TC_NOW=2030-01-01T00:00:00Z add type=step.ended step=probe reason=failure outcome=failed provider=p \
		"binding:=$P" failureClass=rate_limited resetAt=2030-01-01T08:00:00Z
	run -0 schedule 'limits:={"maxOutageSeconds":1}'
	is "$(field 'select(.step == "probe") | [.waitSeconds, .receipt.lastProbe]')" '[60,null]'
}

@test "a reserve holds only in a session that asks for it" {
	seated "$P"
	add type=park.parked taskId=a provider=p reason=reserve parkCount=0 resetAt=2099-01-01T00:00:00Z
	seated "$P"
	stay state=state
	settled '{"tasksFile":"tasks"}'
	is "$(acts)" 'start a code, wait'
	leaves 0
}
