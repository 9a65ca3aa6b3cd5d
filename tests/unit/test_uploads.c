/* What a hub believes of the runs that it is sent. */
#include "server/scores/trail.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/scorer.h"

enum { HUB = 100, VENUE, ANN = 1, BO, THIEF, DAY_MS = 24 * 60 * 60 * MS_PER_S };

static Buffer solo(Scorer *scorer, int key, const char *name) {
    return scorer_play(scorer->library,
                       &(GamePlan){.players = {{key, name, .quirk = (uint64_t)key}}});
}

static const cJSON *first_run(const Scorer *scorer) {
    return json_member(scorer->reply.json, "runs")->child;
}

static int runs_on(Scorer *scorer) {
    return cJSON_GetArraySize(item_in(scorer_get(scorer, "/api/v1/runs?limit=200"), "runs"));
}

typedef struct {
    char text[ID_SIZE];
} Id;

static Id accepted_board(const Scorer *scorer, int status) {
    assert_that(scorer->reply.status == status, "%d: %s", scorer->reply.status,
                reply_message(&scorer->reply));
    Id id;
    text_copy(id.text, sizeof id.text, text_in(first_run(scorer), "board"));
    return id;
}

static void submit_rewritten(Scorer *scorer, int key, const Replay *replay) {
    Buffer file = scorer_rewrite(replay);
    scorer_submit(scorer, key, &file, seat_bit(0));
    buffer_free(&file);
}

TEST(an_honest_run_ranks_as_uploaded_and_a_retry_adds_nothing) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    Id board = accepted_board(scorer, STATUS_CREATED);
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    assert_string_equal(accepted_board(scorer, STATUS_OK).text, board.text);
    assert_int_equal(int_in(first_run(scorer), "rank"), 1);
    assert_string_equal(scorer_ranking(scorer, board.text, ""), "1 Ann");
    assert_string_equal(scorer_ranking(scorer, board.text, "live=1"), "");
    assert_int_equal(runs_on(scorer), 1);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(an_altered_time_is_refused) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    Replay replay = scorer_parse(&file);
    replay.results.seats[0].time_ms--;
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "invalid_run", "claims a time of");
    replay = scorer_parse(&file);
    replay.results.seats[0].stats[0]--;
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "invalid_run", "claimed results");
    assert_int_equal(runs_on(scorer), 0);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(an_altered_input_is_refused) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    Replay replay = scorer_parse(&file);
    file.data[replay.blocks.data - file.data + replay.blocks.size / 2] ^= 4;
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    assert_int_equal(scorer->reply.status, STATUS_UNPROCESSABLE);
    /* The bit is an input's, unless it happens to be in a block's length. */
    const char *message = reply_message(&scorer->reply);
    assert_true(strstr(message, "inputs do not give") || strstr(message, "damaged"));

    Buffer other = solo(scorer, BO, "Bo");
    Replay spliced = scorer_parse(&other);
    Buffer honest = solo(scorer, ANN, "Ann");
    replay = scorer_parse(&honest);
    replay.blocks = spliced.blocks;
    replay.ticks = spliced.ticks;
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "invalid_run", "inputs do not give");
    assert_int_equal(runs_on(scorer), 0);
    buffer_free(&file);
    buffer_free(&other);
    buffer_free(&honest);
    scorer_free(scorer);
}

TEST(altered_tuning_and_unknown_content_or_physics_are_refused_by_name) {
    Scorer *scorer = scorer_start(HUB);
    Path folder;
    library_release(scorer_library(&folder));
    Library *retuned = scorer_retuned_library(&folder);
    Buffer file = scorer_play(retuned, &(GamePlan){.players = {{ANN, "Ann"}}});
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "unknown_tuning", "hover tuning");

    Replay replay = scorer_parse(&file);
    text_copy(replay.label.course, NAME_SIZE, "../moon");
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "unknown_course",
                        "no hover course \"../moon\"");
    text_copy(replay.label.course, NAME_SIZE, "easy-1");
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "unknown_course",
                        "not this hub's \"easy-1\"");

    Mode future = *replay.mode;
    future.physics_version = 99;
    replay.mode = &future;
    submit_rewritten(scorer, ANN, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "bad_replay", "hover physics version 99");

    scores_use_library(scorer->scores, retuned);
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    accepted_board(scorer, STATUS_CREATED);
    library_release(retuned);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(a_wrong_signature_is_refused_and_so_is_every_damaged_body) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    Identity impostor = numbered_identity(THIEF);
    impostor.key = numbered_identity(ANN).key;
    Signed message = {SIGNED_RUN, seat_bit(0), .payload = buffer_bytes(&file)};
    scorer_post(scorer, SIGNED_RUN, signed_seal(&message, &impostor));
    scorer_expect_error(scorer, STATUS_FORBIDDEN, "bad_signature", "signature is wrong");

    Identity ann = numbered_identity(ANN);
    Random random = random_seeded(1, 0);
    for (int i = 0; i < test_length(150, 3000); i++) {
        Buffer body = signed_seal(&message, &ann);
        size_t at = i < 50 ? (size_t)i : (size_t)random_below(&random, (int)body.size);
        if (i % 3 == 2) {
            buffer_truncate(&body, at);
        } else {
            body.data[at] ^= (uint8_t)(1 << random_below(&random, 8));
        }
        scorer_post(scorer, SIGNED_RUN, body);
        assert_in_range(scorer->reply.status, STATUS_BAD_REQUEST, STATUS_FORBIDDEN);
    }
    scorer_post(scorer, SIGNED_ERASURE, signed_seal(&message, &ann));
    scorer_expect_error(scorer, STATUS_BAD_REQUEST, "bad_request", "another route");
    assert_int_equal(runs_on(scorer), 0);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(the_signed_format_and_run_ids_are_pinned) {
    Identity ann = numbered_identity(ANN);
    Signed message = {SIGNED_RUN, 5, .name = "Ann", .payload = bytes_of_text("xy")};
    Buffer body = signed_seal(&message, &ann);
    assert_int_equal(body.size, 44 + 3 + 2 + 64);
    assert_memory_equal(body.data, "SLIPSIGN\1\1\5", 11);
    assert_memory_equal(body.data + 11, ann.key.bytes, KEY_BYTES);
    assert_memory_equal(body.data + 43, "\3Annxy", 6);
    Buffer statement = {0};
    buffer_printf(&statement, "slipwake signed 1");
    buffer_append(&statement, digest_of((Bytes){body.data, 49}).bytes, DIGEST_BYTES);
    assert_true(key_verify(&ann.key, buffer_bytes(&statement), body.data + 49));
    IdText game = id_of(bytes_of_text("abc"));
    assert_string_equal(game.text, "ba7816bf8f01cfea414140de5dae2223");
    assert_string_equal(run_id(&game, 3).text, "b293b138ad05c4461fb9a268b160384f");
    buffer_free(&statement);
    buffer_free(&body);
}

/* --- Copies --- */

/* Takes down one run's inputs, and then plays them back with some changed. */
typedef struct {
    Input *inputs;
    uint32_t count;
    bool playing;
    uint32_t delay;
    uint32_t from;  /* the changes start here, */
    uint32_t every; /* come this often, */
    int changes;    /* and are so many */
    int16_t nudge;
} Tape;

static void run_tape(void *context, uint32_t tick, Input *input) {
    Tape *tape = context;
    if (!tape->playing) {
        tape->inputs[tape->count++] = *input;
        return;
    }
    uint32_t source = tick < GO_TICK ? tick : tick - tape->delay;
    if (source >= tape->count) {
        return;
    }
    *input = tick >= GO_TICK && source < GO_TICK ? (Input){0} : tape->inputs[source];
    if (tape->changes && tick >= tape->from && (tick - tape->from) % tape->every == 0 &&
        (int)((tick - tape->from) / tape->every) < tape->changes) {
        input->values[0] += input->values[0] > 0 ? -tape->nudge : tape->nudge;
    }
}

/* Up to eight inputs changed, anywhere and by any amount. */
static void sweep_disguises(Scorer *scorer, GamePlan *plan, const Tape *tape) {
    Random random = random_seeded(2, 0);
    int tries = test_length(10, 500);
    int by_path = 0;
    for (int i = 0; i < tries; i++) {
        Tape played = {.inputs = tape->inputs, .count = tape->count, .playing = true};
        played.from = (uint32_t)random_below(&random, (int)tape->count);
        played.every = 1 + (uint32_t)random_below(&random, 400);
        played.changes = 1 + random_below(&random, 8);
        played.nudge = (int16_t)(1 << random_below(&random, 8));
        plan->context = &played;
        Buffer copy = scorer_play(scorer->library, plan);
        scorer_pass(scorer, MS_PER_S);
        scorer_submit(scorer, THIEF, &copy, seat_bit(0));
        scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", "this is a copy");
        by_path += strstr(reply_message(&scorer->reply), "path") != NULL;
        buffer_free(&copy);
    }
    test_figure("copies: %d of %d disguised copies refused, %d of them by their path", tries, tries,
                by_path);
}

TEST(a_copy_is_refused_whether_signed_anew_renamed_or_with_a_few_inputs_changed) {
    Scorer *scorer = scorer_start(HUB);
    Tape tape = {.inputs = NEW_ARRAY(Input, GAME_TICKS_MAX)};
    GamePlan plan = {.course = "easy-1",
                     .players = {{ANN, "Ann", .quirk = 1}},
                     .meddle = run_tape,
                     .context = &tape};
    const Receipt *original = scorer_host(scorer, &plan);
    scorer_get(scorer, "/api/v1/runs/%s/replay", original->run);
    Buffer file = {0};
    buffer_assign(&file, buffer_bytes(&scorer->reply.body));

    scorer_submit(scorer, THIEF, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", original->run);
    Replay replay = scorer_parse(&file);
    replay.roster.seats[0] = (RosterSeat){"Thief", numbered_identity(THIEF).key};
    submit_rewritten(scorer, THIEF, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", original->run);
    replay.label.started_unix_ms++;
    submit_rewritten(scorer, THIEF, &replay);
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", original->run);

    const Tape disguises[] = {
        {.from = 10, .every = 20, .changes = 5, .nudge = 100},
        {.from = GO_TICK + 30, .every = 1, .changes = 1, .nudge = 1},
        {.from = GO_TICK + 200, .every = 300, .changes = 6, .nudge = 2},
        {.from = tape.count / 3, .every = 1, .changes = 3, .nudge = 20},
        {.from = tape.count - 120, .every = 2, .changes = 20, .nudge = 60},
        {.delay = 1},
        {.delay = 7},
    };
    plan.players[0] = (Player){THIEF, "Thief"};
    for (int i = 0; i < COUNT_OF(disguises); i++) {
        Tape played = disguises[i];
        played.inputs = tape.inputs;
        played.count = tape.count;
        played.playing = true;
        plan.context = &played;
        Buffer copy = scorer_play(scorer->library, &plan);
        scorer_submit(scorer, THIEF, &copy, seat_bit(0));
        assert_that(scorer->reply.status == STATUS_UNPROCESSABLE, "disguise %d was accepted", i);
        scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", original->run);
        buffer_free(&copy);
    }
    sweep_disguises(scorer, &plan, &tape);
    assert_int_equal(runs_on(scorer), 1);
    free(tape.inputs);
    buffer_free(&file);
    scorer_free(scorer);
}

/* Steering that is all or nothing, and decided a few times a second. */
typedef struct {
    Random random;
    int16_t key;
    uint32_t held_until;
} Keyboard;

static void press_keys(void *context, uint32_t tick, Input *input) {
    Keyboard *keyboard = context;
    if (tick >= keyboard->held_until) {
        int16_t wish = input->values[0];
        keyboard->key = wish > 30 ? INT8_MAX : wish < -30 ? -INT8_MAX : 0;
        keyboard->held_until = tick + 3 + (uint32_t)random_below(&keyboard->random, 8);
    }
    *input = (Input){{keyboard->key, INT8_MAX}};
}

TEST(different_hands_on_the_same_line_are_not_copies) {
    Scorer *scorer = scorer_start(HUB);
    int people = test_length(12, 400);
    for (int key = 1; key <= people; key++) {
        GamePlan plan = {.course = "easy-1", .players = {{1000 + key, "Racer", .quirk = key}}};
        Keyboard keyboard = {random_seeded((uint64_t)key, 0)};
        if (key % 2) {
            plan.players[0].quirk = 0;
            plan.meddle = press_keys;
            plan.context = &keyboard;
        }
        Buffer file = scorer_play(scorer->library, &plan);
        scorer_submit(scorer, 1000 + key, &file, seat_bit(0));
        accepted_board(scorer, STATUS_CREATED);
        buffer_free(&file);
    }
    assert_int_equal(scores_counters(scorer->scores).uploads_accepted, people);
    test_figure("copies: none of %d honest laps of one course taken for a copy", people);
    scorer_free(scorer);
}

TEST(the_autopilot_may_drive_alike_for_everyone_who_says_so) {
    Scorer *scorer = scorer_start(HUB);
    for (int key = ANN; key <= THIEF; key++) {
        GamePlan plan = {.started_ms = SCORER_START_MS + key,
                         .players = {{key, "Racer", .autopilot = key != THIEF}}};
        Buffer file = scorer_play(scorer->library, &plan);
        scorer_submit(scorer, key, &file, seat_bit(0));
        assert_int_equal(scorer->reply.status,
                         key == THIEF ? STATUS_UNPROCESSABLE : STATUS_CREATED);
        buffer_free(&file);
    }
    scorer_free(scorer);
}

TEST(on_rails_it_is_the_scoring_that_tells_a_copy) {
    const Mode *mode = mode_find("raft", &(Error){0});
    enum { POINTS = 200 };
    TrailPoint points[3][POINTS];
    for (int i = 0; i < POINTS; i++) {
        int32_t scored = max_int(i - POINTS / 2, 0);
        points[0][i] = (TrailPoint){{i * 100, 170, 0}, scored * 10};
        points[1][i] = (TrailPoint){{i * 100, 170, 0}, scored * 10 + scored / 3};
        points[2][i] = (TrailPoint){{i * 100, 120, 40}, scored * 10};
    }
    Trail original = {.posed = true, .points = points[0], .count = POINTS};
    Trail honest = {.posed = true, .points = points[1], .count = POINTS};
    Trail crouching_copy = {.posed = true, .points = points[2], .count = POINTS};
    assert_false(trails_match(mode, &original, &honest));
    assert_true(trails_match(mode, &original, &crouching_copy));
}

TEST(a_whole_raft_voyage_ranks_and_its_copy_does_not) {
    if (!test_full_length()) {
        skip();
    }
    Scorer *scorer = scorer_start(HUB);
    for (int key = ANN; key <= BO; key++) {
        GamePlan plan = {.mode = "raft",
                         .course = "blackwater",
                         .seed = (uint64_t)key,
                         .players = {{key, "Sailor"}}};
        Buffer file = scorer_play(scorer->library, &plan);
        scorer_submit(scorer, key, &file, seat_bit(0));
        accepted_board(scorer, STATUS_CREATED);
        Replay replay = scorer_parse(&file);
        replay.label.started_unix_ms++;
        submit_rewritten(scorer, THIEF, &replay);
        scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", "follows the path");
        buffer_free(&file);
    }
    scorer_free(scorer);
}

TEST(a_rivals_seat_cannot_be_taken_before_they_submit_it) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = scorer_play(scorer->library, &(GamePlan){.players = {{ANN, "Ann"}, {BO, "Bo"}}});
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    Id board = accepted_board(scorer, STATUS_CREATED);
    scorer_submit(scorer, THIEF, &file, seat_bit(1));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", "someone else's run");
    scorer_submit(scorer, BO, &file, seat_bit(1));
    assert_contains(scorer_ranking(scorer, board.text, ""), " Bo");
    buffer_free(&file);
    scorer_free(scorer);
}

/* --- Trust --- */

TEST(bots_never_rank_whatever_the_roster_says) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = scorer_play(scorer->library, &(GamePlan){.bots = 1, .players = {{ANN, "Ann"}}});
    Replay replay = scorer_parse(&file);
    replay.roster.seats[1] = replay.roster.seats[0];
    Buffer claimed = scorer_rewrite(&replay);
    scorer_submit(scorer, ANN, &claimed, seat_bit(1));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "bot_seat", "bots never rank");
    buffer_free(&claimed);

    replay.results.bots = 0;
    claimed = scorer_rewrite(&replay);
    scorer_submit(scorer, ANN, &claimed, seat_bit(1));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "invalid_run", "claimed results");
    scorer_submit(scorer, ANN, &file, seat_bit(5));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "empty_seat", "seat 5");
    buffer_free(&claimed);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(a_strangers_word_takes_no_name_and_a_trusted_servers_makes_the_run_live) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    scorer_submit(scorer, VENUE, &file, seat_bit(0));
    Id board = accepted_board(scorer, STATUS_CREATED);
    assert_string_equal(scorer_ranking(scorer, board.text, ""), "1 Ann@Venue");
    assert_string_equal(scorer_ranking(scorer, board.text, "live=1"), "");

    scorer_trust(scorer, VENUE);
    scorer_pass(scorer, 2 * DAY_MS);
    scorer_submit(scorer, VENUE, &file, seat_bit(0));
    assert_string_equal(scorer_ranking(scorer, board.text, ""), "1 Ann");
    assert_string_equal(scorer_ranking(scorer, board.text, "live=1&window=week"), "1 Ann");
    assert_string_equal(scorer_ranking(scorer, board.text, "window=day"), "");
    assert_int_equal(runs_on(scorer), 1);

    Identity venue = numbered_identity(VENUE);
    scorer_command(scorer, ARGS("key-ban", key_text(&venue.key).text));
    assert_string_equal(scorer_ranking(scorer, board.text, ""), "");
    scorer_submit(scorer, VENUE, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "banned", "banned");
    buffer_free(&file);
    scorer_free(scorer);
}

/* The thief has the replay from the venue's own board, while the venue cannot reach the hub. */
static Id steal_before_the_witness(Scorer *scorer, const Buffer *file, bool as_guest) {
    Replay replay = scorer_parse(file);
    replay.roster.seats[0] = (RosterSeat){"Thief", numbered_identity(THIEF).key, as_guest};
    submit_rewritten(scorer, THIEF, &replay);
    accepted_board(scorer, STATUS_CREATED);
    Id run;
    text_copy(run.text, sizeof run.text, text_in(first_run(scorer), "run"));
    return run;
}

static void erase(Scorer *scorer, int key, const Id *run) {
    Identity signer = numbered_identity(key);
    Signed message = {SIGNED_ERASURE, .payload = bytes_of_text(run->text)};
    scorer_post(scorer, SIGNED_ERASURE, signed_seal(&message, &signer));
    assert_int_equal(runs_on(scorer), 0);
}

TEST(a_witness_restores_a_stolen_run_whatever_became_of_the_theft) {
    enum { KEPT, ERASED, REMOVED, FATES };
    for (int fate = 0; fate < FATES; fate++) {
        Scorer *scorer = scorer_start(HUB);
        scorer_trust(scorer, VENUE);
        Buffer file = solo(scorer, ANN, "Ann");
        Id run = steal_before_the_witness(scorer, &file, fate == ERASED);
        if (fate == ERASED) {
            erase(scorer, THIEF, &run);
        } else if (fate == REMOVED) {
            scorer_command(scorer, ARGS("run-remove", run.text));
        }
        scorer_submit(scorer, VENUE, &file, seat_bit(0));
        Id board = accepted_board(scorer, STATUS_CREATED);
        assert_string_equal(scorer_ranking(scorer, board.text, "live=1"), "1 Ann");
        assert_non_null(item_in(scorer_get(scorer, "/api/v1/runs/%s", run.text), "splits_ms"));
        scorer_get(scorer, "/api/v1/runs/%s/replay", run.text);
        assert_true(bytes_equal(buffer_bytes(&scorer->reply.body), buffer_bytes(&file)));

        Replay redated = scorer_parse(&file);
        redated.label.started_unix_ms++;
        submit_rewritten(scorer, THIEF, &redated);
        scorer_expect_error(scorer, STATUS_UNPROCESSABLE, "copied_run", run.text);
        buffer_free(&file);
        scorer_free(scorer);
    }
}

TEST(a_witness_does_not_bring_back_a_guest_whom_their_own_host_erased) {
    Scorer *scorer = scorer_start(HUB);
    scorer_trust(scorer, VENUE);
    GamePlan plan = {.players = {{ANN, "Ann"}, {ANN, "Guest", true}}};
    Buffer file = scorer_play(scorer->library, &plan);
    scorer_submit(scorer, ANN, &file, seat_bit(1));
    Id run;
    text_copy(run.text, sizeof run.text, text_in(first_run(scorer), "run"));
    erase(scorer, ANN, &run);
    scorer_submit(scorer, VENUE, &file, seat_bit(0) | seat_bit(1));
    assert_string_equal(scorer_ranking(scorer, accepted_board(scorer, STATUS_CREATED).text, ""),
                        "1 Ann");
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(a_removed_run_stays_removed_when_it_is_sent_again) {
    Scorer *scorer = scorer_start(HUB);
    Buffer file = solo(scorer, ANN, "Ann");
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    Id board = accepted_board(scorer, STATUS_CREATED);
    Id run;
    text_copy(run.text, sizeof run.text, text_in(first_run(scorer), "run"));
    scorer_command(scorer, ARGS("run-remove", run.text));
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    assert_string_equal(scorer_ranking(scorer, board.text, ""), "");
    buffer_free(&file);
    scorer_free(scorer);
}

/* --- Limits --- */

TEST(each_limit_answers_at_once_and_names_itself) {
    Scorer *scorer = scorer_create(HUB);
    scorer->settings.max_checks_queued = 2;
    scorer->settings.max_key_runs_per_min = 3;
    scorer_open(scorer);
    Buffer file = solo(scorer, ANN, "Ann");
    Identity ann = numbered_identity(ANN);
    Signed message = {SIGNED_RUN, seat_bit(0), .payload = buffer_bytes(&file)};
    for (int i = 0; i < 3; i++) {
        Upload *upload =
            scores_upload(scorer->scores, SIGNED_RUN, signed_seal(&message, &ann), scorer->now);
        assert_int_equal(upload_take_reply(upload, &scorer->reply), i == 2);
        upload_release(upload);
    }
    scorer_expect_error(scorer, STATUS_UNAVAILABLE, "checks_queued", "max_checks_queued is 2");
    scorer_pass(scorer, 0);
    assert_int_equal(runs_on(scorer), 1);

    scorer_submit(scorer, ANN, &file, seat_bit(0));
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_TOO_MANY, "key_rate", "max_key_runs_per_min is 3");
    assert_int_equal(scorer->reply.retry_after_s, 20);
    scorer_pass(scorer, 20 * MS_PER_S);
    scorer_submit(scorer, ANN, &file, seat_bit(0));
    accepted_board(scorer, STATUS_OK);

    scorer->settings.max_replay_s = 5;
    scorer_configure(scorer);
    scorer_submit(scorer, BO, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_TOO_LARGE, "replay_too_long", "max_replay_s is 5");
    scorer->settings.accept_uploads = false;
    scorer_configure(scorer);
    scorer_submit(scorer, BO, &file, seat_bit(0));
    scorer_expect_error(scorer, STATUS_FORBIDDEN, "not_trusted", "trusted_keys");
    assert_int_equal(scores_counters(scorer->scores).uploads_limited, 2);
    buffer_free(&file);
    scorer_free(scorer);
}
