# Each tests/KIND/test_NAME.c is one cmocka program. docs/testing.md describes the kinds.

.PHONY: test acceptance test-programs

# The slowest kinds come first, so that the run does not end on one long program.
TESTS ?= $(basename $(foreach kind,system compatibility window simulated unit,$(wildcard tests/$(kind)/test_*.c)))
TEST_PROGRAMS := $(addprefix $(BUILD)/,$(TESTS))
PROGRAMS_UNDER_TEST := $(if $(filter tests/system/% tests/compatibility/% tests/window/test_screens%,$(TESTS)),all)
TEST_PACKAGES := cmocka libpng $(SERVER_PACKAGES) $(CTL_PACKAGES)

test-programs: $(PROGRAMS_UNDER_TEST) $(TEST_PROGRAMS)

test:
	@deploy/install-packages.sh server client test
	@tests/fetch-promtool.sh $(BUILD)
	@$(MAKE) --no-print-directory -j$(JOBS) test-programs
	@tests/run.sh $(BUILD) $(TEST_PROGRAMS)

acceptance:
	@SLIPWAKE_FULL_LENGTH=1 $(MAKE) --no-print-directory test determinism headsets \
	    tsan check-packages

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall
$(BUILD)/lib/support.a: $(call objects,tests/support)
$(BUILD)/lib/stage.a: $(call objects,tests/window/support)

$(BUILD)/tests/window/%: $(BUILD)/obj/tests/window/%.o \
    $(call archives,stage support client server link proto shared)
	$(call link,$(TEST_PACKAGES) $(CLIENT_PACKAGES))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(call archives,support server link ctl proto shared)
	$(call link,$(TEST_PACKAGES) stb)

# Each tests/bench/bench_NAME.c is a program that prints what it measured.
.PHONY: bench
BENCHES ?= $(basename $(wildcard tests/bench/bench_*.c))

bench:
	@deploy/install-packages.sh server client test $(if $(filter %_server,$(BENCHES)),bench)
	@$(MAKE) --no-print-directory -j$(JOBS) all $(addprefix $(BUILD)/,$(BENCHES))
	@for bench in $(BENCHES); do echo "--- $$bench"; \
	    SLIPWAKE_BUILD=$(abspath $(BUILD)) $(BUILD)/$$bench || exit 1; done

$(BUILD)/lib/bench.a: $(call objects,tests/bench/support)
$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o \
    $(call archives,bench stage support client server link proto shared)
	$(call link,$(TEST_PACKAGES) $(CLIENT_PACKAGES))

# These count what a frame allocates: see tests/window/support/expense.h.
$(BUILD)/tests/window/test_frame_costs $(BUILD)/tests/bench/bench_frame: override LDFLAGS += \
    $(foreach name,malloc calloc realloc qsort TTF_RenderUTF8_Blended,-Xlinker --wrap=$(name))

# Only the fake Joy-Cons need umockdev.
$(BUILD)/obj/tests/window/joy_con/%.o $(BUILD)/lint/tests/window/joy_con/%.ok: \
    CLIENT_INCLUDES += $(call includes,umockdev-1.0)
$(BUILD)/tests/window/test_joy_cons: TEST_PACKAGES += umockdev-1.0
$(BUILD)/tests/window/test_joy_cons: $(BUILD)/obj/tests/window/test_joy_cons.o \
    $(call objects,tests/window/joy_con) $(call archives,stage support client server link proto shared)
	$(call link,$(TEST_PACKAGES) $(CLIENT_PACKAGES))

# Takes the screenshots in docs/images again.
.PHONY: pictures pictures-top
pictures-top: $(BUILD)/tests/system/test_top_venue all
	tests/picture-top.sh $(BUILD) docs/images

pictures: $(BUILD)/tests/window/photograph
	$< hover normal-2 1 3 61.1 docs/images/hover.png
	$< hover easy-1@arcade 1 3 12.3 docs/images/hover-arcade.png
	$< duel bazaar 9.5 docs/images/carpet.png
	$< tube lagoon 1 0 155.3 docs/images/tube.png
	$< avatars docs/images/raft-avatars.png
	for scene in raging roost gators village; do $< $$scene docs/images/raft-$$scene.png || exit 1; done

# The simulation, built five ways, must agree on replays of every mode.
.PHONY: determinism
build_verifier = $(MAKE) --no-print-directory -j$(JOBS) BUILD=$(BUILD)/determinism/$(1) \
    CC=$(2) CFLAGS='$(3)' WARNINGS=-w $(BUILD)/determinism/$(1)/verify >/dev/null

determinism:
	@deploy/install-packages.sh server client test determinism
	@+$(call build_verifier,gcc-O0,gcc,-O0)
	@+$(call build_verifier,gcc-O3,gcc,-O3 -march=native)
	@+$(call build_verifier,clang-O0,clang,-O0)
	@+$(call build_verifier,clang-O3,clang,-O3 -march=native)
	@+$(call build_verifier,aarch64,aarch64-linux-gnu-gcc,-O2 -static -idirafter /usr/include)
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/tests/determinism/test_compilers
	@tests/run.sh $(BUILD) $(BUILD)/tests/determinism/test_compilers

$(BUILD)/lib/simulation.a: $(call objects,shared proto/replay)
$(BUILD)/verify: $(BUILD)/obj/tests/determinism/verify.o $(call archives,simulation)
	@$(CC) $(CFLAGS) $^ -lm -o $@

# Real clients on real OpenXR runtimes. The first run unpacks 600 MB of Monado into $(XR_HOME).
.PHONY: headsets
XR_HOME ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/xr-runtime

headsets:
	@deploy/install-packages.sh server client test headsets
	@XR_HOME=$(XR_HOME) tests/support/xr-runtime.sh --setup
	@$(MAKE) --no-print-directory -j$(JOBS) all $(BUILD)/tests/headsets/test_monado
	@XR_HOME=$(XR_HOME) SLIPWAKE_FULL_LENGTH=1 tests/run.sh $(BUILD) $(BUILD)/tests/headsets/test_monado

# Draws the carpet's sprites and levels again, over the files in shared/assets and client/assets.
.PHONY: art
$(BUILD)/draw-art: $(BUILD)/obj/tests/art/main.o $(call objects,tests/art shared/core) \
    $(BUILD)/obj/proto/host/files.o $(BUILD)/obj/shared/content/source.o
	$(call link,libpng)

art: $(BUILD)/draw-art
	$<

include tests/chaos/chaos.mk
include tests/compatibility/compatibility.mk
