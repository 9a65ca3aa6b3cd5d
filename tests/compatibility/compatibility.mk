# What earlier releases stored and promised. docs/compatibility.md describes the fixtures.

.PHONY: release-fixtures

$(BUILD)/lib/compatibility.a: $(call objects,tests/compatibility/support)

$(BUILD)/tests/compatibility/%: $(BUILD)/obj/tests/compatibility/%.o \
    $(call archives,compatibility support client server link proto shared)
	$(call link,$(TEST_PACKAGES) $(CLIENT_PACKAGES))

release-fixtures: all $(BUILD)/tests/compatibility/record
	@tests/run.sh $(BUILD) $(BUILD)/tests/compatibility/record
