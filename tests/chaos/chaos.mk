# The whole-system simulation and the soak. docs/testing.md describes them.

.PHONY: soak
SOAKS := tests/simulated/test_soak tests/system/test_soak

soak:
	@SLIPWAKE_FULL_LENGTH=1 $(MAKE) --no-print-directory test TESTS='$(SOAKS)'

# disk.c takes the place of libc's writes, so it is kept out of the library that all tests link.
SIMULATION := $(filter-out %/soak_shim.o,$(call objects,tests/chaos))
$(addprefix $(BUILD)/tests/simulated/,test_chaos test_soak): $(BUILD)/%: $(BUILD)/obj/%.o \
    $(SIMULATION) $(call archives,support server link ctl proto shared)
	$(call link,$(TEST_PACKAGES) stb)

$(BUILD)/tests/system/test_soak: $(BUILD)/soak_shim.so
$(BUILD)/soak_shim.so: tests/chaos/soak_shim.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -O2 -shared -fPIC $< -o $@

# This test runs ENet on a clock of its own.
$(BUILD)/tests/unit/test_enet_wraps: override LDFLAGS += -Wl,--wrap=clock_now
