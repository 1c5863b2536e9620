# Ordinary projects with their real tools.  It fetches their dependencies from the npm registry.
test-projects: all $(BUILD)/tools
	$(BATS) --timing t/projects </dev/null | t/tally

.PHONY: test-projects
