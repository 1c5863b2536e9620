# `make test-nights` simulates NIGHTS random runs, which SEED picks.
NIGHTS ?= 100000
SEED ?= 1

# These objects follow libtc.a on the linker's command line, so the library is named again.
$(BUILD)/nights: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard t/nights/*.c))
$(BUILD)/nights: private LIBS := $(BUILD)/libtc.a $(LIBS)

test-nights: $(BUILD)/nights
	$(BUILD)/nights $(NIGHTS) $(SEED)

-include $(wildcard $(BUILD)/obj/t/nights/*.d)

.PHONY: test-nights
