/* Forwarding to a hub, on a simulated clock. tests/system/test_outage.c uses real processes. */
#include "shared/core/memory.h"
#include "tests/support/scorer.h"

enum { HUB = 100, VENUE, ANN = 1, BO, MINUTE_MS = 60 * MS_PER_S };

/* A venue and its hub, with something unreliable between them. */
typedef struct {
    Scorer *venue;
    Scorer *hub;
    bool down;
    bool loses_replies;
    int status; /* answers in the hub's place, with `body` */
    const char *body;
    int32_t retry_after_s;
    const char *chokes_on; /* a name whose runs get a 500 */
    int requests;
} Pair;

static bool exchange(void *context, const HubRequest *request, HubReply *reply, Error *error) {
    Pair *pair = context;
    pair->requests++;
    if (pair->down) {
        return error_set(error, "connection refused");
    }
    bool chokes = pair->chokes_on && memmem(request->body.data, request->body.size, pair->chokes_on,
                                            strlen(pair->chokes_on));
    if (pair->status || chokes) {
        *reply = (HubReply){chokes ? STATUS_SERVER_ERROR : pair->status, pair->retry_after_s};
        buffer_printf(&reply->body, "%s", pair->body ? pair->body : "");
        return true;
    }
    HubClient direct = scorer_as_hub(pair->hub);
    direct.exchange(direct.context, request, reply, error);
    if (pair->loses_replies) {
        buffer_free(&reply->body);
        return error_set(error, "empty reply");
    }
    return true;
}

static Pair *pair_start(void) {
    Pair *pair = NEW(Pair);
    pair->hub = scorer_start(HUB);
    scorer_trust(pair->hub, VENUE);
    pair->venue = scorer_create(VENUE);
    pair->venue->name = "Arcade";
    pair->venue->hub = (HubClient){pair, exchange};
    text_copy(pair->venue->settings.hub_url, HUB_URL_SIZE, "http://127.0.0.1:1/");
    scorer_open(pair->venue);
    return pair;
}

static void pair_free(Pair *pair) {
    scorer_free(pair->venue);
    scorer_free(pair->hub);
    free(pair);
}

static const Receipt *race(Pair *pair, int key, const char *name) {
    return scorer_host(pair->venue, &(GamePlan){.players = {{key, name, .quirk = (uint64_t)key}}});
}

static int runs_on(Scorer *scorer) {
    return cJSON_GetArraySize(item_in(scorer_get(scorer, "/api/v1/runs"), "runs"));
}

TEST(a_receipt_goes_from_queued_to_ranked_and_the_hub_has_the_same_ids) {
    Pair *pair = pair_start();
    pair->down = true;
    const Receipt *receipts = scorer_host(
        pair->venue, &(GamePlan){.players = {{ANN, "Ann"}, {VENUE, "Kid", true, .skill = 1}}});
    assert_int_equal(receipts[0].state, RECEIPT_QUEUED);
    assert_true(scores_counters(pair->venue->scores).hub_failing);
    scorer_command(pair->venue, ARGS("outbox"));
    assert_contains(buffer_text(&pair->venue->text), "connection refused");

    pair->down = false;
    pair->requests = 0;
    scorer_pass(pair->venue, MS_PER_S);
    assert_int_equal(pair->requests, 1);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(receipts[seat].state, RECEIPT_RANKED);
        assert_int_equal(receipts[seat].hub_rank, seat + 1);
        assert_true(flag_in(scorer_get(pair->hub, "/api/v1/runs/%s", receipts[seat].run), "live"));
    }
    assert_string_equal(scorer_ranking(pair->hub, receipts->board, ""), "1 Ann, 2 Kid@Arcade");
    assert_int_equal(scores_counters(pair->venue->scores).outbox_queued, 0);
    pair_free(pair);
}

TEST(an_outage_of_days_is_retried_with_backoff_through_a_restart) {
    Pair *pair = pair_start();
    pair->down = true;
    race(pair, ANN, "Ann");
    for (int tenths = 0; tenths < 600; tenths++) {
        scorer_pass(pair->venue, 100);
    }
    assert_in_range(pair->requests, 7, 10);
    pair->requests = 0;
    for (int minutes = 0; minutes < 3 * 24 * 60; minutes += 60) {
        scorer_pass(pair->venue, 5 * MINUTE_MS);
        assert_int_equal(pair->requests, minutes / 60 + 1);
        pair->venue->now.unix_ms += 55 * MINUTE_MS;
    }
    assert_true(scorer_close(pair->venue));
    pair->down = false;
    scorer_open(pair->venue);
    scorer_pass(pair->venue, 0);
    assert_int_equal(runs_on(pair->hub), 1);
    pair_free(pair);
}

TEST(only_an_acknowledgement_of_the_runs_id_ends_its_delivery) {
    Pair *pair = pair_start();
    pair->loses_replies = true;
    const Receipt *receipt = race(pair, ANN, "Ann");
    char own_id_but_failed[NOTICE_SIZE];
    text_format(own_id_but_failed, NOTICE_SIZE, "{\"runs\":[{\"run\":\"%s\",\"accepted\":true}]}",
                receipt->run);
    const struct {
        int status;
        const char *body;
    } answers[] = {
        {200, "<html>Welcome to the hotel's Wi-Fi</html>"},
        {200, "{\"runs\":[{\"run\":\"another\",\"accepted\":true}]}"},
        {200, "{\"runs\":7}"},
        {302, own_id_but_failed},
        {403, "<html>Forbidden</html>"},
        {404, "{\"error\":{\"code\":\"not_found\",\"message\":\"\\u001b[2J\"}}"},
        {500, own_id_but_failed},
    };
    for (int i = 0; i < COUNT_OF(answers); i++) {
        pair->status = answers[i].status;
        pair->body = answers[i].body;
        scorer_pass(pair->venue, 5 * MINUTE_MS);
        assert_int_equal(pair->requests, i + 2);
        assert_int_equal(receipt->state, RECEIPT_QUEUED);
        scorer_command(pair->venue, ARGS("outbox"));
        assert_null(strchr(buffer_text(&pair->venue->text), '\033'));
    }
    pair->status = 0;
    pair->loses_replies = false;
    scorer_pass(pair->venue, 5 * MINUTE_MS);
    assert_int_equal(receipt->state, RECEIPT_RANKED);
    assert_int_equal(runs_on(pair->hub), 1);
    pair_free(pair);
}

TEST(retry_after_is_honoured_through_new_runs_and_a_restart) {
    Pair *pair = pair_start();
    pair->status = STATUS_UNAVAILABLE;
    pair->retry_after_s = 3600;
    race(pair, ANN, "Ann");
    pair->status = 0;
    race(pair, BO, "Bo");
    scorer_pass(pair->venue, 30 * MINUTE_MS);
    assert_true(scorer_close(pair->venue));
    scorer_open(pair->venue);
    scorer_pass(pair->venue, 29 * MINUTE_MS);
    assert_int_equal(pair->requests, 1);
    scorer_pass(pair->venue, MINUTE_MS);
    assert_int_equal(runs_on(pair->hub), 2);
    pair_free(pair);
}

TEST(a_clock_that_is_set_back_does_not_stretch_retry_after) {
    Pair *pair = pair_start();
    pair->status = STATUS_UNAVAILABLE;
    pair->retry_after_s = 10;
    race(pair, ANN, "Ann");
    pair->status = 0;
    assert_true(scorer_close(pair->venue));
    pair->venue->now.unix_ms -= 300 * MINUTE_MS;
    scorer_open(pair->venue);
    scorer_pass(pair->venue, MINUTE_MS);
    assert_int_equal(runs_on(pair->hub), 1);
    pair_free(pair);
}

TEST(a_refused_run_is_parked_with_its_reason_and_blocks_nothing) {
    Pair *pair = pair_start();
    Identity ann = numbered_identity(ANN);
    scorer_command(pair->hub, ARGS("key-ban", key_text(&ann.key).text));
    const Receipt *refused = race(pair, ANN, "Ann");
    assert_int_equal(refused->state, RECEIPT_REFUSED);
    assert_contains(refused->text, "banned");
    assert_int_equal(race(pair, BO, "Bo")->state, RECEIPT_RANKED);
    scorer_pass(pair->venue, 60 * MINUTE_MS);
    assert_int_equal(pair->requests, 2);
    assert_int_equal(int_in(scorer_command(pair->venue, ARGS("outbox")), "parked"), 1);
    assert_contains(buffer_text(&pair->venue->text), "banned from the boards");

    scorer_command(pair->hub, ARGS("key-unban", key_text(&ann.key).text));
    scorer_command(pair->venue, ARGS("outbox-retry"));
    assert_int_equal(runs_on(pair->hub), 2);
    assert_int_equal(scores_counters(pair->venue->scores).outbox_parked, 0);
    pair_free(pair);
}

TEST(a_run_that_the_hub_chokes_on_holds_up_no_other) {
    Pair *pair = pair_start();
    pair->chokes_on = "Poison";
    const Receipt *stuck = race(pair, ANN, "Poison");
    assert_int_equal(race(pair, BO, "Bo")->state, RECEIPT_RANKED);
    assert_int_equal(stuck->state, RECEIPT_QUEUED);
    pair_free(pair);
}

TEST(solo_runs_arrive_as_the_players_own_uploads) {
    Pair *pair = pair_start();
    Identity ann = numbered_identity(ANN);
    Path key = path_in(&pair->venue->data, "player.key");
    Error error;
    assert_true(identity_write(key.text, &ann, &error));
    text_copy(pair->venue->settings.hub_key_file, PATH_SIZE, key.text);
    scorer_configure(pair->venue);
    const Receipt *receipts = scorer_host(
        pair->venue,
        &(GamePlan){.players = {{ANN, "Ann"}, {ANN, "Kid", true, .skill = 1}, {BO, "Bo"}}});
    assert_int_equal(receipts[0].state, RECEIPT_RANKED);
    assert_int_equal(receipts[2].state, RECEIPT_SAVED);
    assert_string_equal(scorer_ranking(pair->hub, receipts->board, ""), "1 Ann, 2 Kid@Ann");
    const cJSON *run = scorer_get(pair->hub, "/api/v1/runs/%s", receipts->run);
    assert_string_equal(text_in(run, "player"), key_text(&ann.key).text);
    assert_false(flag_in(run, "live"));
    pair_free(pair);
}

TEST(a_run_that_is_not_yet_sent_keeps_its_replay_whatever_the_budget) {
    Pair *pair = pair_start();
    pair->venue->settings.replay_budget_mb = 0;
    pair->venue->settings.replay_keep_top = 0;
    scorer_configure(pair->venue);
    pair->down = true;
    const Receipt *receipt = race(pair, ANN, "Ann");
    scorer_pass(pair->venue, 5 * MINUTE_MS);
    assert_true(flag_in(scorer_get(pair->venue, "/api/v1/runs/%s", receipt->run), "replay"));
    pair->down = false;
    scorer_pass(pair->venue, 5 * MINUTE_MS);
    scorer_pass(pair->venue, 5 * MINUTE_MS);
    assert_int_equal(receipt->state, RECEIPT_RANKED);
    assert_false(flag_in(scorer_get(pair->venue, "/api/v1/runs/%s", receipt->run), "replay"));
    pair_free(pair);
}

/* --- Guests --- */

static bool is_on_disk(const Scorer *scorer, const char *text) {
    const char *const names[] = {"scores.db", "scores.db-wal"};
    Buffer file = {0};
    bool found = false;
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        assert_true(source_read(path_in(&scorer->data, names[i]).text, 64 * MIB, &file, &error));
        found |= file.size > 0 && memmem(file.data, file.size, text, strlen(text));
    }
    buffer_free(&file);
    return found;
}

TEST(an_erased_guest_is_gone_from_both_disks_and_the_others_keep_their_runs) {
    Pair *pair = pair_start();
    GamePlan plan = {.players = {{ANN, "Ann"}, {VENUE, "zebedee", true, .skill = 1}}};
    const Receipt *receipts = scorer_host(pair->venue, &plan);
    pair->loses_replies = true;
    scorer_host(pair->venue, &plan);
    assert_true(is_on_disk(pair->venue, "zebedee") && is_on_disk(pair->hub, "zebedee"));

    assert_int_equal(
        int_in(scorer_command(pair->venue, ARGS("guest-erase", "Zebedee")), "erased_runs"), 2);
    pair->loses_replies = false;
    scorer_pass(pair->venue, MINUTE_MS);
    Scorer *const scorers[] = {pair->venue, pair->hub};
    for (int i = 0; i < COUNT_OF(scorers); i++) {
        assert_false(is_on_disk(scorers[i], "zebedee"));
        assert_string_equal(scorer_ranking(scorers[i], receipts->board, ""), "1 Ann");
        assert_int_equal(runs_on(scorers[i]), 2);
        scorer_get(scorers[i], "/api/v1/runs/%s/replay", receipts->run);
        assert_string_equal(scorer_parse(&scorers[i]->reply.body).roster.seats[1].name, "Player 2");
    }
    assert_int_equal(scores_counters(pair->venue->scores).outbox_queued, 0);
    pair_free(pair);
}

TEST(only_its_signer_can_have_a_guest_erased) {
    Pair *pair = pair_start();
    const Receipt *receipts =
        scorer_host(pair->venue, &(GamePlan){.players = {{ANN, "Ann"}, {VENUE, "Kid", true}}});
    const int signers[] = {VENUE, BO}; /* Ann is nobody's guest, and the kid is not Bo's */
    for (int seat = 0; seat < 2; seat++) {
        Identity signer = numbered_identity(signers[seat]);
        Signed message = {SIGNED_ERASURE, .payload = bytes_of_text(receipts[seat].run)};
        scorer_post(pair->hub, SIGNED_ERASURE, signed_seal(&message, &signer));
        scorer_expect_error(pair->hub, STATUS_UNPROCESSABLE, "not_yours", "not by a guest");
    }
    assert_int_equal(runs_on(pair->hub), 2);
    pair_free(pair);
}

TEST(a_guests_head_and_hands_are_not_public_and_go_when_they_are_erased) {
    Scorer *scorer = scorer_start(VENUE);
    GamePlan plan = {
        .mode = "raft", .course = "blackwater", .ticks = GO_TICK + 300, .players = {{ANN, "Ann"}}};
    scorer_get(scorer, "/api/v1/runs/%s/replay", scorer_host(scorer, &plan)->run);
    assert_int_equal(scorer->reply.status, STATUS_OK);

    plan.players[1] = (Player){VENUE, "Kid", true};
    const Receipt *receipts = scorer_host(scorer, &plan);
    scorer_get(scorer, "/api/v1/runs/%s/replay", receipts[0].run);
    scorer_expect_error(scorer, STATUS_FORBIDDEN, "replay_private", "head and hands");
    assert_null(item_in(scorer_get(scorer, "/api/v1/runs/%s", receipts[1].run), "path")->child);
    scorer_fetch(scorer, BO, "/api/v1/runs/%s/replay", receipts[0].run);
    assert_int_equal(scorer->reply.status, STATUS_FORBIDDEN);
    scorer_fetch(scorer, ANN, "/api/v1/runs/%s/replay", receipts[0].run);
    assert_int_equal(scorer->reply.status, STATUS_OK);

    scorer->settings.publish_guest_poses = true;
    scorer_configure(scorer);
    assert_non_null(item_in(scorer_get(scorer, "/api/v1/runs/%s", receipts[1].run), "path")->child);
    scorer_command(scorer, ARGS("guest-erase", "Kid"));
    scorer_get(scorer, "/api/v1/runs/%s/replay", receipts[0].run);
    assert_int_equal(scorer->reply.status, STATUS_GONE);
    scorer_free(scorer);
}

/* --- Where the disk can vanish --- */

static Pair *pod_start(void) {
    Pair *pair = pair_start();
    scorer_close(pair->venue);
    pair->venue->disk_can_vanish = true;
    scorer_open(pair->venue);
    return pair;
}

TEST(a_pod_calls_a_run_saved_only_once_the_hub_has_it) {
    Pair *pair = pod_start();
    pair->down = true;
    const Receipt *receipt = race(pair, ANN, "Ann");
    scorer_pass(pair->venue, MINUTE_MS);
    assert_int_equal(receipt->state, RECEIPT_DELAYED);
    assert_string_equal(receipt->text, "waiting for the hub");

    pair->down = false;
    scorer_pass(pair->venue, 5 * MINUTE_MS);
    assert_int_equal(receipt->state, RECEIPT_RANKED);
    assert_string_equal(receipt->text, "");
    assert_int_equal(receipt->hub_rank, 1);
    assert_int_equal(receipt->rank, 0);
    pair_free(pair);
}

TEST(a_pod_never_calls_a_run_saved_that_no_hub_takes) {
    Pair *pair = pod_start();
    pair->hub->settings.rank_autopilot = false;
    scorer_configure(pair->hub);
    const Receipt *refused =
        scorer_host(pair->venue, &(GamePlan){.players = {{ANN, "Ann", .autopilot = true}}});
    scorer_pass(pair->venue, MINUTE_MS);
    assert_int_equal(refused->state, RECEIPT_UNRANKED);
    assert_contains(refused->text, "the hub refused the run: the autopilot");

    pair->venue->settings.hub_url[0] = '\0';
    scorer_configure(pair->venue);
    const Receipt *unsent = race(pair, BO, "Bo");
    assert_int_equal(unsent->state, RECEIPT_UNRANKED);
    assert_contains(unsent->text, "has no hub");
    pair_free(pair);
}
