/* Holds the operator's documents to the tables. SLIPWAKE_UPDATE_DOCS=1 rewrites the two that are
 * generated. */
#include "proto/console/columns.h"
#include "proto/host/files.h"
#include "server/console/command.h"
#include "server/process/metrics.h"
#include "tests/support/test.h"

#include <stdlib.h>

#define TABLES_BEGIN "<!-- The rest is generated from the command table. -->\n"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

static Buffer read_document(const char *path) {
    Buffer text = {0};
    Error error;
    assert_that(source_read_text(path, &text, &error), "%s", error.text);
    return text;
}

static void assert_file_is(const char *path, Buffer *expected) {
    if (getenv("SLIPWAKE_UPDATE_DOCS")) {
        assert_true(files_write(path, buffer_bytes(expected), FILE_ORDINARY, &(Error){0}));
    }
    Buffer present = read_document(path);
    assert_that(bytes_equal(buffer_bytes(&present), buffer_bytes(expected)),
                "%s differs from its table; run this with SLIPWAKE_UPDATE_DOCS=1", path);
    buffer_free(&present);
    buffer_free(expected);
}

TEST(the_command_reference_equals_the_table) {
    Buffer page = read_document("docs/commands.md");
    const char *tables = strstr(buffer_text(&page), TABLES_BEGIN);
    assert_non_null(tables);
    buffer_truncate(&page, (size_t)(tables - buffer_text(&page)) + strlen(TABLES_BEGIN));
    commands_write_reference(&page);
    assert_file_is("docs/commands.md", &page);
}

TEST(the_sample_config_equals_the_table) {
    Buffer sample = {0};
    config_write_sample(&sample);
    assert_file_is("deploy/server.json", &sample);
}

TEST(no_two_commands_share_a_name) {
    for (int i = 0; i < command_count(); i++) {
        for (int j = 0; j < i; j++) {
            assert_string_not_equal(command_at(i).name, command_at(j).name);
        }
    }
}

/* Finds the next name that follows `lead`, and moves *text past it. */
static bool next_name(const char **text, const char *lead, Cell *name) {
    const char *found = strstr(*text, lead);
    if (!found) {
        return false;
    }
    found += strlen(lead);
    *text = found + strspn(found, NAME_LETTERS);
    return text_format(name->text, CELL_SIZE, "%.*s", (int)(*text - found), found);
}

static bool is_named_in(const Buffer *text, const char *lead, const char *name) {
    Cell found;
    for (const char *at = buffer_text(text); next_name(&at, lead, &found);) {
        if (text_equal(found.text, name)) {
            return true;
        }
    }
    return false;
}

TEST(the_runbook_gives_only_commands_and_settings_that_exist) {
    Buffer runbook = read_document("docs/runbook.md");
    Error error;
    Cell name;
    int count = 0;
    for (const char *at = buffer_text(&runbook); next_name(&at, "slipwake-ctl ", &name); count++) {
        assert_that(text_equal(name.text, "top") || name.text[0] == '-' ||
                        command_find(name.text, &(Command){0}, &error),
                    "%s", error.text);
    }
    for (const char *at = buffer_text(&runbook); next_name(&at, "ctl set ", &name); count++) {
        assert_that(setting_find(name.text, &error), "%s", error.text);
    }
    assert_true(count > 20);
    buffer_free(&runbook);
}

TEST(every_alert_has_its_entry_in_the_runbook) {
    Buffer alerts = read_document("deploy/monitoring/alerts.yml");
    Buffer anchors = read_document("docs/runbook.md");
    for (uint8_t *at = anchors.data; *at; at++) {
        *at = *at == ' ' ? '-' : (*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    Cell name;
    int count = 0;
    for (const char *at = buffer_text(&alerts); next_name(&at, "runbook.md#", &name); count++) {
        assert_that(is_named_in(&anchors, "\n##-", name.text), "no entry for %s", name.text);
    }
    assert_true(count > 0);
    buffer_free(&alerts);
    buffer_free(&anchors);
}

TEST(alerts_and_the_dashboard_use_only_metrics_that_exist) {
    const char *const paths[] = {"deploy/monitoring/alerts.yml",
                                 "deploy/monitoring/grafana-dashboard.json", "docs/operating.md"};
    Buffer metrics = {0};
    metrics_write(&(Vitals){0}, 0, &metrics);
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Buffer text = read_document(paths[i]);
        Cell name;
        int count = 0;
        for (const char *at = buffer_text(&text); next_name(&at, "slipwake_", &name); count++) {
            assert_that(is_named_in(&metrics, "slipwake_", name.text), "%s: slipwake_%s", paths[i],
                        name.text);
        }
        assert_true(count > 0);
        buffer_free(&text);
    }
    buffer_free(&metrics);
}
