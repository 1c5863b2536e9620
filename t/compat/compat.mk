# `make test-compat` holds today's build to the last release, which it takes from git history.
RELEASE = f5f9bc539140081b8bd1e417ff68c30f1513ff8b
RELEASED = $(BUILD)/release

$(RELEASED)/build/bin/tc-run:
	rm -rf $(RELEASED) && mkdir -p $(RELEASED)
	git archive $(RELEASE) | tar -x -C $(RELEASED)
	$(MAKE) -C $(RELEASED) BUILD=build CFLAGS=-O1 all

test-compat: all $(BUILD)/tools $(BUILD)/histories $(RELEASED)/build/bin/tc-run
	$(BATS) $(TESTS:%=$(RELEASED)/%) </dev/null | t/tally

.PHONY: test-compat
