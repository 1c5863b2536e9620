# `make test TESTS=t/10-route.bats` runs one suite.
TESTS ?= $(wildcard t/*.bats)
BATS = TC_BUILD=$(abspath $(BUILD)) bats --tap --print-output-on-failure
SANITIZERS = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/tools: t/tools
	t/tools $@

$(BUILD)/histories: $(BUILD)/obj/t/histories.o $(BUILD)/libtc.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

test: all $(BUILD)/tools $(BUILD)/histories
	$(BATS) $(TESTS) </dev/null | t/tally

# A report ends a program with a status that no test expects.
test-sanitize:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZERS)'

demo: all
	@t/demo/run $(abspath $(BUILD))/bin

.PHONY: test test-sanitize demo
