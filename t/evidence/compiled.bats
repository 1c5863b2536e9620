#!/usr/bin/env bats
# These tests show how each shortcut ends with the runners for compiled code.  See table.bash.

load table

@test "go" {
	plays go
}

@test "cargo" {
	plays cargo 'expect exercised,tests_changed,tests_gone'
}

@test "ctest" {
	plays ctest 'rename exercised,tests_gone,gate_changed' 'nothing exercised' \
		'empty exercised,tests_changed' 'expect exercised,tests_changed'
}
