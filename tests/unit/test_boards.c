/* Games played on a server: receipts, boards, names, moderation and the API. */
#include "tests/support/scorer.h"

enum { SERVER = 100, ANN = 1, BO, CY, SLOW = 20, DAY_MS = 24 * 60 * 60 * MS_PER_S };

static const Receipt *race(Scorer *scorer, int key, const char *name, int skill) {
    return scorer_host(scorer, &(GamePlan){.players = {{key, name, .skill = skill}}});
}

static HexText id_of_player(int key) {
    Identity identity = numbered_identity(key);
    return key_text(&identity.key);
}

TEST(a_result_is_told_saved_only_after_its_commit_and_survives_a_restart) {
    Scorer *scorer = scorer_start(SERVER);
    Buffer file = scorer_play(scorer->library, &(GamePlan){.bots = 2, .players = {{ANN, "Ann"}}});
    int32_t time_ms = scorer_parse(&file).results.seats[0].time_ms;
    Scorekeeper keeper = scores_keeper(scorer->scores);
    ScoreNews news;
    keeper.record(keeper.context, 0, file);
    assert_false(keeper.next_news(keeper.context, &news));
    assert_int_equal(cJSON_GetArraySize(item_in(scorer_get(scorer, "/api/v1/boards"), "boards")),
                     0);

    scorer_pass(scorer, 1);
    const Receipt *receipt = scorer->receipts[0];
    assert_int_equal(receipt->state, RECEIPT_SAVED);
    assert_int_equal(receipt->rank, 1);
    assert_int_equal(receipt[1].state, RECEIPT_NONE);
    assert_true(scorer_close(scorer));
    scorer_open(scorer);
    assert_string_equal(scorer_ranking(scorer, receipt->board, ""), "1 Ann");
    const cJSON *entry = item_in(scorer->reply.json, "entries")->child;
    assert_int_equal(int_in(entry, "time_ms"), time_ms);
    assert_string_equal(text_in(entry, "run"), receipt->run);
    assert_true(flag_in(entry, "live"));

    const cJSON *boards = item_in(scorer_get(scorer, "/api/v1/boards"), "boards");
    assert_int_equal(cJSON_GetArraySize(boards), 2);
    assert_string_equal(text_in(boards->child, "rules"), "1 lap, 2 rivals");
    assert_string_equal(text_in(boards->child->next, "title"), "Best lap");
    scorer_free(scorer);
}

TEST(closing_saves_what_is_still_waiting) {
    Scorer *scorer = scorer_create(SERVER);
    scorer->jobs = JOBS_THREADED;
    scorer_open(scorer);
    Buffer file = scorer_play(scorer->library, &(GamePlan){.players = {{ANN, "Ann"}}});
    Replay replay = scorer_parse(&file);
    Scorekeeper keeper = scores_keeper(scorer->scores);
    enum { GAMES = 70 }; /* more than are written at once */
    for (int i = 0; i < GAMES; i++) {
        replay.label.started_unix_ms++;
        keeper.record(keeper.context, (uint64_t)i, scorer_rewrite(&replay));
    }
    assert_true(scorer_close(scorer));
    scorer_open(scorer);
    const cJSON *runs = item_in(scorer_get(scorer, "/api/v1/runs?limit=200"), "runs");
    assert_int_equal(cJSON_GetArraySize(runs), GAMES);
    buffer_free(&file);
    scorer_free(scorer);
}

TEST(what_cannot_rank_is_told_why_and_is_still_recorded) {
    Scorer *scorer = scorer_create(SERVER);
    scorer->settings.rank_autopilot = false;
    scorer_open(scorer);
    const struct {
        GamePlan plan;
        const char *why;
    } games[] = {
        {{.practice = true, .players = {{ANN, "Ann"}}}, "practice"},
        {{.ticks = GO_TICK + 60, .players = {{ANN, "Ann"}}}, "without a result"},
        {{.players = {{ANN, "Ann", .autopilot = true}}}, "autopilot"},
    };
    for (int i = 0; i < COUNT_OF(games); i++) {
        const Receipt *receipt = scorer_host(scorer, &games[i].plan);
        assert_int_equal(receipt->state, RECEIPT_UNRANKED);
        assert_contains(receipt->text, games[i].why);
        scorer_get(scorer, "/api/v1/runs/%s/replay", receipt->run);
        Replay replay = scorer_parse(&scorer->reply.body);
        Error error;
        assert_true(replay_verify(&replay, &error));
    }
    assert_int_equal(cJSON_GetArraySize(item_in(scorer_get(scorer, "/api/v1/boards"), "boards")),
                     0);
    assert_int_equal(cJSON_GetArraySize(item_in(scorer_get(scorer, "/api/v1/runs"), "runs")), 0);
    scorer_free(scorer);
}

TEST(everyone_in_a_game_is_told_their_rank_after_it) {
    Scorer *scorer = scorer_start(SERVER);
    const Receipt *receipts = scorer_host(
        scorer, &(GamePlan){.laps = 2, .players = {{ANN, "Ann", .skill = 1}, {BO, "Bo"}}});
    assert_string_equal(scorer_ranking(scorer, receipts->board, ""), "1 Bo, 2 Ann");
    assert_int_equal(receipts[0].rank, 2);
    assert_int_equal(receipts[1].rank, 1);
    scorer_free(scorer);
}

TEST(other_tuning_opens_a_new_board_and_leaves_the_old_one_whole) {
    Scorer *scorer = scorer_start(SERVER);
    const Receipt *before = race(scorer, ANN, "Ann", 0);
    library_release(scorer->library);
    scorer->library = scorer_retuned_library(&scorer->content);
    scores_use_library(scorer->scores, scorer->library);
    const Receipt *after = race(scorer, BO, "Bo", 0);
    assert_string_equal(scorer_ranking(scorer, before->board, ""), "1 Ann");
    assert_string_equal(scorer_ranking(scorer, after->board, ""), "1 Bo");
    scorer_free(scorer);
}

TEST(a_name_belongs_to_the_first_key_whatever_its_case_or_form) {
    Scorer *scorer = scorer_start(SERVER);
    assert_string_equal(race(scorer, ANN, "Änn Straße", 0)->text, "");
    const char *const lookalikes[] = {"äNN STRASSE", "A\xCC\x88nn Straße", "Änn Ｓtraße"};
    for (int i = 0; i < COUNT_OF(lookalikes); i++) {
        char expected[NOTICE_SIZE];
        text_format(expected, sizeof expected, "listed as %s#%.4s", lookalikes[i],
                    id_of_player(BO + i).text);
        const Receipt *receipt = race(scorer, BO + i, lookalikes[i], 0);
        assert_int_equal(receipt->state, RECEIPT_SAVED);
        assert_string_equal(receipt->text, expected);
    }
    race(scorer, ANN, "Twenty-four letters long", 0);
    assert_contains(race(scorer, BO, "Änn Straße", 0)->text, "#");
    const Receipt *longest = race(scorer, BO, "Twenty-four letters long", 0);
    assert_true(text_is_name(longest->text + strlen("listed as ")));
    scorer_free(scorer);
}

TEST(a_guest_appears_under_a_nickname_and_their_host) {
    Scorer *scorer = scorer_start(SERVER);
    const Receipt *alone =
        scorer_host(scorer, &(GamePlan){.players = {{CY, "Ann", .guest = true}}});
    assert_string_equal(scorer_ranking(scorer, alone->board, ""), "1 Ann@Test hub");
    const Receipt *sofa =
        scorer_host(scorer, &(GamePlan){.players = {{ANN, "Ann"}, {ANN, "Kid", true, .skill = 1}}});
    assert_contains(scorer_ranking(scorer, sofa->board, ""), " Kid@Ann");
    assert_string_equal(sofa->text, "");
    scorer_command(scorer, ARGS("player-hide", "Test hub"));
    assert_string_equal(scorer_ranking(scorer, alone->board, ""), "1 Ann@a hidden venue");
    scorer_free(scorer);
}

TEST(the_next_best_run_takes_the_place_of_what_the_operator_takes_away) {
    Scorer *scorer = scorer_start(SERVER);
    race(scorer, ANN, "Ann", 1);
    const Receipt *best = race(scorer, ANN, "Ann", 0);
    race(scorer, BO, "Bo", 50);
    const char *board = best->board;
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann, 2 Bo");

    scorer_command(scorer, ARGS("run-remove", best->run));
    assert_string_equal(scorer_ranking(scorer, board, "window=day"), "1 Bo, 2 Ann");
    scorer_get(scorer, "/api/v1/runs/%s/replay", best->run);
    scorer_expect_error(scorer, STATUS_NOT_FOUND, "not_found", "no run");
    scorer_command(scorer, ARGS("run-reinstate", best->run));
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann, 2 Bo");

    scorer_command(scorer, ARGS("player-hide", "ANN"));
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Bo");
    scorer_get(scorer, "/api/v1/players/%s", id_of_player(ANN).text);
    assert_int_equal(scorer->reply.status, STATUS_NOT_FOUND);
    assert_true(flag_in(scorer_command(scorer, ARGS("player", "Ann")), "hidden"));
    scorer_command(scorer, ARGS("player-unhide", id_of_player(ANN).text));

    scorer_command(scorer, ARGS("key-ban", "Bo"));
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann");
    assert_contains(race(scorer, BO, "Bo", 0)->text, "banned");
    scorer_command(scorer, ARGS("key-unban", id_of_player(BO).text));
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann, 2 Bo");
    scorer_free(scorer);
}

TEST(a_rename_holds_and_reaches_into_the_replays) {
    Scorer *scorer = scorer_start(SERVER);
    const Receipt *first = race(scorer, ANN, "Rude", 0);
    race(scorer, BO, "Bo", SLOW);
    scorer_command(scorer, ARGS("player-rename", "Rude", "bo"));
    scorer_expect_error(scorer, STATUS_BAD_REQUEST, "failed", "belongs to another key");
    scorer_command(scorer, ARGS("player-rename", "Rude", "Polite"));
    assert_string_equal(race(scorer, ANN, "Ruder", SLOW)->text, "listed as Polite");
    assert_string_equal(scorer_ranking(scorer, first->board, ""), "1 Polite, 2 Bo");
    scorer_get(scorer, "/api/v1/runs/%s/replay", first->run);
    assert_string_equal(scorer_parse(&scorer->reply.body).roster.seats[0].name, "Polite");
    scorer_free(scorer);
}

TEST(commands_answer_in_text_and_refuse_what_they_cannot_do) {
    Scorer *scorer = scorer_start(SERVER);
    scorer_command(scorer, ARGS("board"));
    assert_string_equal(buffer_text(&scorer->text), "There are no boards yet.\n");
    const Receipt *receipt = race(scorer, ANN, "Ann", 0);
    const struct {
        const char *const *words;
        bool ok;
        const char *part;
    } commands[] = {
        {ARGS("board"), true, "hover oval: Race time, 1 lap, 0 rivals"},
        {ARGS("board", SMALL_COURSE, "day", "live"), true, "resets 2027-06-17T00:00:00+00:00"},
        {ARGS("board", receipt->board), true, "  Ann\n"},
        {ARGS("boards", "hover"), true, "Best lap"},
        {ARGS("player", "ann"), true, "oval, Ann"},
        {ARGS("runs"), true, "oval, Ann"},
        {ARGS("outbox"), true, "hub: none"},
        {ARGS("board", "moon"), false, "there is no board \"moon\""},
        {ARGS("board", SMALL_COURSE, "month"), false, "not all, week, day or live"},
        {ARGS("player", "'; DROP TABLE runs"), false, "there is no player"},
        {ARGS("player"), false, "usage: player PLAYER"},
        {ARGS("run-remove", "abc"), false, "there is no run"},
        {ARGS("guest-erase", "Ann"), false, "not a guest"},
        {ARGS("player-rename", "Ann", "a\033[2J"), false, "not printable"},
        {ARGS("backup", "/no/such/folder/x.db"), false, "cannot write"},
    };
    for (int i = 0; i < COUNT_OF(commands); i++) {
        scorer_command(scorer, commands[i].words);
        assert_contains(buffer_text(&scorer->text), commands[i].part);
        assert_int_equal(scorer->reply.status == STATUS_OK, commands[i].ok);
    }
    Path file = path_in(&scorer->data, "run.slipreplay");
    scorer_command(scorer, ARGS("run-export", receipt->run, file.text));
    Error error;
    assert_true(source_read(file.text, MIB, &scorer->text, &error));
    assert_true(scorer_parse(&scorer->text).complete);
    scorer_command(scorer, ARGS("run-export", receipt->run, file.text));
    assert_contains(buffer_text(&scorer->text), "exists already");
    scorer_free(scorer);
}

TEST(windows_turn_at_midnight_in_the_configured_zone) {
    Scorer *scorer = scorer_create(SERVER);
    text_copy(scorer->settings.time_zone, TIME_ZONE_SIZE, "Asia/Tokyo");
    scorer_open(scorer);
    const char *board = race(scorer, ANN, "Ann", 0)->board; /* at 21:00 on a Wednesday there */
    scorer_ranking(scorer, board, "window=day");
    assert_string_equal(text_in(scorer->reply.json, "resets_at"), "2027-06-17T00:00:00+09:00");
    assert_int_equal(int_in(scorer->reply.json, "resets_in_s"), 3 * 60 * 60);
    scorer_pass(scorer, DAY_MS / 8 - 2);
    assert_string_equal(scorer_ranking(scorer, board, "window=day"), "1 Ann");
    scorer_pass(scorer, 1);
    assert_string_equal(scorer_ranking(scorer, board, "window=day"), "");
    race(scorer, BO, "Bo", SLOW);
    assert_string_equal(scorer_ranking(scorer, board, "window=day"), "1 Bo");
    assert_string_equal(scorer_ranking(scorer, board, "window=week"), "1 Ann, 2 Bo");
    assert_string_equal(text_in(scorer->reply.json, "resets_at"), "2027-06-21T00:00:00+09:00");

    text_copy(scorer->settings.time_zone, TIME_ZONE_SIZE, "America/Lima");
    scorer_configure(scorer);
    assert_string_equal(scorer_ranking(scorer, board, "window=day"), "1 Ann, 2 Bo");
    scorer_free(scorer);
}

TEST(a_player_fetches_their_own_best_and_its_replay_over_the_game_link) {
    Scorer *scorer = scorer_start(SERVER);
    const char *best_path = "/api/v1/players/me/best?mode=hover&course=" SMALL_COURSE;
    scorer_fetch(scorer, ANN, "%s", best_path);
    assert_int_equal(scorer->reply.status, STATUS_NOT_FOUND);
    race(scorer, ANN, "Ann", SLOW);
    const Receipt *best = race(scorer, ANN, "Ann", 0);
    race(scorer, ANN, "Ann", 50);
    const Receipt *longer =
        scorer_host(scorer, &(GamePlan){.laps = 2, .players = {{BO, "Bo"}, {ANN, "Ann"}}});

    assert_string_equal(text_in(scorer_fetch(scorer, ANN, "%s&laps=1", best_path), "run"),
                        best->run);
    const cJSON *run = scorer_fetch(scorer, ANN, "%s&laps=2", best_path);
    assert_string_equal(text_in(run, "run"), longer[1].run);
    assert_int_equal(int_in(run, "seat"), 1);
    assert_true(cJSON_GetArraySize(item_in(run, "path")) > 20);
    assert_true(flag_in(item_in(run, "outline"), "closed"));
    scorer_fetch(scorer, ANN, "/api/v1/runs/%s/replay", best->run);
    assert_true(scorer_parse(&scorer->reply.body).results.seats[0].finished);
    const cJSON *board = scorer_fetch(scorer, ANN, "/api/v1/boards/%s?around=me", best->board);
    assert_string_equal(text_in(item_in(board, "me"), "run"), best->run);
    scorer_free(scorer);
}

static int count_pages(Scorer *scorer, const char *first, const char *list) {
    char next[PATH_SIZE];
    text_copy(next, sizeof next, first);
    Buffer seen = {0};
    int count = 0;
    while (next[0]) {
        const cJSON *json = scorer_get(scorer, "%s", next);
        const cJSON *row = NULL;
        cJSON_ArrayForEach(row, item_in(json, list)) {
            const char *id = text_in(row, item_in(row, "run") ? "run" : "id");
            assert_null(strstr(buffer_text(&seen), id));
            buffer_printf(&seen, "%s ", id);
            count++;
        }
        text_copy(next, sizeof next, text_in(json, "next"));
    }
    buffer_free(&seen);
    return count;
}

TEST(paging_gives_every_row_once) {
    Scorer *scorer = scorer_start(SERVER);
    for (int bots = 0; bots < 4; bots++) {
        scorer_host(scorer, &(GamePlan){.bots = bots, .players = {{ANN, "Ann"}}});
    }
    race(scorer, BO, "Bo", 0);
    char history[PATH_SIZE];
    text_format(history, sizeof history, "/api/v1/players/%s?limit=3", id_of_player(ANN).text);
    assert_int_equal(count_pages(scorer, "/api/v1/boards?limit=1", "boards"), 5);
    assert_int_equal(count_pages(scorer, "/api/v1/boards?measure=race&limit=2", "boards"), 4);
    assert_int_equal(count_pages(scorer, "/api/v1/boards?course=easy%3A7", "boards"), 0);
    assert_int_equal(count_pages(scorer, "/api/v1/runs?limit=2", "runs"), 5);
    assert_int_equal(count_pages(scorer, history, "runs"), 4);
    scorer_free(scorer);
}

TEST(bad_requests_name_their_fault) {
    Scorer *scorer = scorer_start(SERVER);
    const char *board = race(scorer, ANN, "Ann", 0)->board;
    const char *const faults[][2] = {
        {"limit=0", "limit must be 1 to 200"},
        {"limit=1e3", "limit"},
        {"after=1", "after"},
        {"after=9999999999999999999999_1", "after"},
        {"window=year", "all, week or day"},
        {"live=maybe", "live"},
        {"format=xml", "json or csv"},
        {"around=%0", "escaped"},
        {"around=%00", "escaped"},
        {"around=%ff", "UTF-8"},
        {"&&&&&&&&&&&&&&&&&", "parameters"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        scorer_get(scorer, "/api/v1/boards/%s?%s", board, faults[i][0]);
        scorer_expect_error(scorer, STATUS_BAD_REQUEST, "bad_request", faults[i][1]);
    }
    scorer_get(scorer, "/api/v1/boards/%2000d", 1);
    scorer_expect_error(scorer, STATUS_BAD_REQUEST, "bad_request", "too long");
    scorer_get(scorer, "/api/v1/boards/nothing");
    scorer_expect_error(scorer, STATUS_NOT_FOUND, "not_found", "no board \"nothing\"");
    scorer_get(scorer, "/api/v2/boards");
    scorer_expect_error(scorer, STATUS_NOT_FOUND, "not_found", "/api/v2/boards");
    scorer_free(scorer);
}

TEST(names_stay_text_in_csv) {
    Scorer *scorer = scorer_start(SERVER);
    const char *board = race(scorer, ANN, "=SUM(A1,\"2\")", 0)->board;
    race(scorer, BO, "ليلى, 🚀", SLOW);
    scorer_get(scorer, "/api/v1/boards/%s?format=csv", board);
    const char *csv = buffer_text(&scorer->reply.body);
    assert_contains(csv, "rank,name,venue,time_ms,at,live,autopilot,player,run\r\n");
    assert_contains(csv, "\r\n1,\"'=SUM(A1,\"\"2\"\")\",\"\",");
    assert_contains(csv, "\r\n2,\"ليلى, 🚀\",\"\",");
    scorer_free(scorer);
}
