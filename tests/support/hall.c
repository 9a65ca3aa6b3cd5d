#include "tests/support/hall.h"

#include "shared/core/text.h"

const char *const hall_stations[HALL_STATIONS] = {"a", "b", "c", "d"};
const Vec3 hall_marks[2] = {{-1.0f, 0.0f, 1.5f}, {1.0f, 0.0f, -1.5f}};

static const char venue[] =
    "{\"version\": 1, \"arenas\": [{\"name\": \"hall\", \"mode\": \"raft\", \"course\": \"range\","
    " \"width_m\": 4, \"length_m\": 5,"
    " \"marks\": [{\"x_m\": -1, \"z_m\": 1.5}, {\"x_m\": 1, \"z_m\": -1.5}], \"stations\":"
    " [{\"name\": \"a\"}, {\"name\": \"b\"}, {\"name\": \"c\"}, {\"name\": \"d\"}]}]}";

static const char range[] =
    "{\"version\": 1, \"title\": \"Range\", \"seed\": 7, \"ending_s\": 5, \"legs\": ["
    " {\"title\": \"The Landing\", \"kind\": \"briefing\", \"scenery\": \"landing\","
    "  \"duration_s\": 300, \"speed_mps\": 0, \"width_m\": 34, \"waves\": ["
    "  {\"at_s\": 0, \"for_s\": 290, \"species\": \"gourd\", \"count\": 60, \"spread_deg\": 0}]},"
    " {\"title\": \"Lake\", \"kind\": \"boss\", \"scenery\": \"lake\", \"duration_s\": 60,"
    "  \"speed_mps\": 0, \"width_m\": 60}]}";

RealServer hall_start(void) {
    Path content = test_folder();
    Path folder = test_folder();
    char setting[PATH_SIZE + sizeof "venue="];
    test_write(&content, "scripts/range.json", range);
    text_format(setting, sizeof setting, "venue=%s", test_write(&folder, "venue.json", venue).text);
    return real_server_start(ARGS("--content", content.text, "--set", setting));
}

const cJSON *hall_arena(RealServer *server) {
    return cJSON_GetArrayItem(json_member(real_server_ask(server, ARGS("venue")), "arenas"), 0);
}

const cJSON *hall_station(RealServer *server, int station) {
    return cJSON_GetArrayItem(json_member(hall_arena(server), "stations"), station);
}

bool hall_station_has(RealServer *server, int station, const char *part) {
    char *text = cJSON_PrintUnformatted(hall_station(server, station));
    bool has = strstr(text, part) != NULL;
    cJSON_free(text);
    return has;
}

Vec3 hall_body_part(RealServer *server, int station, const char *part) {
    const cJSON *body = cJSON_GetObjectItem(hall_station(server, station), "body");
    if (!body) {
        return (Vec3){1000.0f, 0.0f, 0.0f};
    }
    const cJSON *x = json_member(body, part)->child;
    return (Vec3){(float)x->valuedouble, (float)x->next->valuedouble,
                  (float)x->next->next->valuedouble};
}

bool hall_session_starts(const RealServer *server, int guests) {
    const char *line[] = {"slipwake-ctl", "--data", server->data.text, "session", "hall",
                          "Ash",          "Birch",  "Cedar",           "Elm",     NULL};
    line[COUNT_OF(line) - 1 - (HALL_STATIONS - guests)] = NULL;
    Program *ctl = program_start(line, NULL);
    bool started = program_wait(ctl) == EXIT_DONE;
    program_free(ctl);
    return started;
}
