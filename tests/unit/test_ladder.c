/* Ranks, ties, windows, paging and around-me, against a plain sort. */
#include "server/scores/api.h"
#include "server/scores/ledger.h"
#include "server/scores/moderation.h"
#include "server/scores/players.h"
#include "server/scores/store.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/scorer.h"

#include <time.h>

#define ZONE "Europe/Paris"
/* Thursday 25 March 2027: the clocks go forward three days later. */
#define START_MS 1805976000000LL

enum { PLAYERS = 24, STEPS = 160, REACH = 2, PAGE = 5, HOUR_MS = 60 * 60 * MS_PER_S };

typedef struct {
    int player;
    int32_t value;
    int64_t at_ms;
    int periods[SPAN_COUNT];
    bool live;
    bool removed;
    char id[ID_SIZE];
} Run;

typedef struct {
    const Mode *mode;
    Random random;
    Path file;
    Db *db;
    Terms *terms;
    int64_t now_ms;
    char board[ID_SIZE];
    PublicKey keys[PLAYERS];
    bool hidden[PLAYERS];
    bool banned[PLAYERS];
    Run runs[STEPS];
    int run_count;
    int checks;
} Model;

/* By the C library, which shares nothing with zone.c. */
static int period_of(int64_t unix_ms, Span span) {
    static const char *const formats[SPAN_COUNT] = {"0", "%G%V", "%Y%j"};
    time_t time = unix_ms / MS_PER_S;
    struct tm local;
    char text[16];
    strftime(text, sizeof text, formats[span], localtime_r(&time, &local));
    return (int)strtol(text, NULL, 10);
}

static void open_store(Model *model) {
    Error error;
    model->db = store_open(model->file.text, &server_assets, &error);
    assert_that(model->db, "%s", error.text);
    db_script(model->db, "PRAGMA synchronous = OFF");
}

/* Near one another, so that they tie; and on both sides of the places where tallies carry. */
static int32_t some_value(Model *model) {
    static const int32_t centres[] = {16, 256, 65536, 65536, 1 << 28, INT32_MAX - 3, 0};
    bool may_be_negative = model->mode->measures[0].unit == MEASURE_SCORE;
    int32_t centre = centres[random_below(&model->random, COUNT_OF(centres) - !may_be_negative)];
    return centre - 3 + random_below(&model->random, 7);
}

static void add_run(Model *model, int player) {
    Run *run = &model->runs[model->run_count];
    *run = (Run){.player = player, .value = some_value(model), .at_ms = model->now_ms};
    run->live = random_chance(&model->random, 0.5f);
    if (run->live && random_chance(&model->random, 0.3f)) {
        run->at_ms -= (int64_t)random_below(&model->random, 200) * HOUR_MS; /* it arrives late */
    }
    for (Span span = SPAN_ALL; span < SPAN_COUNT; span++) {
        run->periods[span] = period_of(run->at_ms, span);
    }
    Report *report = NEW(Report);
    Replay *replay = &report->replay;
    replay->mode = model->mode;
    replay->label.started_unix_ms = run->at_ms;
    replay->game_bytes = (Bytes){(const uint8_t *)&model->run_count, sizeof model->run_count};
    replay->results.team_score = run->value;
    replay->results.seats[0] = (SeatResult){true, true, .time_ms = run->value};
    replay->roster.seats[0] = (RosterSeat){"Racer", model->keys[player]};
    report->origin = run->live ? ORIGIN_TRUSTED : ORIGIN_STRANGER;
    report->signer = run->live ? (PublicKey){{1}} : model->keys[player];
    report->reported_ms = model->now_ms;
    report->seats = seat_bit(0);
    report_begin(report);
    ledger_save(model->db, model->terms, report, model->now_ms);
    const Verdict *verdict = &report->verdicts[0];
    assert_int_equal(verdict->kind, model->banned[player] ? VERDICT_REFUSED : VERDICT_ACCEPTED);
    if (verdict->kind == VERDICT_ACCEPTED) {
        text_copy(run->id, ID_SIZE, verdict->run);
        text_copy(model->board, ID_SIZE, verdict->board);
        model->run_count++;
    }
    free(report);
}

static void take_a_step(Model *model) {
    int player = random_below(&model->random, PLAYERS);
    int choice = model->run_count ? random_below(&model->random, 20) : 0;
    Error error;
    if (choice == 19) {
        db_close(model->db);
        open_store(model);
    }
    Db *db = model->db;
    model->now_ms += (int64_t)(random_below(&model->random, 7) - 1) * HOUR_MS; /* also backward */
    Calendar calendar = calendar_at(&model->terms->zone, model->now_ms);
    db_begin(db);
    ladder_turn_calendar(db, &calendar);
    int64_t row = player_find(db, key_text(&model->keys[player]).text, &error);
    if (choice < 13) {
        add_run(model, player);
    } else if (choice < 17) {
        Run *run = &model->runs[random_below(&model->random, model->run_count)];
        run->removed = !run->removed;
        moderate_run(db, &calendar,
                     db_number(db, "SELECT id FROM runs WHERE uid = ?", DB_TEXT(run->id)),
                     run->removed);
    } else if (choice == 17 && row) {
        model->hidden[player] = !model->hidden[player];
        moderate_player(db, &calendar, row, model->hidden[player]);
    } else if (choice == 18) {
        model->banned[player] = !model->banned[player];
        moderate_key(db, &calendar, &model->keys[player], model->banned[player]);
    }
    assert_that(db_commit(db, &error), "%s", error.text);
}

static bool is_better(const Model *model, const Run *a, const Run *b) {
    return model->mode->measures[0].unit != MEASURE_TIME_MS ? a->value > b->value
                                                            : a->value < b->value;
}

typedef struct {
    const Run *runs[STEPS];
    int count;
} Sorted;

/* An insertion sort of every run that counts, then each player's first. */
static Sorted sort_plainly(const Model *model, Span span, bool live) {
    Sorted all = {0};
    int period = period_of(model->now_ms, span);
    for (const Run *run = model->runs; run < model->runs + model->run_count; run++) {
        if (run->removed || model->hidden[run->player] || model->banned[run->player] ||
            (live && !run->live) || run->periods[span] != period) {
            continue;
        }
        int at = all.count++;
        for (; at > 0 && is_better(model, run, all.runs[at - 1]); at--) {
            all.runs[at] = all.runs[at - 1];
        }
        all.runs[at] = run;
    }
    Sorted bests = {0};
    bool seen[PLAYERS] = {false};
    for (int i = 0; i < all.count; i++) {
        if (!seen[all.runs[i]->player]) {
            seen[all.runs[i]->player] = true;
            bests.runs[bests.count++] = all.runs[i];
        }
    }
    return bests;
}

static void expect_entry(Model *model, const Sorted *sorted, int index, const cJSON *entry) {
    assert_that(index < sorted->count, "entry %d is one too many", index);
    int rank = 1;
    for (int i = 0; i < sorted->count; i++) {
        rank += is_better(model, sorted->runs[i], sorted->runs[index]);
    }
    assert_string_equal(text_in(entry, "run"), sorted->runs[index]->id);
    assert_int_equal(int_in(entry, "rank"), rank);
    assert_int_equal(int_in(entry, unit_name(model->mode->measures[0].unit)),
                     sorted->runs[index]->value);
    model->checks++;
}

/* Returns the index after the last entry. */
static int expect_entries(Model *model, const Sorted *sorted, int first, const Reply *reply) {
    assert_that(reply->status == STATUS_OK, "%s", reply_message(reply));
    assert_int_equal(int_in(reply->json, "total"), sorted->count);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, item_in(reply->json, "entries")) {
        expect_entry(model, sorted, first++, entry);
    }
    return first;
}

static Reply ask(const Model *model, const char *target) {
    return api_get(&(Asker){model->db, model->terms, model->now_ms}, target);
}

static void check_around(Model *model, const Sorted *sorted, const char *view, int player) {
    int index = 0;
    while (index < sorted->count && sorted->runs[index]->player != player) {
        index++;
    }
    char target[TARGET_SIZE];
    text_format(target, sizeof target, "%s&limit=%d&around=%s", view, 2 * REACH,
                key_text(&model->keys[player]).text);
    Reply reply = ask(model, target);
    if (index == sorted->count) {
        assert_null(item_in(reply.json, "me"));
        assert_int_equal(expect_entries(model, sorted, 0, &reply), min_int(2 * REACH, index));
    } else {
        expect_entry(model, sorted, index, item_in(reply.json, "me"));
        assert_int_equal(expect_entries(model, sorted, max_int(index - REACH, 0), &reply),
                         min_int(index + REACH + 1, sorted->count));
    }
    reply_free(&reply);
}

static void check_view(Model *model, Span span, bool live) {
    Sorted sorted = sort_plainly(model, span, live);
    char view[TARGET_SIZE];
    char next[TARGET_SIZE];
    text_format(view, sizeof view, "/api/v1/boards/%s?window=%s&live=%d", model->board,
                span_name(span), live);
    text_format(next, sizeof next, "%s&limit=%d", view, PAGE);
    int index = 0;
    while (next[0]) {
        Reply reply = ask(model, next);
        index = expect_entries(model, &sorted, index, &reply);
        text_copy(next, sizeof next, text_in(reply.json, "next"));
        reply_free(&reply);
    }
    assert_int_equal(index, sorted.count);

    const int places[] = {0, 1, sorted.count / 2, sorted.count - 1};
    for (int i = 0; i < COUNT_OF(places); i++) {
        if (places[i] >= 0 && places[i] < sorted.count) {
            check_around(model, &sorted, view, sorted.runs[places[i]]->player);
        }
    }
    check_around(model, &sorted, view, random_below(&model->random, PLAYERS)); /* often absent */
}

TEST(every_view_of_a_board_equals_a_plain_sort) {
    setenv("TZ", ZONE, true);
    tzset();
    ScoresSettings settings = scores_settings_defaults();
    text_copy(settings.time_zone, TIME_ZONE_SIZE, ZONE);
    int checks = 0;
    int seeds = test_length(2, 20);
    for (int seed = 0; seed < seeds; seed++) {
        Error error;
        Model *model = NEW(Model);
        Path folder = test_folder();
        model->mode = mode_find(seed % 2 ? "raft" : "hover", &error);
        model->random = random_seeded((uint64_t)seed, 0);
        model->file = path_in(&folder, STORE_FILE_NAME);
        model->terms = terms_create(&settings, "", &(Identity){0}, NULL, &error);
        model->now_ms = START_MS;
        for (int i = 0; i < PLAYERS; i++) {
            model->keys[i] = numbered_identity(i + 1).key;
        }
        open_store(model);
        for (int step = 0; step < STEPS; step++) {
            take_a_step(model);
            for (Span span = SPAN_ALL; span < SPAN_COUNT; span++) {
                check_view(model, span, false);
                check_view(model, span, true);
            }
        }
        checks += model->checks;
        db_close(model->db);
        terms_release(model->terms);
        free(model);
    }
    assert_true(checks > 10000);
    test_figure("boards: %d entries over %d seeds equal a plain sort", checks, seeds);
}

/* --- Time zones --- */

TEST(offsets_and_windows_agree_with_the_c_library) {
    const char *const names[] = {
        "UTC",          "Europe/Dublin",       "America/Santiago", "America/Havana", "America/Nuuk",
        "Asia/Kolkata", "Australia/Lord_Howe", "Pacific/Chatham",  "Africa/Cairo",   "Etc/GMT+12",
    };
    Zone *zone = NEW(Zone);
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        assert_that(zone_load(names[i], zone, &error), "%s", error.text);
        setenv("TZ", names[i], true);
        tzset();
        /* Through the listed changes, which end in 2037, and on into the yearly rule. */
        for (int hours = 0; hours < 2 * 366 * 24; hours += test_length(19, 1)) {
            int64_t unix_ms = (2114380800 + (int64_t)hours * 60 * 60) * MS_PER_S;
            time_t time = unix_ms / MS_PER_S;
            struct tm local;
            assert_int_equal(zone_offset_s(zone, time), localtime_r(&time, &local)->tm_gmtoff);
            for (Span span = SPAN_WEEK; span < SPAN_COUNT; span++) {
                Window window = zone_window(zone, span, unix_ms);
                int period = period_of(unix_ms, span);
                assert_int_equal(period_of(window.start_ms, span), period);
                assert_int_equal(period_of(window.end_ms - 1, span), period);
                assert_int_not_equal(period_of(window.start_ms - 1, span), period);
                assert_int_not_equal(period_of(window.end_ms, span), period);
            }
        }
    }
    free(zone);
}

TEST(bad_settings_name_themselves) {
    const struct {
        size_t offset;
        const char *value;
        const char *message;
    } faults[] = {
        {offsetof(ScoresSettings, time_zone), "Mars/Olympus", "time_zone: there is no time zone"},
        {offsetof(ScoresSettings, time_zone), "../../../etc/passwd", "time_zone"},
        {offsetof(ScoresSettings, time_zone), "Europe", "time_zone"},
        {offsetof(ScoresSettings, time_zone), "leapseconds", "time_zone"},
        {offsetof(ScoresSettings, trusted_keys), " ,abc", "trusted_keys: \"abc\" is not a key"},
        {offsetof(ScoresSettings, hub_url), "file:///etc/passwd", "hub_url: "},
        {offsetof(ScoresSettings, hub_url), "hub.example.org", "is not a URL"},
        {offsetof(ScoresSettings, hub_url), "https://", "is not a URL"},
        {offsetof(ScoresSettings, hub_url), "https://a:b@hub.example.org", "no user name"},
        {offsetof(ScoresSettings, hub_key_file), "/no/such/key", "hub_key_file: /no/such/key"},
        {offsetof(ScoresSettings, hub_ca_file), "/no/such/ca", "hub_ca_file: /no/such/ca"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        ScoresSettings settings = scores_settings_defaults();
        text_copy((char *)&settings + faults[i].offset, TIME_ZONE_SIZE, faults[i].value);
        Error error;
        assert_false(scores_settings_check(&settings, &error));
        assert_contains(error.text, faults[i].message);
    }
}
