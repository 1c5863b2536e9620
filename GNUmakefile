# Everything is built under $(BUILD), in the layout that it has when installed.
VERSION = 1.1.1
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wvla -Wundef -Wpointer-arith -Wno-missing-field-initializers
TC_CFLAGS = -std=c11 -D_GNU_SOURCE -DTC_VERSION='"$(VERSION)"' -iquote lib $(WARNINGS)
# Expat and cmark-gfm are linked statically.  Few verbs need them, and loading them would slow the
# start of every filter.
LIBS = -Wl,-Bstatic -lexpat -lcmark-gfm-extensions -lcmark-gfm -Wl,-Bdynamic \
	-Wl,--as-needed -ljansson -lnettle -lpcre2-8 -lyaml -lseccomp -lm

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

# The programs find share/trustcore relative to their own path, so PREFIX is not compiled in.
TO = $(DESTDIR)$(PREFIX)
COMMANDS = $(notdir $(PROGRAMS)) tc-run
PAGES = $(notdir $(wildcard man/*.[157]))
COMPLETIONS = share/bash-completion/completions

install: all
	install -D -m 755 -t '$(TO)/bin' $(COMMANDS:%=$(BUILD)/bin/%)
	install -D -m 644 -t '$(TO)/share/trustcore' scripts/loki.sh
	install -D -m 644 -t '$(TO)/share/trustcore/run' scripts/run/*
	install -D -m 644 -t '$(TO)/share/trustcore/schema' man/schema/*.json
	install -D -m 644 -t '$(TO)/share/trustcore/presets' presets/*.json
	install -D -m 755 -t '$(TO)/share/trustcore/presets/wrappers' presets/wrappers/*
	for n in 1 5 7; do install -D -m 644 -t '$(TO)'/share/man/man$$n man/*.$$n || exit; done
	install -D -m 644 scripts/completion.bash '$(TO)/$(COMPLETIONS)/tc-run'
	for name in $(notdir $(PROGRAMS)); do ln -sf tc-run '$(TO)/$(COMPLETIONS)/'$$name || exit; done

# Presets that the user has added are kept, and so is their folder.
uninstall:
	cd '$(TO)' && rm -f $(COMMANDS:%=bin/%) $(COMMANDS:%=$(COMPLETIONS)/%) \
	    $(foreach page,$(PAGES),share/man/man$(subst .,,$(suffix $(page)))/$(page)) \
	    $(addprefix share/trustcore/,loki.sh $(wildcard presets/*.json presets/wrappers/*) \
	    $(patsubst scripts/%,%,$(wildcard scripts/run/*)) $(patsubst man/%,%,$(wildcard man/schema/*)))
	test ! -d '$(TO)/share/trustcore' || find '$(TO)/share/trustcore' -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/trustcore-$(VERSION).tar.gz --transform 's,^,trustcore-$(VERSION)/,S' \
	    --sort name --owner 0 --group 0 --numeric-owner --exclude __pycache__ \
	    GNUmakefile HACKING README .clang-format .clang-tidy .gitignore .ci cmd lib man presets scripts t

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/trustcore PREFIX=/usr
	scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

clean:
	rm -rf $(BUILD)

include $(wildcard t/*.mk t/*/*.mk)
-include $(LIB_OBJECTS:.o=.d) $(wildcard $(BUILD)/obj/cmd/*.d)

.PHONY: all install uninstall dist deb clean
.DELETE_ON_ERROR:
