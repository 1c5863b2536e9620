# `make test-projects` runs ordinary projects with their real tools, and fetches their dependencies
# from the npm registry.  The two suites take about as long as each other, and run in parallel.
test-projects: all $(BUILD)/tools
	{ $(BATS) t/projects/python.bats & $(BATS) t/projects/npm.bats; wait; } </dev/null | t/tally

.PHONY: test-projects
