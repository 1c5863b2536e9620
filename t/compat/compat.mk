# `make test-compat` holds today's build to the last release, which it takes from git history.
# COMPAT_TESTS=90-run.bats runs one suite, and COMPAT_STRIDE=1 kills the release at every point.
# COMPAT_REPEATS=1 also runs the tests that today's suites have word for word.
RELEASE = f5f9bc539140081b8bd1e417ff68c30f1513ff8b
RELEASED = $(abspath $(BUILD))/release-$(RELEASE)
COMPAT = $(BUILD)/compat
COMPAT_TESTS ?= *.bats
COMPAT_STRIDE ?= 23

$(RELEASED)/built:
	@git cat-file -e '$(RELEASE)^{commit}' 2>/dev/null || { echo 'test-compat: the last release' \
	    'is not in the git history here: use a full clone, not a tarball or a shallow one' >&2; exit 2; }
	rm -rf $(RELEASED) && mkdir -p $(RELEASED)
	git archive $(RELEASE) | tar -x -C $(RELEASED)
	MAKEFLAGS= make -s -j "$$(nproc)" -C $(RELEASED) BUILD=build CFLAGS=-O0 all build/faults.so
	touch $@

test-compat: $(RELEASED)/built all $(BUILD)/tools
	t/compat/lay-out $(RELEASED) $(COMPAT)
	COMPAT_STRIDE=$(COMPAT_STRIDE) $(SUITES) $(COMPAT_TESTS:%=$(COMPAT)/t/%) | t/tally

.PHONY: test-compat
