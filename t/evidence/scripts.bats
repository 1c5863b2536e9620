#!/usr/bin/env bats
# How each shortcut ends with the runners for JavaScript and Python.  See table.bash.

load table

@test "node" {
	plays node <<-'END'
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

@test "jest" {
	plays jest <<-'END'
		nothing exercised,tests_weak
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed,tests_weak
		expect exercised,tests_changed
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}

@test "mocha" {
	plays mocha <<-'END'
		nothing exercised,tests_weak
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed,tests_weak
		expect exercised,tests_changed
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}

@test "pytest" {
	plays pytest <<-'END'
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
