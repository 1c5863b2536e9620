# `make fuzz` fuzzes each reader for FUZZ_SECONDS, and `make fuzz-plan` only one.  A failing input
# is kept in $(FUZZ)/found.  To reproduce the failure, give its path to the program in $(FUZZ).
FUZZ_SECONDS ?= 300
FUZZ = $(BUILD)/fuzz
FUZZ_TARGETS = request journal verdict failure runner report plan preset worker
FUZZ_CFLAGS = $(SANITIZERS) -fsanitize=float-cast-overflow,fuzzer-no-link
# harness.c explains why these calls are redirected.
FUZZ_RENAMES = -Dopen=fuzz_open -Dmkdir=fuzz_mkdir -Dscandir=fuzz_scandir
FUZZ_OBJECTS = $(patsubst %.c,$(FUZZ)/obj/%.o,$(wildcard cmd/*.c) $(LIB_SOURCES) \
	t/fuzz/harness.c t/fuzz/mutate.c)

$(FUZZ)/obj/lib/%.o: RENAMES = $(FUZZ_RENAMES)
$(FUZZ)/obj/cmd/%.o: RENAMES = -Dmain=$(patsubst tc-%.o,main_%,$(@F)) -Dfilter_main=enrol \
	-Wno-missing-prototypes

$(FUZZ)/obj/%.o: %.c t/fuzz/fuzz.mk
	@mkdir -p $(@D)
	clang $(TC_CFLAGS) $(FUZZ_CFLAGS) $(RENAMES) -MMD -MP -c -o $@ $<

$(FUZZ_TARGETS:%=$(FUZZ)/%): $(FUZZ)/%: $(FUZZ)/obj/t/fuzz/%.o $(FUZZ_OBJECTS)
	clang $(FUZZ_CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: all $(FUZZ)/%
	@t/fuzz/run $(FUZZ) $(FUZZ_SECONDS) $*

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

-include $(wildcard $(FUZZ_OBJECTS:.o=.d) $(FUZZ)/obj/t/fuzz/*.d)

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
