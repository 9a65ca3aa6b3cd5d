#include "server/scores/api.h"

#include "server/scores/store.h"

#include <inttypes.h>

static Reply api_hub(const Call *call) {
    const Terms *terms = call->asker.terms;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", terms->name);
    cJSON_AddStringToObject(json, "key", key_text(&terms->identity.key).text);
    cJSON_AddStringToObject(json, "version", SLIPWAKE_VERSION);
    cJSON_AddStringToObject(json, "time_zone", terms->settings.time_zone);
    api_add_date(call, json, "now", call->asker.now_ms);
    cJSON_AddBoolToObject(json, "accept_uploads", terms->settings.accept_uploads);
    cJSON_AddNumberToObject(json, "max_replay_s", terms->settings.max_replay_s);
    cJSON_AddNumberToObject(json, "max_key_runs_per_min", terms->settings.max_key_runs_per_min);
    cJSON *modes = cJSON_AddArrayToObject(json, "modes");
    for (int i = 0; i < mode_count(); i++) {
        cJSON *mode = cJSON_CreateObject();
        cJSON_AddStringToObject(mode, "mode", mode_at(i)->name);
        cJSON_AddStringToObject(mode, "title", mode_at(i)->title);
        cJSON_AddNumberToObject(mode, "physics", mode_at(i)->physics_version);
        cJSON_AddItemToArray(modes, mode);
    }
    return reply_json(STATUS_OK, json);
}

static Reply api_description(const Call *call) {
    (void)call;
    Reply reply = {.status = STATUS_OK, .type = "application/json"};
    buffer_assign(&reply.body, assets_find(&server_assets, "openapi.json")->bytes);
    return reply;
}

static const Route routes[] = {
    {"/api/v1/boards", api_boards, 0},
    {"/api/v1/boards/{id}", api_board, 0},
    {"/api/v1/players/{id}", api_player, 0},
    {"/api/v1/players/{id}/best", api_player_best, 0},
    {HUB_RUNS_PATH, api_runs, SIGNED_RUN},
    {"/api/v1/runs/{id}", api_run, 0},
    {"/api/v1/runs/{id}/replay", api_replay, 0},
    {HUB_ERASURES_PATH, NULL, SIGNED_ERASURE},
    {"/api/v1/hub", api_hub, 0},
    {"/api/v1/openapi.json", api_description, 0},
};

int api_route_count(void) {
    return COUNT_OF(routes);
}

const Route *api_route_at(int index) {
    return &routes[index];
}

const Route *api_route_for(const Target *target) {
    for (int i = 0; i < COUNT_OF(routes); i++) {
        char id[ID_SIZE];
        if (target_matches(target, routes[i].pattern, id)) {
            return &routes[i];
        }
    }
    return NULL;
}

static bool read_paging(Call *call, Error *error) {
    const char *limit = target_parameter(&call->target, "limit");
    int64_t count = API_LIMIT_DEFAULT;
    if (limit[0] && (!text_to_int(limit, &count) || count < 1 || count > API_LIMIT_MAX)) {
        return error_set(error, "limit must be 1 to %d, got \"%s\"", API_LIMIT_MAX, limit);
    }
    call->limit = (int)count;

    char after[TARGET_SIZE];
    text_copy(after, sizeof after, target_parameter(&call->target, "after"));
    call->paged = after[0];
    char *second = strchr(after, '_');
    if (second) {
        *second++ = '\0';
    }
    return !call->paged ||
           (second && text_to_int(after, &call->after[0]) &&
            text_to_int(second, &call->after[1])) ||
           error_set(error, "after must be as \"next\" gave it");
}

Reply api_get(const Asker *asker, const char *target) {
    Call call = {.asker = *asker, .db = asker->db};
    Error error;
    if (!target_parse(target, &call.target, &error) || !read_paging(&call, &error)) {
        return reply_error(STATUS_BAD_REQUEST, "bad_request", "%s", error.text);
    }
    const Route *route = api_route_for(&call.target);
    if (!route || !route->get) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is nothing at %s",
                           call.target.path);
    }
    target_matches(&call.target, route->pattern, call.id);
    call.calendar = calendar_at(&asker->terms->zone, asker->now_ms);
    db_begin(call.db);
    Reply reply = route->get(&call);
    if (!db_commit(call.db, &error)) {
        reply_free(&reply);
        /* The cause names a file, which is the operator's business alone. */
        return reply_error(STATUS_UNAVAILABLE, "storage", "%s",
                           asker->is_operator ? error.text : "the boards cannot be read just now");
    }
    return reply;
}

void api_add_next(const Call *call, cJSON *json, const int64_t last[2]) {
    if (!last) {
        cJSON_AddNullToObject(json, "next");
        return;
    }
    char after[ID_SIZE];
    text_format(after, sizeof after, "%" PRId64 "_%" PRId64, last[0], last[1]);
    Buffer next = {0};
    target_write(&call->target, "after", after, &next);
    cJSON_AddStringToObject(json, "next", buffer_text(&next));
    buffer_free(&next);
}

void api_add_date(const Call *call, cJSON *json, const char *key, int64_t unix_ms) {
    char date[DATE_TEXT_SIZE];
    zone_format(&call->asker.terms->zone, unix_ms, date);
    cJSON_AddStringToObject(json, key, date);
}
