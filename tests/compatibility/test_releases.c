/* What each release stored opens whole, and the names that it gave out still hold. */
#include "shared/content/json.h"
#include "tests/compatibility/support/answers.h"
#include "tests/compatibility/support/names.h"

static cJSON *read_answers(const Path *copy) {
    Error error;
    cJSON *answers = json_read(path_in(copy, ANSWERS_FILE).text, &error);
    assert_that(answers, "%s", error.text);
    return answers;
}

static void ask_again(const Path *copy) {
    cJSON *then = read_answers(copy);
    cJSON *now = answers_gather(copy);
    expect_all_of(then, now, ANSWERS_FILE);
    cJSON_Delete(now);
    cJSON_Delete(then);
}

TEST(every_answer_is_the_same) {
    releases_visit(ask_again);
}

static void look_for_names(const Path *copy) {
    Buffer then = read_whole(copy, NAMES_FILE);
    Buffer now = names_gather(copy);
    int lost = 0;
    char *rest = (char *)then.data;
    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        if (line[0] && line[0] != '#' && !names_have(&now, line)) {
            print_error("gone: %s\n", line);
            lost++;
        }
    }
    assert_int_equal(lost, 0);
    buffer_free(&now);
    buffer_free(&then);
}

TEST(no_name_is_gone) {
    releases_visit(look_for_names);
}

static void restore_backup(const Path *copy) {
    cJSON *then = read_answers(copy);
    Path data = path_in(copy, "data");
    program_free(program_run(ARGS("rm", "-r", data.text), NULL, EXIT_DONE));
    program_free(program_run(
        ARGS("slipwake-server", "restore", path_in(copy, "backup.db").text, "--data", data.text),
        NULL, EXIT_DONE));
    RealServer server = release_serve(copy, NULL);
    static const char *const questions[] = {"runs", "outbox", "bans", "ledger"};
    for (int i = 0; i < COUNT_OF(questions); i++) {
        expect_all_of(json_member(then, questions[i]), real_server_ask(&server, ARGS(questions[i])),
                      questions[i]);
    }
    real_server_free(&server);
    cJSON_Delete(then);
}

TEST(a_backup_restores) {
    releases_visit(restore_backup);
}

static bool outbox_is_empty(void *server) {
    const cJSON *outbox = real_server_ask(server, ARGS("outbox"));
    assert_int_equal(json_number(outbox, "parked"), 0);
    return json_number(outbox, "queued") == 0;
}

static void deliver(const Path *copy) {
    cJSON *then = read_answers(copy);
    const cJSON *waiting = json_member(json_member(then, "outbox"), "runs")->child;
    Path trust = path_format("trusted_keys=%s", json_text(then, "the server's key"));
    RealServer hub =
        real_server_start(ARGS("--content", path_in(copy, "content").text, "--set", trust.text));
    RealServer server = release_serve(copy, ARGS("--hub", hub.url));
    program_wait_until(server.program, outbox_is_empty, &server, "the outbox to empty");
    const cJSON *runs = json_member(real_server_ask(&hub, ARGS("runs")), "runs");
    assert_int_equal(cJSON_GetArraySize(runs), 1);
    assert_string_equal(json_text(runs->child, "run"), json_text(waiting, "run"));
    real_server_free(&server);
    real_server_free(&hub);
    cJSON_Delete(then);
}

TEST(a_waiting_run_reaches_a_hub) {
    releases_visit(deliver);
}

static void expect_entered(RealServer *server, bool interrupted) {
    real_server_wait_for(server, ARGS("ledger"), GUEST_NAME);
    const cJSON *sessions = json_member(real_server_ask(server, ARGS("ledger")), "sessions");
    assert_int_equal(cJSON_GetArraySize(sessions), 2);
    const cJSON *session = cJSON_GetArrayItem(sessions, 1);
    assert_int_equal(text_equal(json_text(session, "outcome"), "interrupted"), interrupted);
    assert_int_equal(json_number(session, "restores"), !interrupted);
}

static void resume_session(const Path *copy) {
    release_put_journal_back(copy, 0);
    RealServer server = release_serve(copy, NULL);
    Program *station = release_station(copy, &server);
    program_wait_for_text(server.program, "everyone is back");
    /* This only saves time: on a slow machine the game may have ended by itself. */
    Program *end =
        program_start(ARGS("slipwake-ctl", "--data", server.data.text, "end", "main"), NULL);
    program_wait(end);
    program_free(end);
    expect_entered(&server, false);
    program_stop(station);
    real_server_free(&server);
}

TEST(an_unfinished_session_goes_on_with_its_enrolled_station) {
    releases_visit(resume_session);
}

static void close_session(const Path *copy) {
    release_put_journal_back(copy, 24 * 60 * 60 * MS_PER_S);
    RealServer server = release_serve(copy, NULL);
    expect_entered(&server, true);
    real_server_free(&server);
}

TEST(an_unfinished_session_of_yesterday_is_entered) {
    releases_visit(close_session);
}
