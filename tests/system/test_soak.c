/* A real server, hub and clients, left to run while players come, are killed and return, an
 * operator uses the console and HTTP, and each program's wall clock is stepped. */
#include "proto/host/calendar.h"
#include "proto/host/clock.h"
#include "shared/core/memory.h"
#include "tests/support/brief_games.h"
#include "tests/support/operator_rig.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    MODES = 4,
    VISITORS_MAX = 6,
    RUNS_MAX = 2048,
    FULL_LENGTH_S = 20 * 60,
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
    ROUND_US = US_PER_S,
    KILL_EVERY = 3, /* visits */
    /* So that kills fall anywhere from the countdown to the results. */
    KILL_WITHIN_ROUNDS = 17,
    /* The log's ring, of 700 KiB, becomes resident as it fills. */
    GROWTH_KIB_MAX = 1024,
};

typedef enum { AT_SERVER, AT_HUB, AT_CLIENTS, PLACE_COUNT } Place;

typedef struct {
    Path file;
    Path setting;
} Calendar;

typedef struct {
    int mode;
    Path home;
    Program *program; /* NULL between visits */
    int kill_round;   /* or 0 */
} Visitor;

typedef struct {
    RealServer server;
    RealServer hub;
    Path preload;
    Calendar calendars[PLACE_COUNT];
    Visitor visitors[VISITORS_MAX];
    int visitor_count;
    int rounds;
    int visits;
    int kills;
    int steps;
    int reconnects;
    int saved[MODES];
    char runs[RUNS_MAX][ID_SIZE];
    int run_count;
} Soak;

#define ON_CALENDAR(soak, place)                                                                   \
    (&(ProgramDef){.environment =                                                                  \
                       ARGS((soak)->preload.text, (soak)->calendars[place].setting.text,           \
                            "ASAN_OPTIONS=verify_asan_link_order=0")})

/* --- Wall clocks --- */

static void shift_calendar(const Calendar *calendar, int64_t shift_s) {
    int file = open(calendar->file.text, O_WRONLY | O_CREAT, 0600);
    assert_int_equal(write(file, &shift_s, sizeof shift_s), sizeof shift_s);
    close(file);
}

static void open_calendars(Soak *soak) {
    const char *build = getenv("SLIPWAKE_BUILD");
    text_format(soak->preload.text, PATH_SIZE, "LD_PRELOAD=%s/soak_shim.so",
                build ? build : "build");
    for (Calendar *calendar = soak->calendars; calendar < soak->calendars + PLACE_COUNT;
         calendar++) {
        Path folder = test_folder();
        calendar->file = path_in(&folder, "shift");
        text_format(calendar->setting.text, PATH_SIZE, "CALENDAR_SHIFT_FILE=%s",
                    calendar->file.text);
        shift_calendar(calendar, 0);
    }
}

static void expect_shift(RealServer *server, int64_t shift_s) {
    int64_t expected_ms = clock_now().unix_ms + shift_s * MS_PER_S;
    real_server_tell(server, ARGS("say", "the clock has changed"));
    const cJSON *entries = real_server_ask(server, ARGS("audit", "1"))->child;
    const char *time = json_text(cJSON_GetArrayItem(entries, 0), "time");
    assert_that(strcmp(time, calendar_moment(expected_ms - HOUR_S * MS_PER_S).text) > 0 &&
                    strcmp(time, calendar_moment(expected_ms + HOUR_S * MS_PER_S).text) < 0,
                "the server's clock says %s, not %s", time, calendar_moment(expected_ms).text);
}

static void step_a_calendar(Soak *soak) {
    static const int64_t shifts_s[] = {3 * HOUR_S, -5 * HOUR_S, 2 * DAY_S, -3 * DAY_S, 60 * DAY_S};
    Place place = soak->steps % PLACE_COUNT;
    int64_t shift_s = shifts_s[soak->steps++ % COUNT_OF(shifts_s)];
    shift_calendar(&soak->calendars[place], shift_s);
    if (place != AT_CLIENTS) {
        expect_shift(place == AT_HUB ? &soak->hub : &soak->server, shift_s);
    }
}

/* --- Players --- */

static void start_client(Soak *soak, Visitor *visitor) {
    RoomPlan plan = brief_plan(mode_at(visitor->mode));
    char limit[NAME_SIZE];
    text_format(limit, sizeof limit, "%d", plan.time_limit_s);
    ProgramDef *def = ON_CALENDAR(soak, AT_CLIENTS);
    def->home = &visitor->home;
    visitor->program = program_start(
        ARGS("slipwake", "--headless", "--autopilot", "--once", "--json", "--connect",
             soak->server.address, "--mode", plan.mode, "--course", plan.course, "--bots", "1",
             plan.time_limit_s ? "--time-limit" : "--laps", plan.time_limit_s ? limit : "1"),
        def);
}

static void begin_visit(Soak *soak, Visitor *visitor) {
    visitor->home = test_folder();
    int lasts_rounds = 1 + ++soak->visits % KILL_WITHIN_ROUNDS;
    visitor->kill_round = soak->visits % KILL_EVERY == 0 ? soak->rounds + lasts_rounds : 0;
    start_client(soak, visitor);
}

static void end_visit(Soak *soak, Visitor *visitor) {
    program_expect_status(visitor->program, EXIT_DONE);
    const cJSON *report = program_json(visitor->program);
    if (!json_is_true(report, "saved")) {
        program_fail(visitor->program, "its game was lost: %s", program_output(visitor->program));
    }
    assert_true(soak->run_count < RUNS_MAX);
    text_copy(soak->runs[soak->run_count++], ID_SIZE, json_text(report, "run"));
    soak->saved[visitor->mode]++;
    soak->reconnects += (int)json_number(report, "reconnects");
    program_free(visitor->program);
    visitor->program = NULL;
}

/* Returns how many are still playing. */
static int tend_visitors(Soak *soak, bool admitting) {
    int playing = 0;
    for (Visitor *visitor = soak->visitors; visitor < soak->visitors + soak->visitor_count;
         visitor++) {
        if (visitor->program && !program_is_running(visitor->program)) {
            end_visit(soak, visitor);
        } else if (visitor->program && visitor->kill_round == soak->rounds) {
            program_free(visitor->program);
            soak->kills++;
            start_client(soak, visitor);
        }
        if (!visitor->program && admitting) {
            begin_visit(soak, visitor);
        }
        playing += visitor->program != NULL;
    }
    return playing;
}

/* --- The operator --- */

static void expect_page(const RealServer *server, const char *path) {
    Buffer body = {0};
    assert_that(http_get_from(server, path, &body) == 200, "%s: %s", path, buffer_text(&body));
    buffer_free(&body);
}

static void expect_run(const RealServer *server, const char *format, const char *run) {
    Path path;
    text_format(path.text, sizeof path.text, format, run);
    expect_page(server, path.text);
}

static void look_around(Soak *soak, int turn) {
    static const char *const commands[] = {"status", "overview", "players", "runs",
                                           "boards", "reload",   "log"};
    static const char *const pages[] = {"/", "/metrics", "/api/v1/boards", "/api/v1/hub"};
    real_server_tell(&soak->server, ARGS(commands[turn % COUNT_OF(commands)]));
    real_server_tell(&soak->hub, ARGS(commands[turn % COUNT_OF(commands)]));
    expect_page(&soak->server, pages[turn % COUNT_OF(pages)]);
    expect_page(&soak->hub, pages[turn % COUNT_OF(pages)]);
    if (soak->run_count > 0) {
        expect_run(&soak->server, "/api/v1/runs/%s/replay", soak->runs[soak->run_count - 1]);
    }
}

/* Players keep coming for this long, and then the last ones finish. */
static void play_for(Soak *soak, int seconds) {
    int64_t closing_us = clock_now().us + (int64_t)seconds * US_PER_S;
    for (bool open = true; tend_visitors(soak, open) > 0; open = clock_now().us < closing_us) {
        look_around(soak, soak->rounds++);
        if (soak->rounds % test_length(2, 10) == 0) {
            step_a_calendar(soak);
        }
        clock_sleep_until(clock_now().us + ROUND_US);
    }
    real_server_wait_for(&soak->server, ARGS("outbox"), "queued: 0\nparked: 0");
}

/* --- What a process holds --- */

typedef struct {
    RealServer *server;
    int descriptors;
    int memory_kib; /* resident, and not a file's */
} Holdings;

static Holdings holdings_of(RealServer *server) {
    Holdings held = {server};
    char text[PATH_SIZE];
    text_format(text, sizeof text, "/proc/%d/fd", program_pid(server->program));
    DIR *folder = opendir(text);
    assert_non_null(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        held.descriptors += entry->d_name[0] != '.';
    }
    closedir(folder);
    text_format(text, sizeof text, "/proc/%d/status", program_pid(server->program));
    FILE *status = fopen(text, "r");
    assert_non_null(status);
    while (fgets(text, sizeof text, status)) {
        if (text_starts_with(text, "RssAnon:")) {
            held.memory_kib = (int)strtol(strchr(text, ':') + 1, NULL, 10);
        }
    }
    fclose(status);
    assert_true(held.descriptors > 0 && held.memory_kib > 0);
    return held;
}

static bool has_no_more_descriptors(void *context) {
    const Holdings *before = context;
    return holdings_of(before->server).descriptors <= before->descriptors;
}

static void expect_flat(Holdings *before, const char *name) {
    program_wait_until(before->server->program, has_no_more_descriptors, before,
                       "its descriptors to be as few as they were");
    Holdings after = holdings_of(before->server);
    test_figure("soak: the %s went from %d to %d descriptors, and from %d to %d KiB", name,
                before->descriptors, after.descriptors, before->memory_kib, after.memory_kib);
    /* It takes minutes for every thread's heap to reach its working size. */
    if (test_full_length()) {
        assert_between(after.memory_kib - before->memory_kib, INT32_MIN, GROWTH_KIB_MAX);
    }
}

static void start_servers(Soak *soak) {

    Path content = brief_content();
    soak->hub.data = test_folder();
    soak->server.data = test_folder();
    real_server_start_again(&soak->hub, ARGS("--content", content.text), ON_CALENDAR(soak, AT_HUB));
    real_server_start_again(&soak->server, ARGS("--content", content.text, "--hub", soak->hub.url),
                            ON_CALENDAR(soak, AT_SERVER));
    real_server_tell(&soak->hub, ARGS("set", "trusted_keys", soak->server.key.text));
}

TEST(real_programs_stay_flat_and_lose_no_game_while_their_clocks_step) {
    Soak *soak = NEW(Soak);
    assert_int_equal(mode_count(), MODES);
    open_calendars(soak);
    start_servers(soak);
    for (int i = 0; i < VISITORS_MAX; i++) {
        soak->visitors[i].mode = (i + 1) % MODES;
    }
    /* Files and connections that are opened on first use are open by the first count. */
    soak->visitor_count = test_length(1, VISITORS_MAX);
    play_for(soak, test_length(0, FULL_LENGTH_S / 4));
    for (int turn = 0; turn < 7; turn++) {
        look_around(soak, turn);
    }
    Holdings server = holdings_of(&soak->server);
    Holdings hub = holdings_of(&soak->hub);
    soak->visitor_count = test_length(MODES, VISITORS_MAX);
    play_for(soak, test_length(0, FULL_LENGTH_S * 3 / 4));

    for (int i = 0; i < soak->run_count; i++) {
        expect_run(&soak->server, "/api/v1/runs/%s", soak->runs[i]);
        expect_run(&soak->hub, "/api/v1/runs/%s", soak->runs[i]);
    }
    for (int mode = 0; mode < MODES; mode++) {
        assert_true(soak->saved[mode] >= test_length(1, 40));
    }
    test_figure("soak: %d games saved and on the hub, through %d kills and %d steps of a clock, "
                "with %d reconnects",
                soak->run_count, soak->kills, soak->steps, soak->reconnects);
    expect_flat(&server, "server");
    expect_flat(&hub, "hub");
    real_server_free(&soak->server);
    real_server_free(&soak->hub);
    free(soak);
}
