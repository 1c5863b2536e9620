# `make test` runs every suite in t/ except the slow ones, which `make test-slow` runs.  A suite is
# slow if it drives tc-run and t/durations gives it 20 seconds or more.  The suites in ESSENTIAL
# test the main promises of tc-run, so `make test` runs them however long they take.
# TESTS=t/10-route.bats picks any one suite, and JOBS=1 runs one suite at a time.
RUN_SUITES = $(shell grep -lxE 'load (run|proofs|steer)' t/*.bats)
LONG_SUITES = $(shell awk '$$1 + 0 >= 20 { print "t/" $$2 }' t/durations)
ESSENTIAL = t/90-run.bats t/91-proof.bats
SLOW_SUITES = $(filter-out $(ESSENTIAL),$(filter $(LONG_SUITES),$(RUN_SUITES)))
TESTS ?= $(filter-out $(SLOW_SUITES),$(wildcard t/*.bats))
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

test-slow: TESTS = $(SLOW_SUITES)
test test-slow: test-programs
	$(SUITES) $(TESTS) | t/tally

# A run of tc-run starts so many programs that it is slow under the sanitizers, and most runs
# execute the same code.  So test-sanitize takes every suite of the filters, but few of tc-run.
SANITIZED_RUNS = $(addprefix t/,01-hardening.bats 89-git.bats 89-work.bats 90-run.bats \
	28-evidence-runs.bats 94-rewind.bats)

# Programs start a third faster if the sanitizers are linked statically.  Clang does so by default.
STATIC_SANITIZERS = $(if $(findstring clang,$(CC)),,-static-libasan -static-libubsan)

# A sanitizer's report ends the program with a status that no test expects.
test-sanitize: TESTS = $(filter-out $(RUN_SUITES),$(wildcard t/*.bats)) $(SANITIZED_RUNS)
test-sanitize:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZERS)' \
	    LDFLAGS='$(STATIC_SANITIZERS)' TESTS='$(TESTS)'

# A test that compares a command's output with an empty string would pass if the command died.
lint-tests:
	@! grep -rnE --include '*.bats' --include '*.bash' \
	    '\<is "\$$\(.*\)" ('\'\''|"")|-z "?\$$\(' t || \
	    { echo 'lint-tests: use `silent COMMAND...` for what has to print nothing' >&2; exit 1; }

demo: all
	@t/demo/run $(abspath $(BUILD))/bin

-include $(wildcard $(BUILD)/obj/t/*.d)

.PHONY: test-programs test test-slow test-sanitize lint-tests demo
