#!/usr/bin/env bats
load helper

# routes 'MODEL TIER REASON' OPERAND...
routes() {
	run -0 tc-route --on "${@:2}"
	is "$(field '"\(.model) \(.tier) \(.reason)"')" "$1"
}

@test "each task class has its tier and model" {
	routes 'haiku fast task_class' taskClass=verification
	routes 'sonnet development task_class' taskClass=implementation
	routes 'sonnet development task_class' taskClass=review
	routes 'sonnet development task_class' taskClass=recovery
	routes 'opus planning task_class' taskClass=planning
}

@test "the first of class, tier, iteration and action counts" {
	routes 'haiku fast task_class' taskClass=verification requestTier=planning iteration=1
	routes 'opus planning requested_tier' requestTier=planning iteration=3
	routes 'opus planning task_class' iteration=4 action=retry
	routes 'haiku fast task_class' iteration=7
	routes 'sonnet development task_class' action=retry
}

@test "an unknown class leaves the model as it was" {
	routes 'mine development unknown_task_class' taskClass=juggling model=mine
	routes 'null development unknown_task_class' requestTier=huge
}

@test "unless the flag is 1 the model passes through" {
	LOKI_CAPABILITY_ROUTER=true run -0 tc-route taskClass=planning model=mine
	is "$output" '{"model":"mine","tier":"development","reason":"router_off"}'
	LOKI_CAPABILITY_ROUTER=1 run -0 tc-route taskClass=planning -r model
	is "$output" opus
}

@test "a pin survives routing, even above the ceiling" {
	export LOKI_SESSION_MODEL=haiku LOKI_MODEL_PLANNING=second
	routes 'second planning explicit_override' taskClass=planning
	LOKI_CLAUDE_MODEL_PLANNING=first routes 'first planning explicit_override' taskClass=planning
	LOKI_CLAUDE_MODEL_PLANNING='' routes 'second planning explicit_override' taskClass=planning
}

@test "the ceiling is never passed, and never raises a tier" {
	for ceiling in development SONNET claude-sonnet-4-6 claude-3-7-Sonnet; do
		LOKI_SESSION_MODEL=$ceiling routes 'sonnet development session_ceiling' taskClass=planning
		LOKI_SESSION_MODEL=$ceiling routes 'sonnet development task_class' taskClass=review
		LOKI_SESSION_MODEL=$ceiling routes 'haiku fast task_class' taskClass=verification
	done
}

@test "a pin on the ceiling's tier applies" {
	LOKI_SESSION_MODEL=fast LOKI_MODEL_FAST=small routes 'small fast explicit_override' taskClass=planning
}

@test "a session model that only contains a model's word sets no ceiling" {
	LOKI_SESSION_MODEL=haikus-1 routes 'opus planning task_class' taskClass=planning
}
