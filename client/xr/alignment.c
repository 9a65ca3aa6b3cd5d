#include "client/xr/alignment.h"

#include "proto/host/files.h"
#include "shared/content/json.h"

#include <errno.h>
#include <unistd.h>

enum { FILE_VERSION = 1, MM_PER_M = 1000, CM_PER_M = 100, COORDINATE_M_MAX = 1000 };

static Vec3 mark_point(FloorMark mark) {
    return (Vec3){mark.x_m, 0.0f, mark.z_m};
}

static double in_cm(float metres) {
    return (double)fabsf(metres) * CM_PER_M;
}

bool alignment_solve(const Touches *touches, Alignment *alignment, Error *error) {
    Vec3 marks[] = {mark_point(touches->marks[0]), mark_point(touches->marks[1])};
    Vec3 wanted = vec3_sub(marks[1], marks[0]);
    Vec3 measured = vec3_sub(touches->touches[1], touches->touches[0]);
    Vec3 middle = vec3_lerp(touches->touches[0], touches->touches[1], 0.5f);
    float span_m = hypotf(measured.x, measured.z);
    float span_error_m = fabsf(span_m - vec3_length(wanted));
    float error_m = max_float(span_error_m, fabsf(measured.y));

    Quat turn = quat_about(VEC3_UP, atan2f(wanted.x, wanted.z) - atan2f(measured.x, measured.z));
    Vec3 origin = vec3_sub(vec3_lerp(marks[0], marks[1], 0.5f), quat_rotate(turn, middle));
    bool floor_is_off = fabsf(middle.y) > ALIGNMENT_FLOOR_ERROR_M_MAX;
    error_m = floor_is_off ? max_float(error_m, fabsf(middle.y)) : error_m;
    *alignment = (Alignment){{origin, turn}, round_within(error_m * MM_PER_M, 0, ALIGNMENT_MM_MAX)};

    if (span_error_m > ALIGNMENT_SPAN_ERROR_M_MAX) {
        return error_set(error,
                         "the touches were %.2f m apart and the marks are %.2f m: %.1f cm off",
                         (double)span_m, (double)vec3_length(wanted), in_cm(span_error_m));
    }
    if (fabsf(measured.y) > ALIGNMENT_SLOPE_M_MAX) {
        return error_set(error, "mark 2 was touched %.1f cm %s than mark 1", in_cm(measured.y),
                         measured.y > 0.0f ? "higher" : "lower");
    }
    return !floor_is_off || error_set(error, "the touches were %.1f cm %s the headset's floor",
                                      in_cm(middle.y), middle.y > 0.0f ? "above" : "below");
}

/* --- The file --- */

typedef struct {
    float mark_x_m, mark_z_m;
    float x_m, y_m, z_m;
} StoredTouch;

typedef struct {
    StoredTouch touches[ARENA_MARKS];
    int32_t touch_count;
} Stored;

#define COORDINATE(member) SCHEMA_FLOAT(StoredTouch, member, -COORDINATE_M_MAX, COORDINATE_M_MAX)
static const SchemaRow touch_rows[] = {
    COORDINATE(mark_x_m), COORDINATE(mark_z_m), COORDINATE(x_m), COORDINATE(y_m), COORDINATE(z_m),
};
static const Schema touch_schema = SCHEMA_OF(touch_rows);
static const SchemaRow stored_rows[] = {
    SCHEMA_LIST(Stored, touches, touch_count, ARENA_MARKS, &touch_schema),
};
static const Schema stored_schema = SCHEMA_OF(stored_rows);

static bool path_of(char path[PATH_SIZE], const Profile *profile, const char *station,
                    Error *error) {
    Buffer name = {0};
    buffer_printf(&name, "alignment-");
    for (const char *at = station; *at; at++) {
        buffer_printf(&name, *at == '/' || *at == '%' ? "%%%02X" : "%c", *at);
    }
    buffer_printf(&name, ".json");
    bool fits = files_join(path, profile->folder, buffer_text(&name), error);
    buffer_free(&name);
    return fits;
}

/* A damaged file may be replaced, but not one that a later release wrote. */
static bool check_replaceable(const char *path, Error *error) {
    cJSON *root = json_read(path, &(Error){0});
    bool replaceable = !cJSON_IsNumber(cJSON_GetObjectItemCaseSensitive(root, "version")) ||
                       json_take_version(root, FILE_VERSION, path, error);
    cJSON_Delete(root);
    return replaceable;
}

bool alignment_save(const Profile *profile, const char *station, const Touches *touches,
                    Error *error) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", FILE_VERSION);
    cJSON *list = cJSON_AddArrayToObject(root, "touches");
    for (int i = 0; i < ARENA_MARKS; i++) {
        cJSON *touch = cJSON_CreateObject();
        cJSON_AddNumberToObject(touch, "mark_x_m", touches->marks[i].x_m);
        cJSON_AddNumberToObject(touch, "mark_z_m", touches->marks[i].z_m);
        cJSON_AddNumberToObject(touch, "x_m", touches->touches[i].x);
        cJSON_AddNumberToObject(touch, "y_m", touches->touches[i].y);
        cJSON_AddNumberToObject(touch, "z_m", touches->touches[i].z);
        cJSON_AddItemToArray(list, touch);
    }
    char path[PATH_SIZE];
    char *text = cJSON_Print(root);
    bool saved = path_of(path, profile, station, error) && check_replaceable(path, error) &&
                 files_write(path, bytes_of_text(text), FILE_ORDINARY, error);
    cJSON_free(text);
    cJSON_Delete(root);
    return saved;
}

bool alignment_load(const Profile *profile, const char *station, bool *found, Touches *touches,
                    Error *error) {
    char path[PATH_SIZE];
    *found = false;
    if (!path_of(path, profile, station, error)) {
        return false;
    }
    if (!source_exists(path)) {
        return true;
    }
    Stored stored = {0};
    cJSON *root = json_read(path, error);
    *found = root && json_take_version(root, FILE_VERSION, path, error) &&
             json_bind(root, &stored_schema, &stored, BIND_WHOLE, path, error);
    cJSON_Delete(root);
    for (int i = 0; *found && i < ARENA_MARKS; i++) {
        const StoredTouch *touch = &stored.touches[i];
        touches->marks[i] = (FloorMark){touch->mark_x_m, touch->mark_z_m};
        touches->touches[i] = (Vec3){touch->x_m, touch->y_m, touch->z_m};
    }
    return *found;
}

bool alignment_forget(const Profile *profile, const char *station, Error *error) {
    char path[PATH_SIZE];
    return path_of(path, profile, station, error) && check_replaceable(path, error) &&
           (unlink(path) == 0 || errno == ENOENT ||
            error_set(error, "%s: %s", path, strerror(errno)));
}
