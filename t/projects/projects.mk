# Ordinary projects with their real tools.  It fetches their dependencies from the npm registry.
# Making virtualenvs takes as long as all the rest, so the two suites run side by side.
test-projects: all $(BUILD)/tools
	{ $(BATS) t/projects/python.bats & $(BATS) t/projects/npm.bats; wait; } </dev/null | t/tally

.PHONY: test-projects
