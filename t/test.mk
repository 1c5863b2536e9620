# `make test TESTS=t/10-route.bats` runs one suite, and `make test JOBS=1` one at a time.
TESTS ?= $(wildcard t/*.bats)
BATS = TC_BUILD=$(abspath $(BUILD)) bats --tap --print-output-on-failure
SUITES = TC_BUILD=$(abspath $(BUILD)) t/suites
TEST_PROGRAMS = $(patsubst t/%.c,$(BUILD)/%,$(wildcard t/*.c))
SANITIZERS = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/tools: t/tools
	t/tools $@

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/t/%.o $(BUILD)/libtc.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

test: all $(BUILD)/tools $(TEST_PROGRAMS)
	$(SUITES) $(TESTS) | t/tally

# A report ends a program with a status that no test expects.
test-sanitize:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZERS)'

# Such a comparison passes when the command dies.
lint-tests:
	@! grep -rnE --include '*.bats' --include '*.bash' \
	    '\<is "\$$\(.*\)" ('\'\''|"")|-z "?\$$\(' t || \
	    { echo 'lint-tests: use `silent COMMAND...` for what has to print nothing' >&2; exit 1; }

demo: all
	@t/demo/run $(abspath $(BUILD))/bin

-include $(wildcard $(BUILD)/obj/t/*.d)

.PHONY: test test-sanitize lint-tests demo
