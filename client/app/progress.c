#include "client/app/progress.h"

#include "proto/host/files.h"
#include "shared/content/json.h"

enum { PROGRESS_VERSION = 1 };

static const SchemaRow round_rows[] = {
    SCHEMA_TEXT(RoundResult, mode),
    SCHEMA_TEXT(RoundResult, course),
    SCHEMA_INT(RoundResult, place, 1, SEATS_MAX),
    SCHEMA_INT(RoundResult, time_ms, 0, INT32_MAX),
};
static const Schema round_schema = SCHEMA_OF(round_rows);
static const SchemaRow progress_rows[] = {
    SCHEMA_LIST(Progress, rounds, round_count, 0, &round_schema),
};
static const Schema progress_schema = SCHEMA_OF(progress_rows);

bool progress_read(Progress *progress, const char *profile_folder, Error *error) {
    char path[PATH_SIZE];
    progress->round_count = 0;
    if (!files_join(path, profile_folder, PROGRESS_FILE, error)) {
        return false;
    }
    if (!source_exists(path)) {
        return true;
    }
    cJSON *root = json_read(path, error);
    bool read = root && json_take_version(root, PROGRESS_VERSION, path, error) &&
                json_bind(root, &progress_schema, progress, BIND_WHOLE, path, error);
    cJSON_Delete(root);
    progress->round_count = read ? progress->round_count : 0;
    return read;
}

static bool write_progress(const Progress *progress, const char *profile_folder, Error *error) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", PROGRESS_VERSION);
    cJSON *rounds = cJSON_AddArrayToObject(root, "rounds");
    for (int i = 0; i < progress->round_count; i++) {
        const RoundResult *result = &progress->rounds[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "mode", result->mode);
        cJSON_AddStringToObject(item, "course", result->course);
        cJSON_AddNumberToObject(item, "place", result->place);
        cJSON_AddNumberToObject(item, "time_ms", result->time_ms);
        cJSON_AddItemToArray(rounds, item);
    }
    char *text = cJSON_Print(root);
    char path[PATH_SIZE];
    bool written = files_join(path, profile_folder, PROGRESS_FILE, error) &&
                   files_write(path, bytes_of_text(text), FILE_ORDINARY, error);
    cJSON_free(text);
    cJSON_Delete(root);
    return written;
}

/* `round_count` if there is none. */
static int find_round(const Progress *progress, const char *mode, const char *course) {
    int i = 0;
    while (i < progress->round_count && !(text_equal(progress->rounds[i].mode, mode) &&
                                          text_equal(progress->rounds[i].course, course))) {
        i++;
    }
    return i;
}

bool progress_record(const char *profile_folder, const RoundResult *result, Error *error) {
    Progress progress;
    if (!progress_read(&progress, profile_folder, error)) {
        return false;
    }
    int index = find_round(&progress, result->mode, result->course);
    if (index == PROGRESS_ROUNDS_MAX) {
        return error_set(error, "%s/" PROGRESS_FILE ": has no room for more", profile_folder);
    }
    RoundResult *best = &progress.rounds[index];
    if (index == progress.round_count) {
        *best = *result;
        progress.round_count++;
    }
    best->place = min_int(best->place, result->place);
    best->time_ms = min_int(best->time_ms, result->time_ms);
    return write_progress(&progress, profile_folder, error);
}

RoomPlan series_plan(const Mode *mode, const Series *series, int round) {
    RoomPlan plan = {.laps = series->laps, .bots = mode->seats_max - 1, .players = 1};
    text_copy(plan.mode, sizeof plan.mode, mode->name);
    text_format(plan.course, sizeof plan.course, "%s%d", series->course_prefix, round + 1);
    return plan;
}

int points_for_place(int place) {
    static const int points[SEATS_MAX] = {POINTS_FOR_A_WIN, 8, 6, 5, 4, 3, 2, 1};
    return place >= 1 && place <= SEATS_MAX ? points[place - 1] : 0;
}

int points_for_trophy(Medal trophy) {
    static const int points[MEDAL_COUNT + 1] = {90, 70, 50, 0};
    return points[trophy];
}

SeriesStanding series_standing(const Progress *progress, const Mode *mode, const Series *series) {
    SeriesStanding standing = {.trophy = MEDAL_GOLD};
    for (int round = 0; round < SERIES_ROUNDS && standing.cleared == round; round++) {
        int index = find_round(progress, mode->name, series_plan(mode, series, round).course);
        if (index < progress->round_count) {
            standing.rounds[round] = progress->rounds[index];
            standing.points += points_for_place(standing.rounds[round].place);
            standing.cleared += standing.rounds[round].place <= series->qualifying_place;
        }
    }
    while (standing.points < points_for_trophy(standing.trophy)) {
        standing.trophy++;
    }
    return standing;
}
