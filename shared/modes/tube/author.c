#include "shared/modes/tube/author.h"

#include "shared/content/json.h"
#include "shared/content/library.h"
#include "shared/core/assets.h"
#include "shared/core/memory.h"
#include "shared/modes/tube/kit.h"
#include "shared/modes/tube/tube.h"

#include <string.h>

#define BUILT_IN_PATH "slides/lagoon.json"
#define SEED_PREFIX "seed-"
/* Days have the seeds from here up, so that no numbered course is also some day's. */
enum { FIRST_DAILY_SEED = 1000000000, LISTED_SEEDS = 9 };

static bool claims(const char *text) {
    return json_has_either_key(text, "segments", "hardest_at_m");
}

static bool read_plan(cJSON *root, const char *file, KitPlan *plan, Error *error) {
    if (!json_take_version(root, KIT_VERSION, file, error) ||
        !json_bind(root, &tube_kit_schema, plan, BIND_WHOLE, file, error)) {
        return false;
    }
    int faulty;
    Error cause;
    Kit *kit = tube_kit_build(plan, &faulty, &cause);
    if (kit) {
        tube_kit_destroy(kit);
        return true;
    }
    const cJSON *segments = cJSON_GetObjectItemCaseSensitive(root, "segments");
    const cJSON *node = faulty >= 0 ? cJSON_GetArrayItem(segments, faulty) : segments;
    return json_fail(error, file, node, "%s", cause.text);
}

/* `seed` replaces the file's, unless it is negative. */
static bool pack_seeded(const char *text, const char *file, int32_t seed, Buffer *packed,
                        Error *error) {
    cJSON *root = json_parse(text, file, error);
    KitPlan *plan = NEW(KitPlan);
    bool read = root && read_plan(root, file, plan, error);
    if (read) {
        plan->seed = seed < 0 ? plan->seed : seed;
        /* Names are for the author's error messages. Changing one should not open a new board. */
        for (int i = 0; i < plan->segment_count; i++) {
            plan->segments[i].name[0] = '\0';
        }
        Wire wire = wire_appender(packed);
        tube_kit_plan_wire(&wire, plan);
    }
    free(plan);
    cJSON_Delete(root);
    return read;
}

static bool pack(const char *text, const char *file, Buffer *packed, Error *error) {
    return pack_seeded(text, file, -1, packed, error);
}

/* -1 for any other name. Each seed has one spelling. */
static int32_t seed_named(const char *name) {
    int day;
    if (course_day(name, &day)) {
        return FIRST_DAILY_SEED + day;
    }
    int64_t seed;
    char spelling[NAME_SIZE];
    if (!text_starts_with(name, SEED_PREFIX) || !text_to_int(name + strlen(SEED_PREFIX), &seed) ||
        seed < 1 || seed >= FIRST_DAILY_SEED) {
        return -1;
    }
    text_format(spelling, sizeof spelling, SEED_PREFIX "%d", (int)seed);
    return text_equal(name, spelling) ? (int32_t)seed : -1;
}

static bool generate(const char *name, Buffer *packed) {
    int32_t seed = seed_named(name);
    const Asset *library = assets_find(&shared_assets, BUILT_IN_PATH);
    Error error;
    return seed >= 0 &&
           pack_seeded((const char *)library->bytes.data, BUILT_IN_PATH, seed, packed, &error);
}

static void listed_name(int index, char name[NAME_SIZE]) {
    if (index == 0) {
        text_copy(name, NAME_SIZE, "daily");
    } else {
        text_format(name, NAME_SIZE, SEED_PREFIX "%d", index);
    }
}

const Author tube_author = {
    .mode = &tube_mode,
    .folder = "slides",
    .ending = ".json",
    .claims = claims,
    .pack = pack,
    .generate = generate,
    .has_daily = true,
    .listed_count = 1 + LISTED_SEEDS,
    .listed_name = listed_name,
};
