# The tests that start threads, under ThreadSanitizer. docs/testing.md describes both forms.

.PHONY: tsan tsan-short

TSAN_BUILD := $(BUILD)/tsan
TSAN_SHORT := threads/test_rush unit/test_host unit/test_log
TSAN_FULL  := $(addprefix system/test_,agones outage venue client_race commands http reloading) \
              unit/test_boards $(TSAN_SHORT)

# $(call under_tsan,PROGRAMS,TESTS)
define under_tsan
	@deploy/install-packages.sh server client test
	@+$(MAKE) --no-print-directory -j$(JOBS) BUILD=$(TSAN_BUILD) SANITIZE=thread CFLAGS='-O1 -g1' \
	    $(1) $(2:%=$(TSAN_BUILD)/tests/%)
	@tests/threads/run.sh $(TSAN_BUILD) $(2:%=$(TSAN_BUILD)/tests/%)
endef

tsan:
	$(call under_tsan,all,$(TSAN_FULL))

tsan-short:
	$(call under_tsan,server,$(TSAN_SHORT))
