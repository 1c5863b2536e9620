# `make test-evidence` takes honest work and shortcuts through tc-run with real test runners.  It
# fetches jest and mocha from the npm registry.  EVIDENCE_TESTS=FILE picks one suite.
NODE_RUNNERS ?= $(HOME)/.cache/node-runners
EVIDENCE_TESTS ?= $(wildcard t/evidence/*.bats)

$(NODE_RUNNERS)/node_modules/.bin/jest:
	npm install --no-audit --no-fund --loglevel=error --prefix $(NODE_RUNNERS) jest@30 mocha@11 </dev/null

test-evidence: all $(BUILD)/tools $(NODE_RUNNERS)/node_modules/.bin/jest
	NODE_RUNNERS=$(abspath $(NODE_RUNNERS)) $(SUITES) $(EVIDENCE_TESTS) | t/tally

.PHONY: test-evidence
