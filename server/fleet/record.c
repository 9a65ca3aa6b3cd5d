#include "server/fleet/record.h"

#include "shared/core/text.h"

#include <cjson/cJSON.h>

const char *const fleet_state_names[FLEET_STATE_COUNT] = {"starting", "ready", "allocated",
                                                          "ended"};
const char *const counter_names[COUNTER_COUNT] = {"rooms", "players"};

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Protobuf's JSON quotes 64-bit numbers, and may leave out a zero. */
static int64_t number_in(const cJSON *object, const char *key) {
    const cJSON *value = member(object, key);
    int64_t number = 0;
    if (cJSON_IsNumber(value)) {
        return value->valueint;
    }
    return cJSON_IsString(value) && text_to_int(value->valuestring, &number) ? number : 0;
}

static FleetState state_named(const char *name) {
    static const struct {
        const char *name;
        FleetState state;
    } states[] = {
        {"RequestReady", FLEET_READY},  {"Ready", FLEET_READY},    {"Reserved", FLEET_READY},
        {"Allocated", FLEET_ALLOCATED}, {"Shutdown", FLEET_ENDED}, {"Unhealthy", FLEET_ENDED},
        {"Error", FLEET_ENDED},
    };
    for (int i = 0; i < COUNT_OF(states); i++) {
        if (text_equal(states[i].name, name)) {
            return states[i].state;
        }
    }
    return FLEET_STARTING;
}

static void read_record(const cJSON *json, const char *state, Record *record) {
    const cJSON *meta = member(json, "object_meta");
    const char *stamp =
        cJSON_GetStringValue(member(member(meta, "annotations"), "agones.dev/last-allocated"));
    bool deleted = number_in(meta, "deletion_timestamp") != 0;
    *record = (Record){.state = deleted ? FLEET_ENDED : state_named(state)};
    text_copy(record->allocation_stamp, sizeof record->allocation_stamp, stamp ? stamp : "");
    for (int i = 0; i < COUNTER_COUNT; i++) {
        const cJSON *counter = member(member(member(json, "status"), "counters"), counter_names[i]);
        record->has_counter[i] = cJSON_IsObject(counter);
        record->counters[i] =
            (Counter){number_in(counter, "count"), number_in(counter, "capacity")};
    }
}

bool record_parse(const char *json, Record *record) {
    cJSON *parsed = cJSON_Parse(json);
    const char *state = cJSON_GetStringValue(member(member(parsed, "status"), "state"));
    bool is_record = state != NULL;
    if (is_record) {
        read_record(parsed, state, record);
    }
    cJSON_Delete(parsed);
    return is_record;
}
