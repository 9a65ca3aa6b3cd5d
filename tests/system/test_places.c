/* Where the programs look when they are not told: XDG's folders, and the system's services. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#define ON_LOOPBACK "--bind", "127.0.0.1", "--port", "0"

static void expect_found(const ProgramDef *def, const char *part, int status) {
    Program *ctl = program_run(ARGS("slipwake-ctl", "get", "name"), def, status);
    assert_contains(status == EXIT_DONE ? program_output(ctl) : program_errors(ctl), part);
    program_free(ctl);
}

static Program *serve(const char *const *arguments, const ProgramDef *def) {
    Program *server = program_start(arguments, def);
    program_wait_for_json(server);
    return server;
}

TEST(a_server_reads_the_users_config_unless_it_is_private_or_given_another) {
    Path home = test_folder();
    const ProgramDef def = {.home = &home};
    test_write(&home, ".config/slipwake/server.json", "{\"name\": \"At home\"}");
    Path other = test_write(&home, "other.json", "{\"name\": \"Other\"}");

    Program *server = serve(ARGS("slipwake-server", "--json", ON_LOOPBACK), &def);
    expect_found(&def, "At home", EXIT_DONE);
    program_stop(server);
    server = serve(ARGS("slipwake-server", "--json", ON_LOOPBACK, "--config", other.text), &def);
    expect_found(&def, "Other", EXIT_DONE);
    program_stop(server);
    server = serve(ARGS("slipwake-server", "--json", "--private"), &def);
    expect_found(&def, "from: default", EXIT_DONE);
    program_stop(server);
}

TEST(xdg_variables_move_the_config_and_a_backup_follows_the_config) {
    Path home = test_folder();
    Path variable;
    text_format(variable.text, sizeof variable.text, "XDG_CONFIG_HOME=%s/mes réglages", home.text);
    const ProgramDef def = {.home = &home, .environment = ARGS(variable.text)};
    test_write(&home, "mes réglages/slipwake/server.json", "{\"data\": \"../../kept\"}");
    program_stop(serve(ARGS("slipwake-server", "--json", ON_LOOPBACK), &def));
    assert_true(source_exists(path_in(&home, "kept/scores.db").text));
    Path backup = path_in(&home, "copy.db");
    program_free(program_run(ARGS("slipwake-server", "backup", backup.text), &def, EXIT_DONE));
    assert_true(source_exists(backup.text));
}

TEST(a_players_settings_are_config_unless_a_profile_is_named) {
    Path home = test_folder();
    Path profile = path_in(&home, "profile");
    const ProgramDef def = {.home = &home};
    Path usual = test_write(&home, ".config/slipwake/settings.json", "{\"nmae\": 1}");
    Path named = test_write(&home, "profile/settings.json", "{\"nmae\": 1}");
    Program *client = program_run(ARGS("slipwake", "--headless", "--autopilot"), &def, EXIT_FAILED);
    assert_contains(program_errors(client), usual.text);
    program_free(client);
    client = program_run(ARGS("slipwake", "--headless", "--autopilot", "--profile", profile.text),
                         &def, EXIT_FAILED);
    assert_contains(program_errors(client), named.text);
    program_free(client);
}

/* A service has a home of its own, so it leaves no signpost in the operator's. */
static Program *start_service(const Path *home, const char *folder, const char *name) {
    Path data = path_in(home, folder);
    return serve(ARGS("slipwake-server", "--json", ON_LOOPBACK, "--data", data.text, "--set", name),
                 NULL);
}

TEST(the_console_finds_a_service_when_the_user_has_no_server) {
    Path home = test_folder();
    const ProgramDef def = {.home = &home};
    expect_found(&def, "no server is running as this user or as a service", EXIT_FAILED);
    Program *first = start_service(&home, "services/core-2", "name=Second core");
    expect_found(&def, "Second core", EXIT_DONE);
    Program *second = start_service(&home, "services/core-10", "name=Tenth core");
    expect_found(&def, "services/core-2, ", EXIT_FAILED);
    Program *hub = start_service(&home, "services/server", "name=Main service");
    expect_found(&def, "Main service", EXIT_DONE);
    Program *own = serve(ARGS("slipwake-server", "--json", ON_LOOPBACK, "--set", "name=Own"), &def);
    expect_found(&def, "Own", EXIT_DONE);
    program_stop(own);
    program_stop(hub);
    program_stop(first);
    expect_found(&def, "Tenth core", EXIT_DONE);
    program_stop(second);
}
