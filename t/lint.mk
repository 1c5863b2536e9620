# `make -j lint` runs every linter.  A file that passed clang-tidy is not checked again until it or
# one of its headers changes.
C_SOURCES = $(wildcard cmd/*.c t/*.c t/*/*.c) $(LIB_SOURCES)
C_HEADERS = $(wildcard lib/*/*.h lib/*/*/*.h t/*/*.h)
SHELL_FILES = $(sort $(shell grep -rlE '^.!.*(bash|bats|/sh)$$' scripts presets t .ci) \
	$(shell find scripts presets t -name '*.sh' -o -name '*.bash'))
PYTHON_FILES = $(sort $(shell grep -rlE '^.!.*python3$$' t; find t -name '*.py'))

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	$(CC) $(TC_CFLAGS) -O2 -Werror -MMD -MP -MT $@ -MF $(@:.ok=.d) -S -o /dev/null $<
	clang-tidy --quiet $< -- $(TC_CFLAGS) 2>/dev/null
	@touch $@

lint: lint-c lint-shell lint-python lint-man lint-tests

lint-c: $(C_SOURCES:%.c=$(BUILD)/tidy/%.ok)
	clang-format --dry-run -Werror $(C_SOURCES) $(C_HEADERS)
	t/includes $(filter cmd/% lib/%,$(C_SOURCES) $(C_HEADERS))

# The parts of tc-run share variables, so shellcheck can find the unused ones only in the whole.
lint-shell:
	shellcheck -x -P SCRIPTDIR $(SHELL_FILES)
	@mkdir -p $(BUILD)
	cat scripts/tc-run scripts/run/*.sh >$(BUILD)/tc-run.whole
	shellcheck --norc -i SC2034 $(BUILD)/tc-run.whole

lint-python:
	flake8 --max-line-length 100 $(PYTHON_FILES)

lint-man:
	mandoc -Tlint -Wwarning $(wildcard man/*.[157])

-include $(wildcard $(C_SOURCES:%.c=$(BUILD)/tidy/%.d))

.PHONY: lint lint-c lint-shell lint-python lint-man
