/* The script behind every shell's completion, on the real programs. */
#include "shared/core/text.h"
#include "shared/modes/mode.h"
#include "tests/support/operator_rig.h"

#include <stdlib.h>

enum { WORDS_MAX = 16 };

/* `words` begin with the program's name, and the last is the one being typed. */
static void expect_offers(const char *const *words, const char *expected) {
    Path program;
    text_format(program.text, sizeof program.text, "%s/%s", getenv("SLIPWAKE_BUILD"), words[0]);
    const char *arguments[WORDS_MAX] = {"deploy/completion/complete.sh", program.text};
    for (int i = 1; words[i]; i++) {
        arguments[i + 1] = words[i];
    }
    Program *script = program_run(arguments, NULL, EXIT_DONE);
    assert_string_equal(program_output(script), expected);
    assert_string_equal(program_errors(script), "");
    program_free(script);
}

TEST(flags_and_commands_come_from_the_programs_help) {
    expect_offers(ARGS("slipwake", "--conn"), "--connect\n");
    expect_offers(ARGS("slipwake", "--json", "ke"), "key\n");
    expect_offers(ARGS("slipwake", "--profile", "key", "key", ""), "show\nexport\nimport\n");
    expect_offers(ARGS("slipwake-server", "sim"), "simulate\n");
    expect_offers(ARGS("slipwake-server", "simulate", "--rec"), "--record\n");
    expect_offers(ARGS("slipwake-server", "--rec"), "");
    expect_offers(ARGS("slipwake-load", "--roo"), "--rooms\n");
}

TEST(a_value_is_completed_by_its_kind) {
    expect_offers(ARGS("slipwake", "--quality", ""), "low\nhigh\n");
    expect_offers(ARGS("slipwake", "--quality=h"), "--quality=high\n");
    expect_offers(ARGS("slipwake", "--name", ""), "");
    expect_offers(ARGS("slipwake", "key", "import", ""), ":files\n");
    expect_offers(ARGS("slipwake-server", "verify", ""), ":files\n");
    expect_offers(ARGS("slipwake-server", "--data", ""), ":folders\n");
    expect_offers(ARGS("slipwake-server", "--set", "time_z"), "time_zone=\n");

    Buffer modes = {0};
    for (int i = 0; i < mode_count(); i++) {
        buffer_printf(&modes, "%s\n", mode_at(i)->name);
    }
    expect_offers(ARGS("slipwake", "--mode", ""), buffer_text(&modes));
    buffer_free(&modes);
}

TEST(the_consoles_words_come_from_the_running_server) {
    expect_offers(ARGS("slipwake-ctl", ""), "top\n");
    RealServer server = real_server_start(NULL);
    real_server_tell(&server, ARGS("create", "the $final"));
    expect_offers(ARGS("slipwake-ctl", "--data", server.data.text, "shut"), "shutdown\n");
    expect_offers(ARGS("slipwake-ctl", "--data", server.data.text, "start", ""), "the $final\n");
    real_server_free(&server);
}
