# `make test TESTS=t/10-route.bats` runs one suite, and `make test JOBS=1` one at a time.
TESTS ?= $(wildcard t/*.bats)
BATS = TC_BUILD=$(abspath $(BUILD)) bats --tap --print-output-on-failure \
	--setup-suite-file t/setup_suite.bash
SUITES = TC_BUILD=$(abspath $(BUILD)) t/suites
TEST_PROGRAMS = $(patsubst t/%.c,$(BUILD)/%,$(wildcard t/*.c))
SANITIZERS = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/tools: t/tools
	t/tools $@

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/t/%.o $(BUILD)/libtc.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

test-programs: all $(BUILD)/tools $(TEST_PROGRAMS)

test: test-programs
	$(SUITES) $(TESTS) | t/tally

# A whole run starts so many programs that it is slow under the sanitizers, and most runs go through
# the same code.  So they get every suite of the filters, and these of the suites that make runs.
RUN_SUITES = $(shell grep -lxE 'load (run|proofs|steer)' t/*.bats)
SANITIZED_RUNS = $(addprefix t/,01-hardening.bats 89-git.bats 89-work.bats 90-run.bats \
	28-evidence-runs.bats 94-rewind.bats)

# A report ends a program with a status that no test expects.
test-sanitize: TESTS = $(filter-out $(RUN_SUITES),$(wildcard t/*.bats)) $(SANITIZED_RUNS)
test-sanitize:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZERS)' TESTS='$(TESTS)'

# Such a comparison passes when the command dies.
lint-tests:
	@! grep -rnE --include '*.bats' --include '*.bash' \
	    '\<is "\$$\(.*\)" ('\'\''|"")|-z "?\$$\(' t || \
	    { echo 'lint-tests: use `silent COMMAND...` for what has to print nothing' >&2; exit 1; }

demo: all
	@t/demo/run $(abspath $(BUILD))/bin

-include $(wildcard $(BUILD)/obj/t/*.d)

.PHONY: test-programs test test-sanitize lint-tests demo
