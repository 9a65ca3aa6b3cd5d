# The fuzzers. docs/testing.md describes them.

.PHONY: fuzz fuzz-short fuzzer

FUZZ_CC     ?= clang
FUZZ_CPU_S  ?= 300
FUZZ_BUILD  := $(BUILD)/fuzz
COVERAGE    := -fsanitize-coverage=inline-8bit-counters,pc-table
# sandbox.c stands in for these.
SANDBOXED := clock_now entropy_system hub_client_curl jobs_create local_listen log_create mkdtemp \
             open process_cpu_s process_resident_bytes replay_check transport_listen

fuzz: fuzzer
	@tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_CPU_S) $(FUZZ_TARGETS)

fuzz-short: fuzzer
	@tests/fuzz/run.sh $(FUZZ_BUILD) short $(FUZZ_TARGETS)

fuzzer:
	@deploy/install-packages.sh server client test fuzz
	@$(MAKE) --no-print-directory -j$(JOBS) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' WARNINGS=-w \
	    SANITIZE=address,undefined CFLAGS='-O1 -g1 $(COVERAGE)' $(FUZZ_BUILD)/slipwake-fuzz

CLIENT_READERS := app/board app/progress app/recording app/requests app/settings ctl/remote \
                  input/bindings input/plumb input/tilt_settings xr/alignment
FUZZ_RIGS := circuits lab% network png_writer program raft_script recording scorer test weather
$(BUILD)/lib/rigs.a: \
    $(filter $(FUZZ_RIGS:%=$(BUILD)/obj/tests/support/%.o),$(call objects,tests/support))
$(BUILD)/slipwake-fuzz: override LDFLAGS += -fsanitize=fuzzer -no-pie $(SANDBOXED:%=-Wl,--wrap=%)
$(BUILD)/slipwake-fuzz: $(call objects,tests/fuzz) $(CLIENT_READERS:%=$(BUILD)/obj/client/%.o) \
    $(call archives,rigs server link proto shared)
	$(call link,$(TEST_PACKAGES) sdl2 stb zlib)
