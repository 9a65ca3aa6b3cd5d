#include "shared/core/text.h"
#include "tests/support/real_server.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_one_line(Program *program, int status, const char *cause) {
    program_expect_status(program, status);
    const char *errors = program_errors(program);
    assert_contains(errors, cause);
    assert_that(text_starts_with(errors, "slipwake: ") &&
                    strcspn(errors, "\n") + 1 == strlen(errors),
                "not one line: %s", errors);
    assert_string_equal(program_output(program), "");
    program_free(program);
}

TEST(help_and_version_go_to_standard_output) {
    Program *help = program_run(ARGS("slipwake", "--help"), NULL, EXIT_DONE);
    assert_contains(program_output(help), "--connect HOST:PORT");
    assert_contains(program_output(help), "key export FILE");
    program_free(help);
    Program *version = program_run(ARGS("slipwake", "--version"), NULL, EXIT_DONE);
    assert_string_equal(program_output(version), "slipwake " SLIPWAKE_VERSION "\n");
    program_free(version);
}

TEST(wrong_usage_gets_one_line_and_status_2) {
    const struct {
        const char *const *arguments;
        const char *cause;
    } cases[] = {
        {ARGS("slipwake", "--lapz", "1"), "did you mean --laps?"},
        {ARGS("slipwake", "--laps", "0"), "--laps must be a whole number from 1 to 20"},
        {ARGS("slipwake", "--mode", "chess"), "hover"},
        {ARGS("slipwake", "--quality", "ultra"), "low or high"},
        {ARGS("slipwake", "--size", "640"), "like 1280x720"},
        {ARGS("slipwake", "--name", "two\nlines"), "--name must be"},
        {ARGS("slipwake", "--course", "circuits/a.csv"), "--content DIR"},
        {ARGS("slipwake", "--hub", "ftp://127.0.0.1"), "--hub"},
        {ARGS("slipwake", "--at", "3"), "--at needs --screenshot"},
        {ARGS("slipwake", "--spectate"), "needs --connect"},
        {ARGS("slipwake", "--screen", "main"), "needs --connect"},
        {ARGS("slipwake", "submit", "run"), "needs --hub"},
        {ARGS("slipwake", "replay"), "usage: slipwake replay FILE"},
        {ARGS("slipwake", "reply", "run"), "did you mean replay?"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_one_line(program_start(cases[i].arguments, NULL), EXIT_USAGE, cases[i].cause);
    }
}

TEST(what_cannot_be_played_gets_one_line_and_status_1) {
    Path content = test_folder();
    Path junk = test_write(&content, "tuning.json", "{\n\"hover\": nonsense}");
    expect_one_line(program_start(ARGS("slipwake"), NULL), EXIT_FAILED, "no display");
    expect_one_line(program_start(ARGS("slipwake", "--headless", "--course", "nowhere"), NULL),
                    EXIT_FAILED, "nowhere");
    expect_one_line(program_start(ARGS("slipwake", "--headless", "--content", content.text), NULL),
                    EXIT_FAILED, "tuning.json:2");
    expect_one_line(program_start(ARGS("slipwake", "replay", junk.text, "--headless"), NULL),
                    EXIT_FAILED, "tuning.json: ");
    expect_one_line(program_start(ARGS("slipwake", "--headless", "--profile", junk.text), NULL),
                    EXIT_FAILED, "tuning.json");
}

TEST(a_server_that_is_not_there_is_named) {
    /* A port of our own on which nothing answers. */
    int silent = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in bound = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(silent, (struct sockaddr *)&bound, sizeof bound), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&bound, &(socklen_t){sizeof bound}), 0);
    AddressText address = address_text((Address){LOOPBACK_HOST, ntohs(bound.sin_port)});
    expect_one_line(program_start(ARGS("slipwake", "--headless", "--connect", address.text), NULL),
                    EXIT_FAILED, address.text);
    close(silent);
}

static HexText player_after(const char *const *arguments, const Path *home) {
    Program *program = program_run(arguments, &(ProgramDef){.home = home}, EXIT_DONE);
    HexText player;
    text_copy(player.text, sizeof player.text, json_text(program_json(program), "player"));
    program_free(program);
    return player;
}

TEST(a_key_moves_to_another_machine_and_none_is_lost) {
    Path here = test_folder();
    Path there = test_folder();
    Path file = path_in(&here, "me.key");
    HexText mine = player_after(ARGS("slipwake", "key", "export", file.text, "--json"), &here);
    HexText theirs = player_after(ARGS("slipwake", "key", "show", "--json"), &there);
    assert_string_not_equal(mine.text, theirs.text);
    struct stat about;
    assert_int_equal(stat(file.text, &about), 0);
    assert_int_equal(about.st_mode & 0777, 0600);
    expect_one_line(
        program_start(ARGS("slipwake", "key", "export", file.text), &(ProgramDef){.home = &there}),
        EXIT_FAILED, "already exists");

    player_after(ARGS("slipwake", "key", "import", file.text, "--json"), &there);
    assert_string_equal(player_after(ARGS("slipwake", "key", "show", "--json"), &there).text,
                        mine.text);
    Path kept = path_in(&there, ".local/share/slipwake/profile/player.key.old-1");
    assert_string_equal(
        player_after(ARGS("slipwake", "key", "import", kept.text, "--json"), &there).text,
        theirs.text);
}

TEST(a_changed_server_key_is_refused_until_it_is_forgotten) {
    RealServer server = real_server_start(NULL);
    Path profile = test_folder();
    char line[PATH_SIZE];
    text_format(line, sizeof line, "%s %064d\n", server.address, 1);
    test_write(&profile, "known_servers", line);
    const char *const *play =
        ARGS("slipwake", "--headless", "--connect", server.address, "--profile", profile.text);
    const char *const *forget =
        ARGS("slipwake", "forget", server.address, "--profile", profile.text);
    expect_one_line(program_start(play, NULL), EXIT_FAILED, "slipwake forget 127.0.0.1:");
    program_free(program_run(forget, NULL, EXIT_DONE));
    expect_one_line(program_start(forget, NULL), EXIT_FAILED, "holds no key");
    Program *client = program_start(play, NULL);
    program_wait_for_text(client, "In room");
    program_stop(client);
    real_server_free(&server);
}
