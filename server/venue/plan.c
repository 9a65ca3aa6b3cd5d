#include "server/venue/plan.h"

#include "shared/content/json.h"
#include "shared/core/memory.h"

/* Marks any closer give too rough a heading. */
static const float MARKS_APART_M_LEAST = 1.0f;

static const SchemaRow mark_rows[] = {
    SCHEMA_FLOAT(FloorMark, x_m, -ARENA_SIDE_M_MAX, ARENA_SIDE_M_MAX),
    SCHEMA_FLOAT(FloorMark, z_m, -ARENA_SIDE_M_MAX, ARENA_SIDE_M_MAX),
};
static const Schema mark_schema = SCHEMA_OF(mark_rows);
static const SchemaRow station_rows[] = {SCHEMA_TEXT(StationPlan, name)};
static const Schema station_schema = SCHEMA_OF(station_rows);
static const SchemaRow arena_rows[] = {
    SCHEMA_TEXT(ArenaPlan, name),
    SCHEMA_TEXT(ArenaPlan, mode),
    SCHEMA_TEXT(ArenaPlan, course, .optional = true),
    SCHEMA_FLOAT(ArenaPlan, width_m, 1.0f, ARENA_SIDE_M_MAX),
    SCHEMA_FLOAT(ArenaPlan, length_m, 1.0f, ARENA_SIDE_M_MAX),
    SCHEMA_LIST(ArenaPlan, marks, mark_count, ARENA_MARKS, &mark_schema),
    SCHEMA_LIST(ArenaPlan, stations, station_count, 1, &station_schema),
};
static const Schema arena_schema = SCHEMA_OF(arena_rows);
static const SchemaRow venue_rows[] = {
    SCHEMA_LIST(VenuePlan, arenas, arena_count, 1, &arena_schema)};
static const Schema venue_schema = SCHEMA_OF(venue_rows);

/* How many arenas and stations have this name. Commands take either, so it must be one. */
static int uses_of(const VenuePlan *plan, const char *name) {
    int uses = 0;
    for (const ArenaPlan *arena = plan->arenas; arena < plan->arenas + plan->arena_count; arena++) {
        uses += text_equal(arena->name, name);
        for (int i = 0; i < arena->station_count; i++) {
            uses += text_equal(arena->stations[i].name, name);
        }
    }
    return uses;
}

static bool check_name(const VenuePlan *plan, const char *name, const cJSON *node, const char *file,
                       Error *error) {
    if (!text_is_name(name) || strpbrk(name, " :=\"")) {
        return json_fail(error, file, node,
                         "a name is one word of at most %d characters, got \"%s\"",
                         NAME_CHARACTERS_MAX, name);
    }
    return uses_of(plan, name) == 1 ||
           json_fail(error, file, node, "\"%s\" names more than one arena or station", name);
}

static bool check_marks(const ArenaPlan *arena, const cJSON *node, const char *file, Error *error) {
    const FloorMark *marks = arena->marks;
    for (int i = 0; i < ARENA_MARKS; i++) {
        if (2.0f * fabsf(marks[i].x_m) > arena->width_m ||
            2.0f * fabsf(marks[i].z_m) > arena->length_m) {
            return json_fail(
                error, file, cJSON_GetArrayItem(node, i),
                "this mark is outside the arena; measure from the middle of its floor");
        }
    }
    return hypotf(marks[0].x_m - marks[1].x_m, marks[0].z_m - marks[1].z_m) >=
               MARKS_APART_M_LEAST ||
           json_fail(error, file, node, "the marks must be at least %g m apart",
                     (double)MARKS_APART_M_LEAST);
}

static bool check_arena(const VenuePlan *plan, const ArenaPlan *arena, const cJSON *node,
                        const char *file, Error *error) {
    const cJSON *stations = cJSON_GetObjectItemCaseSensitive(node, "stations");
    if (!mode_find(arena->mode, error)) {
        return json_fail(error, file, cJSON_GetObjectItemCaseSensitive(node, "mode"), "%s",
                         error->text);
    }
    for (int i = 0; i < arena->station_count; i++) {
        if (!check_name(plan, arena->stations[i].name, cJSON_GetArrayItem(stations, i), file,
                        error)) {
            return false;
        }
    }
    return check_name(plan, arena->name, node, file, error) &&
           check_marks(arena, cJSON_GetObjectItemCaseSensitive(node, "marks"), file, error);
}

bool venue_plan_read(const char *path, VenuePlan *plan, Error *error) {
    cJSON *root = json_read(path, error);
    memset(plan, 0, sizeof *plan);
    bool sound = root && json_take_version(root, VENUE_PLAN_VERSION, path, error) &&
                 json_bind(root, &venue_schema, plan, BIND_WHOLE, path, error);
    const cJSON *arenas = cJSON_GetObjectItemCaseSensitive(root, "arenas");
    for (int i = 0; sound && i < plan->arena_count; i++) {
        sound = check_arena(plan, &plan->arenas[i], cJSON_GetArrayItem(arenas, i), path, error);
    }
    cJSON_Delete(root);
    return sound;
}

/* A game played on foot must fit the floor, or it would lead people into the walls. */
static bool check_fit(const ArenaPlan *plan, const World *world, Error *error) {
    Survey *survey = NEW(Survey);
    world->mode->survey(world->data, survey);
    bool fits = survey->floor_width_m <= plan->width_m && survey->floor_length_m <= plan->length_m;
    if (!fits) {
        error_set(error, "it is %g by %g m, but %s's floor is %g by %g m; set that in tuning.json",
                  (double)plan->width_m, (double)plan->length_m, world->mode->name,
                  (double)survey->floor_width_m, (double)survey->floor_length_m);
    }
    free(survey);
    return fits;
}

bool arena_plan_check_course(const ArenaPlan *plan, Library *library, int64_t unix_ms,
                             Error *error) {
    const Mode *mode = mode_find(plan->mode, error);
    CourseName course =
        course_on_day(mode, plan->course[0] ? plan->course : mode->default_course, unix_ms);
    World *world = library_load(library, mode, course.text, error);
    bool sound = world && check_fit(plan, world, error);
    world_release(world);
    return sound;
}
