#include "tests/fuzz/desk.h"

#include "client/link/station.h"
#include "server/console/console.h"
#include "shared/core/memory.h"
#include "tests/fuzz/sandbox.h"

#include "tests/support/scorer.h"

#include <glob.h>

enum { PLAYER, STATION, LINK_COUNT };
enum { FILES_MAX = 16, REQUESTS_MAX = 16 };
enum { ARRIVAL_TICKS = 16, SETTLING_TICKS = 2, ANSWER_TICKS_MAX = 100 };

struct Office {
    Stock *stock;
    Path venue_plan;
    Path names[FILES_MAX];
    Buffer files[FILES_MAX];
    int file_count;
    Identity identities[LINK_COUNT];
};

struct Desk {
    ConfigSources sources;
    Path data;
    Process *process;
    Jobs *jobs;
    Transport *transports[LINK_COUNT];
    Link *links[LINK_COUNT];
};

const Stock *office_stock(const Office *office) {
    return office->stock;
}

Process *desk_process(const Desk *desk) {
    return desk->process;
}

static void configure(Desk *desk, const Office *office) {
    const char *const settings[][2] = {
        {"data", desk->data.text},
        {"content", office->stock->content.text},
        {"venue", office->venue_plan.text},
        {"http", "off"},
        {"rcon", "off"},
        {"rcon_password", DESK_PASSWORD},
        {"rcon_read_password", DESK_READ_PASSWORD},
    };
    Error error;
    config_set_defaults(&desk->sources.flags);
    for (int i = 0; i < COUNT_OF(settings); i++) {
        assert_that(
            config_assign(&desk->sources.flags, settings[i][0], settings[i][1], FROM_FLAG, &error),
            "%s", error.text);
    }
}

static void connect_links(Desk *desk, const Office *office) {
    for (int i = 0; i < LINK_COUNT; i++) {
        desk->transports[i] = network_client(sandbox_network(), LOOPBACK_HOST + 1 + i, CLEAN_LAN);
        LinkDef def = {.transport = desk->transports[i],
                       .identity = office->identities[i],
                       .entropy = entropy_system(),
                       .hello = i == PLAYER ? (Hello){"Ada"} : (Hello){"red"}};
        desk->links[i] = link_create(&def);
    }
    link_join(desk->links[PLAYER], &(Join){"den", stock_plan(office->stock, 0, 1), 1});
    link_be_station(desk->links[STATION], "red");
    link_report(desk->links[STATION], &(StationReport){ALIGNMENT_GOOD, 4, 80, true});
}

Desk *desk_open(const Office *office, Bytes journal) {
    Desk *desk = NEW(Desk);
    Error error;
    desk->data = test_folder();
    for (int i = 0; i < office->file_count; i++) {
        write_bytes(&desk->data, office->names[i].text, buffer_bytes(&office->files[i]));
    }
    if (journal.size > 0) {
        write_bytes(&desk->data, "venue/left.journal", journal);
    }
    configure(desk, office);
    desk->process = process_open(&desk->sources, &error);
    assert_that(desk->process, "%s", error.text);
    desk->jobs = jobs_create(JOBS_INLINE, REQUESTS_MAX);
    connect_links(desk, office);
    desk_run(desk, ARRIVAL_TICKS);
    return desk;
}

void desk_close(Desk *desk) {
    jobs_destroy(desk->jobs);
    process_close(desk->process);
    for (int i = 0; i < LINK_COUNT; i++) {
        link_destroy(desk->links[i]);
        desk->transports[i]->destroy(desk->transports[i]);
    }
    network_destroy(sandbox_network());
    free(desk);
}

void desk_run(Desk *desk, int ticks) {
    static const BodyPose standing = {true, {0, 1.6f, 0}, {0, 0, 0, 1}};
    Process *process = desk->process;
    for (int tick = 0; tick < ticks; tick++) {
        process->now.us += US_PER_S / TICK_HZ;
        process->now.unix_ms += MS_PER_S / TICK_HZ;
        link_set_body(desk->links[STATION], &(Body){{standing, standing, standing}},
                      process->now.us);
        for (int i = 0; i < LINK_COUNT; i++) {
            link_update(desk->links[i], process->now.us);
        }
        scores_update(process->scores, process->now);
        server_tick(process->server, process->now);
        jobs_collect(process->disk_jobs);
        jobs_collect(desk->jobs);
    }
}

static bool carry_out(Desk *desk, Caller caller, const char *line) {
    /* The local console may name any file to write, which no fuzzer should. */
    if (!text_starts_with(line, "follow ")) {
        caller.access = min_int(caller.access, ACCESS_REMOTE);
    }
    Call *call = call_begin(desk->process, desk->jobs, &caller, line);
    for (int ticks = 0; !call->answered; ticks++) {
        assert_that(ticks < ANSWER_TICKS_MAX, "a command is never answered");
        desk_run(desk, 1);
    }
    if (call->stream) {
        call->stream(call);
    }
    bool done = call->status == EXIT_DONE;
    call_free(call);
    desk_run(desk, SETTLING_TICKS);
    return done;
}

int desk_serve(Desk *desk, Session *session, Gate *gate, Bytes bytes) {
    int done = 0;
    size_t waiting = SIZE_MAX;
    buffer_append(&session->input, bytes.data, session->input_ended ? 0 : bytes.size);
    for (int i = 0; i < REQUESTS_MAX && session->input.size < waiting && !desk->process->stopping;
         i++) {
        Buffer line = {0};
        Caller caller;
        waiting = session->input.size;
        if (session->is_rcon ? rcon_take_request(session, gate, desk->process, &line, &caller)
                             : local_take_request(session, &line, &caller)) {
            done += carry_out(desk, caller, buffer_text(&line));
        }
        buffer_free(&line);
    }
    buffer_free(&session->output);
    return done;
}

bool desk_command(Desk *desk, const char *line) {
    Session session = {.actor.way = "console"};
    buffer_printf(&session.input, "%s\n", line);
    int done = desk_serve(desk, &session, NULL, (Bytes){0});
    buffer_free(&session.input);
    return done == 1;
}

/* --- The office --- */

static void keep_databases(Office *office, const Path *data) {
    glob_t found;
    assert_int_equal(glob(path_in(data, "{,venue/}*.db").text, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc && i < FILES_MAX; i++) {
        const char *path = found.gl_pathv[i];
        text_copy(office->names[i].text, PATH_SIZE, path + strlen(data->text) + 1);
        assert_true(source_read(path, SOURCE_BYTES_MAX, &office->files[i], &(Error){0}));
        office->file_count++;
    }
    globfree(&found);
}

void *office_prepare(void) {
    Office *office = NEW(Office);
    office->stock = stock_prepare();
    Path folder = test_folder();
    office->venue_plan = test_write(&folder, "venue.json", STOCK_VENUE_PLAN);
    office->identities[PLAYER] = numbered_identity(1);
    office->identities[STATION] = numbered_identity(2);

    sandbox_enter();
    Desk *desk = desk_open(office, (Bytes){0});
    Path data = desk->data;
    GamePlan race = {.players = {{1, "Ada"}, {1, "Bob", .guest = true}}};
    Scorekeeper keeper = scores_keeper(desk->process->scores);
    keeper.record(keeper.context, UINT32_MAX, scorer_play(office->stock->library, &race));
    assert_true(desk_command(desk, "enrol red"));
    desk_run(desk, ARRIVAL_TICKS);
    desk_close(desk);
    keep_databases(office, &data);
    sandbox_leave();
    return office;
}

const char *desk_script(int index) {
    static const char *const scripts[] = {
        "status\nrooms\nroom den\n--json room den\nplayers den\ncourses hover\noverview den\n",
        "log 5 level=info\nwarnings\nhelp ban\nhelp\ncomplete create x mode=\ncomplete kick A\n",
        "say room=den \"hello \\\"you\\\"\"\nkick Ada too fast\naudit 5\n",
        "ban Ada 1h rude\nban 192.0.2.0/24 forever\nbans\nunban 192.0.2.0/24\n",
        "create hall mode=tube course=lagoon bots=1 players=1 practice=yes\nadd-bots hall 2\n"
        "remove-bots hall\nclose hall\n",
        "start den\npause den\nresume den\nroom den --json\nend den\n",
        "venue\nsession main briefing=no test=yes Ann\npause main\nvenue\nend main\n"
        "ledger from=2027-01-31 to=2027-12-01\n",
        "session main limit=10m Ann\nextend main 1m\ndismiss red\nrealign red\nunenrol red\n",
        "get\nget name\nset name Paddock\nset max_rooms=3 time_zone=Europe/Paris\nreset name\n"
        "reload\n",
        "boards hover\nboard oval week\nplayer Ada\nruns\noutbox\nbackup copy.db\n",
        "player-hide Ada\nplayer-unhide Ada\nplayer-rename Ada Eve\nkey-ban Eve\nkey-unban Eve\n"
        "guest-erase Bob\n",
        "drain 5m\nshutdown\n",
    };
    return index < COUNT_OF(scripts) ? scripts[index] : NULL;
}
