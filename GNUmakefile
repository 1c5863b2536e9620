# Everything built goes under $(BUILD), laid out as it is installed.
VERSION = 1.0.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wvla -Wundef -Wpointer-arith -Wno-missing-field-initializers
TC_CFLAGS = -std=c11 -D_GNU_SOURCE -DTC_VERSION='"$(VERSION)"' -Ilib $(WARNINGS)
LIBS = -Wl,--as-needed -ljansson -lnettle -lpcre2-8 -lyaml -lseccomp -lm

PROGRAMS = $(patsubst cmd/%.c,$(BUILD)/bin/%,$(wildcard cmd/*.c))
LIB_SOURCES = $(wildcard lib/*/*.c lib/*/*/*.c)
LIB_OBJECTS = $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o)
SHARE = $(BUILD)/share/trustcore

all: $(PROGRAMS) $(BUILD)/bin/tc-run $(SHARE)/presets $(SHARE)/run

$(BUILD)/obj/%.o: %.c GNUmakefile
	@mkdir -p $(@D)
	$(CC) $(TC_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/libtc.a: $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(PROGRAMS): $(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(BUILD)/libtc.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

$(BUILD)/bin/tc-run: scripts/tc-run GNUmakefile
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< >$@.new
	chmod +x $@.new
	mv $@.new $@

$(SHARE)/presets:
	@mkdir -p $(@D)
	ln -sfnr presets $@

$(SHARE)/run:
	@mkdir -p $(@D)
	ln -sfnr scripts/run $@

clean:
	rm -rf $(BUILD)

include $(wildcard t/*.mk t/*/*.mk)
-include $(LIB_OBJECTS:.o=.d) $(wildcard $(BUILD)/obj/cmd/*.d)

.PHONY: all clean
.DELETE_ON_ERROR:
