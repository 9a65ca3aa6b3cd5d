#include "client/input/tilt_settings.h"

#include "shared/core/text.h"

#include <string.h>

static const char *const uses[] = {[TILT_AUTO] = "auto", [TILT_ON] = "on", [TILT_OFF] = "off"};

static const SchemaRow feel_rows[] = {
    SCHEMA_FLOAT(TiltFeel, sensitivity, TILT_SENSITIVITY_MIN, TILT_SENSITIVITY_MAX),
    SCHEMA_FLOAT(TiltFeel, dead_zone_degrees, 0, TILT_DEAD_ZONE_DEGREES_MAX),
};
static const Schema feel_schema = SCHEMA_OF(feel_rows);

static const SchemaRow mount_rows[] = {
    SCHEMA_TEXT(Mount, pad),
    SCHEMA_FLOAT(Mount, right_x, -1, 1),
    SCHEMA_FLOAT(Mount, right_y, -1, 1),
    SCHEMA_FLOAT(Mount, right_z, -1, 1),
};
static const Schema mount_schema = SCHEMA_OF(mount_rows);

static const SchemaRow settings_rows[] = {
    SCHEMA_CHOICE(TiltSettings, use, uses),
    SCHEMA_GROUP(TiltSettings, feel, &feel_schema),
    SCHEMA_LIST(TiltSettings, mounts, mount_count, 0, &mount_schema),
};
const Schema tilt_settings_schema = SCHEMA_OF(settings_rows);

TiltSettings tilt_settings_default(void) {
    return (TiltSettings){.feel = {.sensitivity = 1.0f, .dead_zone_degrees = 2.0f}};
}

bool tilt_use_of(const char *word, int32_t *use) {
    for (int i = 0; i < COUNT_OF(uses); i++) {
        if (text_equal(word, uses[i])) {
            *use = i;
            return true;
        }
    }
    return false;
}

/* Or mount_count. */
static int index_of(const TiltSettings *settings, const char *pad) {
    int index = 0;
    while (index < settings->mount_count && !text_equal(settings->mounts[index].pad, pad)) {
        index++;
    }
    return index;
}

Vec3 tilt_settings_right(const TiltSettings *settings, const char *pad) {
    int index = index_of(settings, pad);
    if (index == settings->mount_count) {
        return VEC3_ZERO;
    }
    const Mount *mount = &settings->mounts[index];
    return (Vec3){mount->right_x, mount->right_y, mount->right_z};
}

void tilt_settings_mount(TiltSettings *settings, const char *pad, Vec3 right) {
    int index = index_of(settings, pad);
    if (index == MOUNTS_MAX) {
        index--;
        memmove(settings->mounts, settings->mounts + 1, (size_t)index * sizeof(Mount));
    }
    settings->mount_count += index == settings->mount_count;
    settings->mounts[index] = (Mount){.right_x = right.x, .right_y = right.y, .right_z = right.z};
    text_copy(settings->mounts[index].pad, PAD_ID_SIZE, pad);
}
