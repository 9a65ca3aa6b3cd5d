# `make` builds the programs into $(BUILD). README.md lists the other targets.

BUILD  ?= build
CFLAGS ?= -O2 -g
JOBS   ?= $(shell nproc 2>/dev/null || echo 2)
# For example SANITIZE=address,undefined, with a BUILD of its own.
SANITIZE ?=

# The simulation must give the same bits everywhere, so these follow CFLAGS and win.
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -ffp-contract=off -fno-fast-math -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
                                    -fno-omit-frame-pointer)

SERVER_PACKAGES := libcjson libcurl libdeflate libenet libmicrohttpd libsodium libutf8proc sqlite3
CTL_PACKAGES    := libcjson libedit libutf8proc ncursesw
CLIENT_PACKAGES := epoxy fontconfig openal openxr sdl2 SDL2_ttf stb x11
includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(1) 2>/dev/null))
libraries = -Wl,--as-needed $(shell pkg-config --libs $(1)) -pthread -lm
CLIENT_INCLUDES := $(call includes,$(CLIENT_PACKAGES))

sources = $(filter-out %/main.c,$(sort $(shell find $(1) -name '*.c' 2>/dev/null)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(1)))
archives = $(patsubst %,$(BUILD)/lib/%.a,$(1))
HEADLESS_CLIENT_FOLDERS := client/link client/ctl client/load

.PHONY: all server run clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: server $(BUILD)/slipwake
server: $(BUILD)/slipwake-server $(BUILD)/slipwake-ctl $(BUILD)/slipwake-load

run:
	@deploy/install-packages.sh server client
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(BUILD)/slipwake; else \
	    echo "There is no display, so the autopilot races one lap." >&2; \
	    $(BUILD)/slipwake --headless --autopilot --once --laps 1; fi

clean:
	rm -rf $(BUILD)

define compile
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(LANGUAGE) $(WARNINGS) $(SANITIZER_FLAGS) $(CLIENT_INCLUDES) \
	    -MMD -MP -c $< -o $@
endef

# $(call link,PACKAGES)
define link
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(SANITIZER_FLAGS) $(filter %.o %.a,$^) $(call libraries,$(1)) -o $@
endef

$(BUILD)/obj/%.o: %.c
	$(compile)

# The files under FOLDER/assets become the AssetSet FOLDER_assets.
$(BUILD)/gen/%_assets.c: deploy/embed.sh $$(shell find $$*/assets 2>/dev/null)
	@mkdir -p $(@D)
	@deploy/embed.sh $*_assets $*/assets > $@

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(compile)

embedded = $(if $(wildcard $(1)/assets),$(BUILD)/gen/$(1)_assets.o)
$(BUILD)/lib/shared.a: $(call objects,shared) $(call embedded,shared)
$(BUILD)/lib/proto.a: $(call objects,proto)
$(BUILD)/lib/server.a: $(call objects,server) $(call embedded,server)
$(BUILD)/lib/link.a: $(call objects,client/link)
$(BUILD)/lib/ctl.a: $(call objects,client/ctl)
$(BUILD)/lib/load.a: $(call objects,client/load)
$(BUILD)/lib/client.a: $(call embedded,client) \
    $(filter-out $(call objects,$(HEADLESS_CLIENT_FOLDERS)),$(call objects,client))

$(BUILD)/lib/%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) rcsT $@ $^

$(BUILD)/slipwake-server: $(BUILD)/obj/server/main.o $(call archives,server proto shared)
	$(call link,$(SERVER_PACKAGES))

$(BUILD)/slipwake-ctl: $(BUILD)/obj/client/ctl/main.o $(call archives,ctl proto shared)
	$(call link,$(CTL_PACKAGES))

$(BUILD)/slipwake-load: $(BUILD)/obj/client/load/main.o $(call archives,load link proto shared)
	$(call link,$(SERVER_PACKAGES))

$(BUILD)/slipwake: $(BUILD)/obj/client/main.o $(call archives,client link proto shared)
	$(call link,$(SERVER_PACKAGES) $(CLIENT_PACKAGES))

include deploy/install.mk
include tests/tests.mk tests/lint.mk
include tests/fuzz/fuzz.mk tests/threads/threads.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
