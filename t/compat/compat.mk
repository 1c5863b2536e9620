# `make test-compat` holds today's build to every release, which it takes from git history.
# RELEASES=COMMIT picks one release, and COMPAT_TESTS=90-run.bats one suite.
# COMPAT_STRIDE=1 kills the release at every point.
# COMPAT_REPEATS=1 also runs the tests that today's suites have word for word.
RELEASES = f5f9bc5 6fbd1c6
COMPAT_TESTS ?= *.bats
COMPAT_STRIDE ?= 23

$(BUILD)/release-%/built:
	@git cat-file -e '$*^{commit}' 2>/dev/null || { echo 'test-compat: release $* is not in' \
	    'the git history here: use a full clone, not a tarball or a shallow one' >&2; exit 2; }
	rm -rf $(@D) && mkdir -p $(@D)
	git archive $* | tar -x -C $(@D)
	MAKEFLAGS= make -s -j "$$(nproc)" -C $(@D) BUILD=build CFLAGS=-O0 all build/faults.so
	touch $@

test-compat: $(RELEASES:%=$(BUILD)/release-%/built) all $(BUILD)/tools
	for release in $(RELEASES); do \
	    t/compat/lay-out $$release $(abspath $(BUILD))/release-$$release $(BUILD)/compat-$$release || exit; \
	done
	COMPAT_STRIDE=$(COMPAT_STRIDE) $(SUITES) \
	    $(foreach release,$(RELEASES),$(COMPAT_TESTS:%=$(BUILD)/compat-$(release)/t/%)) | t/tally

.PHONY: test-compat
