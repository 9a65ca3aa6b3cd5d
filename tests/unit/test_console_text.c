#include "client/ctl/top_state.h"
#include "proto/console/line.h"
#include "server/console/arguments.h"
#include "tests/support/test.h"

#include <locale.h>

#define MARK "\xE2\x80\x8E"

TEST(any_word_survives_a_line) {
    const char *const words[] = {"kick",    "",       "two words", "don't",
                                 "a\"b\\c", "back\\", "名 前",     "\""};
    Buffer text = {0};
    Line line;
    for (int i = 0; i < COUNT_OF(words); i++) {
        line_append(&text, words[i]);
    }
    assert_true(line_split(buffer_text(&text), &line, &(Error){0}));
    assert_int_equal(line.count, COUNT_OF(words));
    for (int i = 0; i < COUNT_OF(words); i++) {
        assert_string_equal(line.words[i], words[i]);
    }
    line_free(&line);
    buffer_free(&text);
}

TEST(a_broken_line_says_how) {
    const char *const cases[][2] = {{"say \"open", "quote"},
                                    {"say \"open\\", "quote"},
                                    {"say \x1b[2J", "control"},
                                    {"say \xFF", "UTF-8"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Line line;
        Error error;
        assert_false(line_split(cases[i][0], &line, &error));
        assert_contains(error.text, cases[i][1]);
        line_free(&line);
    }
}

/* Each parameter's value between commas, or the error. */
static void assert_reads(const char *usage, const char *typed, const char *expected) {
    Arguments arguments = arguments_of_usage(usage);
    Buffer read = {0};
    Line line;
    Error error;
    assert_true(line_split(typed, &line, &error));
    if (arguments_take(&arguments, line.words, line.count, &error) &&
        arguments_are_whole(&arguments, &error)) {
        for (int i = 0; i < arguments.count; i++) {
            const char *value = arguments.parameters[i].value;
            buffer_printf(&read, "%s%s", i ? "," : "", value ? value : "-");
        }
        assert_string_equal(buffer_text(&read), expected);
    } else {
        assert_contains(error.text, expected);
    }
    buffer_free(&read);
    arguments_free(&arguments);
    line_free(&line);
}

TEST(a_usage_line_is_a_grammar) {
    const char *ban = "WHO [SPAN] [REASON...]";
    assert_reads(ban, "Io", "Io,-,-");
    assert_reads(ban, "Io 2h too  fast", "Io,2h,too fast");
    assert_reads(ban, "Io too fast 2h", "Io,-,too fast 2h");
    assert_reads(ban, "Io 2hours", "SPAN must be like 90s");
    assert_reads(ban, "", "WHO is missing");

    const char *create = "NAME [laps=N] [practice=yes|no]";
    assert_reads(create, "laps=0 pit practice=no", "pit,0,no");
    assert_reads(create, "pit laps=many", "laps must be a whole number from 0 to 1000");
    assert_reads(create, "pit practice=ye", "practice must be yes|no");
    assert_reads(create, "pit lap=3", "did you mean laps=?");
    assert_reads(create, "pit laps=1 laps=2", "laps is given twice");
    assert_reads(create, "pit stop", "\"stop\" is one word too many");
    assert_reads("[room=ROOM] TEXT...", "room=pit go to room=two", "pit,go to room=two");
    assert_reads("ROOM [COUNT]", "pit 0", "COUNT must be a whole number from 1");
}

static void assert_fits(const char *text, int width, Align align, const char *expected) {
    Buffer out = {0};
    columns_fit(&out, text, width, align);
    assert_string_equal(buffer_text(&out), expected);
    assert_int_equal(columns_width(buffer_text(&out)), width);
    buffer_free(&out);
}

TEST(every_script_fills_exactly_its_columns) {
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    assert_fits("Io", 4, ALIGN_RIGHT, "  Io");
    assert_fits("Amalthea", 4, ALIGN_LEFT, "Ama~");
    assert_fits("流れ星", 6, ALIGN_LEFT, "流れ星");
    assert_fits("流れ星", 4, ALIGN_LEFT, "流~ ");
    assert_fits("e\xCC\x81", 2, ALIGN_LEFT, "e\xCC\x81 ");
    assert_fits("שלום", 5, ALIGN_LEFT, MARK "שלום" MARK " ");
    assert_fits("👩🏽\xE2\x80\x8D🚀", 4, ALIGN_LEFT, "👩🚀");
    assert_fits("a\x1b", 2, ALIGN_LEFT, "a?");
    setlocale(LC_CTYPE, "C");
    assert_fits("流れ星", 4, ALIGN_LEFT, "??? ");
}

static void see(Top *top, const char *players) {
    Cell json;
    text_format(json.text, CELL_SIZE, "{\"rooms\":[{\"name\":\"the pit\"}],\"players\":[%s]}",
                players);
    top_take_overview(top, cJSON_Parse(json.text));
}

static void press(Top *top, const char *keys) {
    while (*keys) {
        top_press(top, text_next_character(&keys));
    }
}

TEST(top_acts_on_whom_it_asked_about_however_the_list_moves) {
    Top top = {0};
    see(&top, "{\"id\":1},{\"id\":2},{\"id\":3}");
    press(&top, "\t");
    top_press(&top, TOP_DOWN);
    see(&top, "{\"id\":2},{\"id\":3}");
    press(&top, "k");
    see(&top, "{\"id\":3}");
    press(&top, "ykn\tp+eym星é");
    top_press(&top, TOP_ERASE);
    press(&top, " \"\n");
    assert_string_equal(buffer_text(&top.commands), "kick 2\npause \"the pit\"\n"
                                                    "add-bots \"the pit\"\nend \"the pit\"\n"
                                                    "say \"星 \\\"\"\n");
    top_free(&top);
}

TEST(top_forgets_a_question_when_the_server_goes) {
    Top top = {0};
    see(&top, "{\"id\":1}");
    press(&top, "\tk");
    top_lose_server(&top);
    see(&top, "{\"id\":1}");
    press(&top, "y");
    assert_int_equal(top.commands.size, 0);
    top_free(&top);
}
