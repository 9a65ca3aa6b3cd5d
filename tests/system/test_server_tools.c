/* slipwake-server's flags, its subcommands, and its start and end. */
#include "proto/host/files.h"
#include "shared/core/text.h"
#include "shared/track/circuit.h"
#include "tests/support/circuits.h"
#include "tests/support/operator_rig.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#define ON_LOOPBACK "--bind", "127.0.0.1", "--port", "0"

static void assert_fails(const char *const *arguments, int status, const char *cause) {
    Program *program = program_run(arguments, NULL, status);
    const char *errors = program_errors(program);
    assert_contains(errors, cause);
    assert_that(strcspn(errors, "\n") + 1 == strlen(errors), "not one line: %s", errors);
    program_free(program);
}

static Cell value_from(const char *const *arguments, const char *path) {
    Program *program = program_run(arguments, NULL, EXIT_DONE);
    assert_non_null(value_at(program_json(program), path));
    Cell value = cell_of(value_at(program_json(program), path));
    program_free(program);
    return value;
}

TEST(both_programs_explain_themselves) {
    const char *const *const runs[] = {
        ARGS("Usage", "slipwake-server", "--help"),
        ARGS("--skill", "slipwake-server", "simulate", "--help"),
        ARGS("Usage", "slipwake-ctl", "--help"),
        ARGS(SLIPWAKE_VERSION, "slipwake-server", "--version"),
        ARGS(SLIPWAKE_VERSION, "slipwake-ctl", "--version"),
        ARGS("\"max_rooms\"", "slipwake-server", "sample-config"),
    };
    for (int i = 0; i < COUNT_OF(runs); i++) {
        Program *program = program_run(runs[i] + 1, NULL, EXIT_DONE);
        assert_contains(program_output(program), runs[i][0]);
        program_free(program);
    }
}

TEST(wrong_usage_gets_one_line_and_status_2) {
    const char *const *const runs[] = {
        ARGS("did you mean --port?", "slipwake-server", "--prot", "1"),
        ARGS("from 0 to 65535, got \"x\"", "slipwake-server", "--port", "x"),
        ARGS("did you mean \"max_rooms\"?", "slipwake-server", "--set", "max_roms=1"),
        ARGS("KEY=VALUE", "slipwake-server", "--set", "max_rooms"),
        ARGS("ADDR:PORT", "slipwake-server", "--http", "8080"),
        ARGS("did you mean \"simulate\"?", "slipwake-server", "simulat"),
        ARGS("hover", "slipwake-server", "simulate", "--mode", "golf"),
        ARGS("at most 4", "slipwake-server", "simulate", "--mode", "raft", "--bots", "5"),
        ARGS("at least 240", "slipwake-server", "simulate", "--mode", "raft", "--time-limit", "9"),
        ARGS("needs a REPLAY", "slipwake-server", "verify"),
        ARGS("too many", "slipwake-server", "check", "a", "b"),
        ARGS("did you mean --data?", "slipwake-ctl", "--date", "x"),
    };
    for (int i = 0; i < COUNT_OF(runs); i++) {
        assert_fails(runs[i] + 1, EXIT_USAGE, runs[i][0]);
    }
}

TEST(a_bad_file_stops_the_start_with_one_line) {
    Path folder = test_folder();
    Path config = test_write(&folder, "server.json", "{\n  \"max_rooms\": 0\n}");
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--config", config.text), EXIT_FAILED,
                 "server.json:2: max_rooms must be");
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--config", "/no/such.json"), EXIT_FAILED,
                 "/no/such.json");
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--data", config.text), EXIT_FAILED,
                 "Not a directory");
    test_write(&folder, "tuning.json", "{\"hover\": {\n\"kestrel\": {\"mass\": 1}}}");
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--content", folder.text), EXIT_FAILED,
                 "tuning.json:2: unknown key \"mass\"");
    test_write(&folder, "bans.json", "{\"bans\": [");
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--data", folder.text), EXIT_FAILED,
                 "bans.json:1:");
    assert_fails(ARGS("slipwake-ctl", "--data", folder.text, "status"), EXIT_FAILED,
                 "no server is running");
}

TEST(a_folder_and_a_port_each_have_one_server) {
    RealServer server = real_server_start(NULL);
    char port[TIME_TEXT_SIZE];
    text_format(port, sizeof port, "%d", server.port);
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--data", server.data.text), EXIT_FAILED,
                 "another server (process");
    assert_fails(ARGS("slipwake-server", "--bind", "127.0.0.1", "--port", port), EXIT_FAILED, port);
    assert_fails(ARGS("slipwake-server", ON_LOOPBACK, "--http", server.url + strlen("http://")),
                 EXIT_FAILED, "in use");

    struct stat status;
    assert_int_equal(stat(path_in(&server.data, "console.sock").text, &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0660);
    assert_int_equal(stat(path_in(&server.data, "server.key").text, &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0600);

    HexText key = server.key;
    real_server_kill(&server);
    real_server_start_again(&server, ARGS("--http", "off"), NULL);
    assert_string_equal(server.key.text, key.text);
    assert_int_equal(status_number(&server, "http_port"), 0);
    assert_int_equal(status_number(&server, "rcon_port"), 0);
    real_server_free(&server);
}

static Program *find_status(const Path *home, int status) {
    return program_run(ARGS("slipwake-ctl", "--json", "status"), &(ProgramDef){.home = home},
                       status);
}

static void assert_finds(const Path *home, Program *server) {
    program_wait_for_json(server);
    Program *ctl = find_status(home, EXIT_DONE);
    assert_int_equal(number_at(program_json(ctl), "process.pid"), program_pid(server));
    program_free(ctl);
}

TEST(the_console_finds_the_server_by_itself) {
    Path home = test_folder();
    Path deep = path_in(&home, "a folder whose path is far longer than the hundred and seven bytes "
                               "that the address of a Unix socket can hold");
    const ProgramDef def = {.home = &home};
    program_free(find_status(&home, EXIT_FAILED));

    Program *solo = program_start(ARGS("slipwake-server", "--json", "--private"), &def);
    assert_finds(&home, solo);
    Program *named =
        program_start(ARGS("slipwake-server", "--json", ON_LOOPBACK, "--data", deep.text), &def);
    assert_finds(&home, named);

    RealServer second = {.data = test_folder()};
    real_server_start_again(&second, NULL, &def);
    Program *puzzled = find_status(&home, EXIT_FAILED);
    assert_contains(program_errors(puzzled), "2 servers are running");
    program_free(puzzled);

    Program *usual = program_start(ARGS("slipwake-server", "--json", ON_LOOPBACK), &def);
    assert_finds(&home, usual);
    program_stop(usual);
    real_server_kill(&second);
    assert_finds(&home, named);
    program_stop(named);
    program_stop(solo);
}

static bool is_gone(void *path) {
    return !source_exists(path);
}

TEST(a_private_server_ends_with_its_parent) {
    Path data = test_folder();
    Path socket = path_in(&data, "console.sock");
    Program *parent = program_start(
        ARGS("sh", "-c",
             "\"${SLIPWAKE_BUILD:-build}/slipwake-server\" --private --json --data \"$0\" & wait",
             data.text),
        NULL);
    Program *clock = program_start(ARGS("sleep", "3600"), NULL);
    program_wait_for_json(parent);
    assert_true(source_exists(socket.text));
    program_signal(parent, SIGKILL);
    program_wait_until(clock, is_gone, socket.text, "the server's end");
    program_free(clock);
    program_free(parent);
}

TEST(a_simulation_repeats_and_its_replay_verifies) {
    Path folder = test_folder();
    Path replay = path_in(&folder, "race.slipreplay");
    Program *first = program_run(ARGS("slipwake-server", "simulate", "--mode", "hover", "--laps",
                                      "1", "--bots", "2", "--json", "--record", replay.text),
                                 NULL, EXIT_DONE);
    const cJSON *results = json_member(program_json(first), "results");
    const char *hash = json_text(program_json(first), "state_hash");
    assert_int_equal(cJSON_GetArraySize(results), 2);
    assert_true(json_is_true(results->child, "finished"));
    assert_true(json_number(results->child, "time_ms") > 0);
    assert_string_equal(
        value_from(ARGS("slipwake-server", "verify", replay.text, "--json"), "state_hash").text,
        hash);
    assert_string_not_equal(value_from(ARGS("slipwake-server", "simulate", "--laps", "1", "--bots",
                                            "2", "--json", "--skill", "0.3"),
                                       "state_hash")
                                .text,
                            hash);
    program_free(first);

    Buffer bytes = {0};
    Error error;
    assert_true(source_read(replay.text, MIB, &bytes, &error));
    bytes.data[bytes.size / 2] ^= 0x10;
    assert_true(files_write(replay.text, buffer_bytes(&bytes), FILE_ORDINARY, &error));
    buffer_free(&bytes);
    Program *altered =
        program_run(ARGS("slipwake-server", "verify", replay.text, "--json"), NULL, EXIT_FAILED);
    assert_false(json_is_true(program_json(altered), "valid"));
    assert_contains(program_errors(altered), "race.slipreplay: ");
    program_free(altered);
}

static Cell hash_of(const Path *path) {
    return value_from(ARGS("slipwake-server", "check", path->text, "--json"), "hash");
}

TEST(exported_content_means_the_same_as_the_built_in) {
    Path folder = test_folder();
    Path content = path_in(&folder, "mods");
    Path tuning = path_in(&content, "tuning.json");
    Path empty = test_write(&folder, "tuning.json", "{}");
    for (int i = 0; i < 2; i++) {
        program_free(program_run(ARGS("slipwake-server", "export", content.text), NULL, EXIT_DONE));
    }
    assert_string_equal(hash_of(&tuning).text, hash_of(&empty).text);
    Cell before = hash_of(&content);

    test_write(&content, "tuning.json", "{\"hover\": {\"kestrel\": {\"mass_kg\": 1001}}}");
    assert_fails(ARGS("slipwake-server", "export", content.text), EXIT_FAILED,
                 "nothing was written");
    assert_string_not_equal(hash_of(&tuning).text, hash_of(&empty).text);
    assert_string_not_equal(hash_of(&content).text, before.text);
}

TEST(check_measures_a_circuit_and_names_the_line_of_a_bad_one) {
    enum { POINTS = 60, RADIUS_M = 400 };
    Path folder = test_folder();
    Buffer csv = {0};
    buffer_printf(&csv, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n");
    for (int i = 0; i < POINTS; i++) {
        double angle = 2 * M_PI * i / POINTS;
        buffer_printf(&csv, "%.3f,%.3f,6,6\n", RADIUS_M * cos(angle), RADIUS_M * sin(angle));
    }
    Path ring = test_write(&folder, "circuits/ring.csv", buffer_text(&csv));
    Program *check = program_run(ARGS("slipwake-server", "check", ring.text, "--json"), NULL, 0);
    assert_near(json_number(program_json(check), "length_m"), 2 * M_PI * RADIUS_M * CIRCUIT_SCALE,
                5);
    program_free(check);
    assert_string_equal(value_from(ARGS("slipwake-server", "simulate", "--course", ring.text,
                                        "--laps", "1", "--bots", "1", "--json"),
                                   "course")
                            .text,
                        "ring");

    buffer_printf(&csv, "1,two,3,4\n");
    test_write(&folder, "circuits/ring.csv", buffer_text(&csv));
    assert_fails(ARGS("slipwake-server", "check", ring.text), EXIT_FAILED, "ring.csv:62: ");
    check = program_run(ARGS("slipwake-server", "check", folder.text), NULL, EXIT_FAILED);
    assert_contains(program_errors(check), "1 of 1 courses cannot be used");
    program_free(check);
    buffer_free(&csv);
}

TEST(check_passes_over_a_lock_file_and_names_a_course_that_no_room_could_ask_for) {
    Path folder = test_folder();
    circuit_write_small(&folder, "oval");
    test_write(&folder, "circuits/~$oval.csv", "locked by Ada");
    Program *check = program_run(ARGS("slipwake-server", "check", folder.text, "--json"), NULL, 0);
    assert_int_equal(json_number(program_json(check), "courses"), 1);
    program_free(check);

    circuit_write_small(&folder, "Circuit de Spa-Francorchamps");
    check = program_run(ARGS("slipwake-server", "check", folder.text), NULL, EXIT_FAILED);
    assert_contains(program_errors(check), "Francorchamps.csv: rename it; a course's name is 1 to");
    program_free(check);
}
