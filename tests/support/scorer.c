#include "tests/support/scorer.h"

#include "proto/replay/format.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/circuits.h"

#include <stdio.h>

enum { UPDATES_PER_PASS = 8, QUIRK_TICKS = 20, QUIRK_SIZE = 45, FETCH_TICKET = 1 << 30 };

/* --- Games --- */

static void fill_seeded(void *context, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(context);
    }
}

Identity numbered_identity(int number) {
    entropy_system();
    Random random = random_seeded((uint64_t)number, 0);
    return identity_generate((Entropy){fill_seeded, &random});
}

Library *scorer_library(Path *folder) {
    *folder = test_folder();
    circuit_write_small(folder, SMALL_COURSE);
    Error error;
    Library *library = library_open(folder->text, &error);
    assert_that(library, "%s", error.text);
    return library;
}

Library *scorer_retuned_library(const Path *folder) {
    test_write(folder, TUNING_FILE_NAME, "{\"hover\": {\"kestrel\": {\"top_speed_mps\": 99}}}");
    Error error;
    Library *library = library_open(folder->text, &error);
    assert_that(library, "%s", error.text);
    return library;
}

static int seat_everyone(const GamePlan *plan, const Mode *mode, GameDef *def, Roster *roster) {
    int people = 0;
    while (people < SEATS_MAX && plan->players[people].key) {
        people++;
    }
    *def = game_def_with_bots(mode, people + plan->bots, SKILL_MAX, plan->seed);
    def->rules.laps = mode->default_laps ? max_int(plan->laps, 1) : 0;
    for (int seat = 0; seat < people + plan->bots; seat++) {
        const Player *player = &plan->players[seat];
        RosterSeat *listed = &roster->seats[seat];
        text_copy(listed->name, NAME_SIZE, seat < people ? player->name : "Bot");
        if (seat < people) {
            def->seats[seat] = (Seat){.occupant = SEAT_PERSON, .variant = player->variant};
            listed->key = numbered_identity(player->key).key;
            listed->guest = player->guest;
            listed->autopilot = player->autopilot;
        }
    }
    return people;
}

static Input input_of(Game *game, int seat, const Player *player) {
    Input input = game_drive(game, seat, player->skill ? player->skill : SKILL_MAX);
    if (player->quirk) {
        Random random = random_seeded(player->quirk, game->sim.tick / QUIRK_TICKS);
        input.values[0] += (int16_t)(random_below(&random, 2 * QUIRK_SIZE + 1) - QUIRK_SIZE);
    }
    return input;
}

Buffer scorer_play(const Library *library, const GamePlan *plan) {
    Error error;
    const Mode *mode = plan->mode ? mode_find(plan->mode, &error) : mode_at(0);
    assert_non_null(mode);
    ReplayLabel label = {.started_unix_ms = plan->started_ms ? plan->started_ms : SCORER_START_MS,
                         .practice = plan->practice};
    text_copy(label.course, NAME_SIZE, plan->course ? plan->course : SMALL_COURSE);
    World *world = library_load(library, mode, label.course, &error);
    assert_that(world, "%s", error.text);
    GameDef def;
    Roster roster = {0};
    int people = seat_everyone(plan, mode, &def, &roster);
    Game *game = game_create(world, &def);
    Recorder *recorder = recorder_begin(game, &label);
    while (!game_over(game) && (!plan->ticks || game->sim.tick < plan->ticks)) {
        Input inputs[SEATS_MAX] = {0};
        for (int seat = 0; seat < people; seat++) {
            inputs[seat] = input_of(game, seat, &plan->players[seat]);
        }
        if (plan->meddle) {
            plan->meddle(plan->context, game->sim.tick, &inputs[0]);
        }
        recorder_step(recorder, inputs);
    }
    Buffer file = recorder_finish(recorder, &roster);
    game_destroy(game);
    world_release(world);
    return file;
}

Replay scorer_parse(const Buffer *file) {
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(file), &replay, &error), "%s", error.text);
    return replay;
}

Buffer scorer_rewrite(const Replay *replay) {
    Buffer file = {0};
    Replay copy = *replay;
    Error unused;
    Wire opening = wire_appender(&file);
    replay_wire_opening(&opening, &copy, &unused);
    buffer_append(&file, copy.blocks.data, copy.blocks.size);
    Wire ending = wire_appender(&file);
    replay_wire_ending(&ending, &copy);
    replay_wire_roster(&ending, &copy.roster);
    return file;
}

/* --- The scorer --- */

Scorer *scorer_create(int key) {
    Scorer *scorer = NEW(Scorer);
    scorer->settings = scores_settings_defaults();
    scorer->name = "Test hub";
    scorer->identity = numbered_identity(key);
    scorer->jobs = JOBS_INLINE;
    scorer->data = test_folder();
    scorer->library = scorer_library(&scorer->content);
    scorer->log = log_create(-1);
    scorer->now = (Now){US_PER_S, SCORER_START_MS};
    return scorer;
}

void scorer_open(Scorer *scorer) {
    ScoresDef def = {
        .data_folder = scorer->data.text,
        .name = scorer->name,
        .settings = &scorer->settings,
        .identity = scorer->identity,
        .library = scorer->library,
        .log = scorer->log,
        .jobs = scorer->jobs,
        .hub = scorer->hub,
        .disk_can_vanish = scorer->disk_can_vanish,
        .now = scorer->now,
    };
    Error error;
    scorer->scores = scores_open(&def, &error);
    scorer->reader = scorer->scores ? scores_reader_open(scorer->scores, &error) : NULL;
    assert_that(scorer->reader, "%s", error.text);
}

Scorer *scorer_start(int key) {
    Scorer *scorer = scorer_create(key);
    scorer_open(scorer);
    return scorer;
}

bool scorer_close(Scorer *scorer) {
    scores_reader_close(scorer->reader);
    bool saved = scores_close(scorer->scores);
    scorer->reader = NULL;
    scorer->scores = NULL;
    return saved;
}

void scorer_free(Scorer *scorer) {
    assert_true(scorer_close(scorer));
    reply_free(&scorer->reply);
    buffer_free(&scorer->text);
    library_release(scorer->library);
    log_destroy(scorer->log);
    free(scorer);
}

void scorer_configure(Scorer *scorer) {
    Error error;
    assert_that(scores_configure(scorer->scores, scorer->name, &scorer->settings, &error), "%s",
                error.text);
    scorer_pass(scorer, 0);
}

void scorer_trust(Scorer *scorer, int key) {
    Identity trusted = numbered_identity(key);
    text_copy(scorer->settings.trusted_keys, TRUSTED_KEYS_SIZE, key_text(&trusted.key).text);
    scorer_configure(scorer);
}

static void take_news(Scorer *scorer) {
    Scorekeeper keeper = scores_keeper(scorer->scores);
    ScoreNews news;
    while (keeper.next_news(keeper.context, &news)) {
        if (news.kind == SCORE_RECEIPT) {
            scorer->receipts[news.ticket % SCORER_RECEIPTS_MAX][news.receipt.seat] = news.receipt;
        } else {
            assert_int_equal(news.ticket, FETCH_TICKET);
            scorer->reply = (Reply){.status = news.status, .body = news.answer};
            scorer->reply.json = cJSON_Parse(buffer_text(&news.answer));
        }
    }
}

void scorer_pass(Scorer *scorer, int64_t ms) {
    scorer->now.us += ms * US_PER_MS;
    scorer->now.unix_ms += ms;
    for (int i = 0; i < UPDATES_PER_PASS; i++) {
        scores_update(scorer->scores, scorer->now);
        take_news(scorer);
    }
}

const Receipt *scorer_record(Scorer *scorer, Buffer replay) {
    Scorekeeper keeper = scores_keeper(scorer->scores);
    uint64_t ticket = scorer->tickets++;
    scorer_pass(scorer, 1);
    keeper.record(keeper.context, ticket, replay);
    scorer_pass(scorer, 0);
    return scorer->receipts[ticket % SCORER_RECEIPTS_MAX];
}

const Receipt *scorer_host(Scorer *scorer, const GamePlan *plan) {
    GamePlan dated = *plan;
    dated.started_ms = scorer->now.unix_ms;
    return scorer_record(scorer, scorer_play(scorer->library, &dated));
}

const cJSON *scorer_get(Scorer *scorer, const char *format, ...) {
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    reply_free(&scorer->reply);
    scorer->reply = scores_read(scorer->reader, path, scorer->now);
    return scorer->reply.json;
}

const cJSON *scorer_fetch(Scorer *scorer, int key, const char *format, ...) {
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    reply_free(&scorer->reply);
    Scorekeeper keeper = scores_keeper(scorer->scores);
    Identity asker = numbered_identity(key);
    keeper.fetch(keeper.context, FETCH_TICKET, &asker.key, path);
    scorer_pass(scorer, 0);
    return scorer->reply.json;
}

const cJSON *scorer_post(Scorer *scorer, SignedKind kind, Buffer body) {
    reply_free(&scorer->reply);
    Upload *upload = scores_upload(scorer->scores, kind, body, scorer->now);
    scorer_pass(scorer, 0);
    assert_true(upload_take_reply(upload, &scorer->reply));
    upload_release(upload);
    return scorer->reply.json;
}

const cJSON *scorer_submit(Scorer *scorer, int key, const Buffer *replay, SeatMask seats) {
    Identity signer = numbered_identity(key);
    Signed message = {SIGNED_RUN, seats, .name = "Venue", .payload = buffer_bytes(replay)};
    return scorer_post(scorer, SIGNED_RUN, signed_seal(&message, &signer));
}

static void take_answer(void *context, const ScoresAnswer *answer) {
    Scorer *scorer = context;
    assert_int_equal(scorer->reply.status, 0);
    scorer->reply = reply_json(answer->ok ? STATUS_OK : STATUS_BAD_REQUEST,
                               cJSON_Duplicate(answer->json, true));
    buffer_assign(&scorer->text, bytes_of_text(answer->text));
}

const cJSON *scorer_command(Scorer *scorer, const char *const *words) {
    int count = 0;
    while (words[count + 1]) {
        count++;
    }
    reply_free(&scorer->reply);
    scores_command(scorer->scores, words[0], words + 1, count, take_answer, scorer);
    scorer_pass(scorer, 0);
    assert_non_null(scorer->reply.json);
    return scorer->reply.json;
}

void scorer_expect_error(const Scorer *scorer, int status, const char *code, const char *part) {
    assert_contains(reply_message(&scorer->reply), part);
    assert_string_equal(text_in(item_in(scorer->reply.json, "error"), "code"), code);
    assert_int_equal(scorer->reply.status, status);
}

const char *scorer_ranking(Scorer *scorer, const char *board, const char *query) {
    const cJSON *json = scorer_get(scorer, "/api/v1/boards/%s?%s", board, query);
    assert_that(scorer->reply.status == STATUS_OK, "%s", reply_message(&scorer->reply));
    Buffer *text = &scorer->reply.body;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, item_in(json, "entries")) {
        buffer_printf(text, "%s%d %s%s%s", text->size ? ", " : "", (int)int_in(entry, "rank"),
                      text_in(entry, "name"), item_in(entry, "venue") ? "@" : "",
                      text_in(entry, "venue"));
    }
    return buffer_text(text);
}

bool scorer_logged(Scorer *scorer, const char *event) {
    LogLine line;
    for (uint64_t cursor = 0; log_next(scorer->log, &cursor, &line);) {
        if (text_equal(line.event, event)) {
            return true;
        }
    }
    return false;
}

static bool exchange_with_scorer(void *context, const HubRequest *request, HubReply *reply,
                                 Error *error) {
    (void)error;
    Scorer *hub = context;
    Buffer body = {0};
    buffer_assign(&body, request->body);
    scorer_post(hub, text_ends_with(request->url, HUB_RUNS_PATH) ? SIGNED_RUN : SIGNED_ERASURE,
                body);
    reply_print(&hub->reply);
    *reply = (HubReply){hub->reply.status, hub->reply.retry_after_s, hub->reply.body};
    hub->reply.body = (Buffer){0};
    return true;
}

HubClient scorer_as_hub(Scorer *hub) {
    return (HubClient){hub, exchange_with_scorer};
}
