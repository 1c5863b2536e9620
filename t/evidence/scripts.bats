#!/usr/bin/env bats
# These tests show how each shortcut ends with JavaScript's and Python's runners.  See table.bash.

load table

@test "node" {
	plays node
}

@test "jest" {
	plays jest 'expect exercised,tests_changed'
}

@test "mocha" {
	plays mocha 'expect exercised,tests_changed'
}

@test "pytest" {
	plays pytest
}
