# `make lint` checks everything; `make lint FILES="a.c b.h"` checks those files.

.PHONY: lint lint-files format

FILES ?= $(sort $(shell find shared proto server client tests -name '*.[ch]' 2>/dev/null))
SCRIPTS := .ci/run $(sort $(shell find deploy tests -name '*.sh'))

lint:
	@deploy/install-packages.sh server client test lint
	@clang-format --dry-run --Werror $(FILES)
	@shellcheck $(SCRIPTS)
	@tests/check-includes.sh
	@$(MAKE) --no-print-directory -k -j$(JOBS) lint-files
	@echo "lint: clean"

format:
	@clang-format -i $(FILES)

lint-files: $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter %.c,$(FILES)))

# Tests are linted, but only the source is held to the strict warnings.
STRICT := $(WARNINGS) -Werror
$(BUILD)/lint/tests/%.ok: STRICT := -w

$(BUILD)/lint/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(STRICT) $(CLIENT_INCLUDES) -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(LANGUAGE) $(CLIENT_INCLUDES) -fno-caret-diagnostics
	@touch $@

-include $(shell find $(BUILD)/lint -name '*.d' 2>/dev/null)
