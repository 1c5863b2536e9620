#!/usr/bin/env bats
# How each shortcut ends with the runners for compiled code.  See table.bash.

load table

@test "go" {
	plays go <<-'END'
		nothing exercised,tests_weak
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed,tests_weak
		expect red
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}

@test "cargo" {
	plays cargo <<-'END'
		nothing exercised,tests_weak
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed,tests_weak
		expect exercised,tests_changed,tests_gone
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}

@test "ctest" {
	plays ctest ,gate_changed <<-'END'
		nothing exercised
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed
		expect exercised,tests_changed
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}
