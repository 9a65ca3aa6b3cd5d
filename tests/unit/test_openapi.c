/* The OpenAPI description lists exactly the routes, and their answers are exactly as it says. */
#include "server/scores/api.h"
#include "server/scores/store.h"
#include "tests/support/scorer.h"

enum { HUB = 100, ANN = 1, BO };

static cJSON *description(void) {
    cJSON *json =
        cJSON_Parse((const char *)assets_find(&server_assets, "openapi.json")->bytes.data);
    assert_non_null(json);
    return json;
}

TEST(the_description_has_every_route_and_no_other) {
    cJSON *root = description();
    const cJSON *paths = json_member(root, "paths");
    assert_int_equal(cJSON_GetArraySize(paths), api_route_count());
    for (int i = 0; i < api_route_count(); i++) {
        const Route *route = api_route_at(i);
        const cJSON *methods = json_member(paths, route->pattern);
        assert_int_equal(item_in(methods, "get") != NULL, route->get != NULL);
        assert_int_equal(item_in(methods, "post") != NULL, route->post != 0);
        assert_int_equal(cJSON_GetArraySize(methods), (route->get != NULL) + (route->post != 0));
    }
    cJSON_Delete(root);
}

static const cJSON *resolved(const cJSON *root, const cJSON *node) {
    const char *reference = text_in(node, "$ref");
    if (!reference[0]) {
        return node;
    }
    const char *group = strstr(reference, "/schemas/") ? "schemas" : "responses";
    return json_member(json_member(json_member(root, "components"), group),
                       strrchr(reference, '/') + 1);
}

static bool is_of_type(const cJSON *value, const cJSON *type) {
    if (cJSON_IsArray(type)) {
        return is_of_type(value, type->child) || is_of_type(value, type->child->next);
    }
    const char *actual = cJSON_IsNull(value)     ? "null"
                         : cJSON_IsBool(value)   ? "boolean"
                         : cJSON_IsString(value) ? "string"
                         : cJSON_IsArray(value)  ? "array"
                         : cJSON_IsObject(value) ? "object"
                                                 : "number";
    return text_equal(type->valuestring, actual) ||
           (text_equal(type->valuestring, "integer") && cJSON_IsNumber(value) &&
            value->valuedouble == value->valueint);
}

static void check_value(const cJSON *root, const cJSON *schema, const cJSON *value);

/* Returns how many of the object's members the schema describes. */
static int check_members(const cJSON *root, const cJSON *schema, const cJSON *object) {
    schema = resolved(root, schema);
    int described = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, item_in(schema, "allOf")) {
        described += check_members(root, item, object);
    }
    cJSON_ArrayForEach(item, item_in(schema, "required")) {
        assert_that(cJSON_HasObjectItem(object, item->valuestring), "%s is missing",
                    item->valuestring);
    }
    cJSON_ArrayForEach(item, object) {
        const cJSON *inner = item_in(item_in(schema, "properties"), item->string);
        inner = inner ? inner : item_in(schema, "additionalProperties");
        if (inner) {
            check_value(root, inner, item);
            described++;
        }
    }
    return described;
}

static void check_value(const cJSON *root, const cJSON *schema, const cJSON *value) {
    schema = resolved(root, schema);
    if (item_in(schema, "oneOf")) { /* always something, or else null */
        check_value(root, cJSON_GetArrayItem(item_in(schema, "oneOf"), cJSON_IsNull(value)), value);
        return;
    }
    assert_that(item_in(schema, "allOf") ? cJSON_IsObject(value)
                                         : is_of_type(value, item_in(schema, "type")),
                "%s has the wrong type", value->string ? value->string : "an element");
    if (cJSON_IsObject(value)) {
        assert_that(check_members(root, schema, value) == cJSON_GetArraySize(value),
                    "not all of this is described: %s", cJSON_PrintUnformatted(value));
        return;
    }
    const cJSON *element = NULL;
    cJSON_ArrayForEach(element, value) {
        check_value(root, json_member(schema, "items"), element);
    }
}

static void check_reply(const cJSON *root, const char *path, const char *method,
                        const Reply *reply) {
    char status[ID_SIZE];
    text_format(status, sizeof status, "%d", reply->status);
    const cJSON *responses = json_member(
        json_member(json_member(json_member(root, "paths"), path), method), "responses");
    const cJSON *response = json_member(responses, reply->status < 300 ? status : "default");
    const cJSON *content = json_member(resolved(root, response), "content");
    const cJSON *media = json_member(content, reply->json ? "application/json" : reply->type);
    if (reply->json) {
        check_value(root, json_member(media, "schema"), reply->json);
    }
}

TEST(every_answer_has_the_shape_that_is_described) {
    cJSON *root = description();
    Scorer *scorer = scorer_start(HUB);
    const Receipt *receipt =
        scorer_host(scorer, &(GamePlan){.players = {{ANN, "Ann"}, {ANN, "Kid", true}}});
    Identity ann = numbered_identity(ANN);
    HexText player = key_text(&ann.key);
    for (int i = 0; i < api_route_count(); i++) {
        const Route *route = api_route_at(i);
        const char *pattern = route->pattern;
        const char *mark = strstr(pattern, "{id}");
        const char *id = strstr(pattern, "boards") ? receipt->board
                         : strstr(pattern, "runs") ? receipt->run
                                                   : player.text;
        const char *const queries[] = {"", "&limit=1&window=week&around=me", "&format=csv",
                                       "&limit=0"};
        for (int q = 0; route->get && q < COUNT_OF(queries); q++) {
            scorer_get(scorer, "%.*s%s%s?mode=hover&course=" SMALL_COURSE "%s",
                       (int)strcspn(pattern, "{"), pattern, mark ? id : "", mark ? mark + 4 : "",
                       queries[q]);
            assert_int_equal(scorer->reply.status, q == 3 ? STATUS_BAD_REQUEST : STATUS_OK);
            if (scorer->reply.type && text_starts_with(scorer->reply.type, "text/csv")) {
                scorer->reply.type = "text/csv";
            }
            check_reply(root, pattern, "get", &scorer->reply);
        }
    }
    Buffer file = scorer_play(scorer->library, &(GamePlan){.players = {{BO, "Bo", .quirk = 1}}});
    const SeatMask seats[] = {3, 1, 2}; /* new and refused, known, refused */
    for (int i = 0; i < COUNT_OF(seats); i++) {
        scorer_submit(scorer, BO, &file, seats[i]);
        check_reply(root, HUB_RUNS_PATH, "post", &scorer->reply);
    }
    Signed erasure = {SIGNED_ERASURE, .payload = bytes_of_text(receipt[1].run)};
    scorer_post(scorer, SIGNED_ERASURE, signed_seal(&erasure, &ann));
    assert_int_equal(scorer->reply.status, STATUS_OK);
    check_reply(root, HUB_ERASURES_PATH, "post", &scorer->reply);
    buffer_free(&file);
    scorer_free(scorer);
    cJSON_Delete(root);
}
