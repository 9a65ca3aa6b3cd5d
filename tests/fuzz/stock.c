#include "tests/fuzz/stock.h"

#include "shared/core/memory.h"
#include "tests/support/circuits.h"
#include "tests/support/png_writer.h"
#include "tests/support/raft_script.h"

enum { BATS = 12, COLUMNS = 24, ROWS = 160, SPRITE_ROWS = 8, THING_SPACING = 331 };

static const char *const courses[STOCK_COURSES][2] = {
    {"hover", "oval"}, {"hover", "oval@arcade"}, {"hover", "oval@trial"},
    {"raft", "short"}, {"tube", "lagoon"},       {"carpet", "tiny"},
};

/* Bright dots, `spacing` pixels apart. */
static void write_dots(const Path *content, const char *folder, const char *name, int rows,
                       int spacing) {
    Pixel pixels[COLUMNS * ROWS] = {0};
    char path[PATH_SIZE];
    for (int i = 0; i < COLUMNS * rows; i += spacing) {
        uint8_t grey = (uint8_t)(1 + i % 3 * 40);
        pixels[i] = (Pixel){grey, grey, grey, UINT8_MAX};
    }
    text_format(path, sizeof path, "%s/%s.png", folder, name);
    png_write(content, path, &(Image){COLUMNS, rows, pixels}, (PngForm){0});
}

static void write_courses(const Path *content) {
    static const char *const kinds[] = {"tree", "ring", "bird", "cloud"};
    circuit_write_small(content, "oval");
    raft_write_short_script(content, "short", BATS);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        write_dots(content, "levels/tiny", kinds[i], ROWS, THING_SPACING + 7 * i);
        write_dots(content, "sprites", kinds[i], SPRITE_ROWS, 3);
    }
}

void *stock_prepare(void) {
    Stock *stock = NEW(Stock);
    Error error;
    stock->content = test_folder();
    write_courses(&stock->content);
    stock->library = library_open(stock->content.text, &error);
    assert_that(stock->library, "%s", error.text);
    for (int i = 0; i < STOCK_COURSES; i++) {
        const Mode *mode = mode_find(courses[i][0], &error);
        stock->names[i] = courses[i][1];
        stock->worlds[i] = library_load(stock->library, mode, courses[i][1], &error);
        assert_that(stock->worlds[i], "%s", error.text);
    }
    return stock;
}

RoomPlan stock_plan(const Stock *stock, int course, int bots) {
    const Mode *mode = stock->worlds[course]->mode;
    RoomPlan plan = {
        .laps = min_int(mode->default_laps, 1), .bots = bots, .players = 1, .skip_briefing = true};
    text_copy(plan.mode, sizeof plan.mode, mode->name);
    text_copy(plan.course, sizeof plan.course, stock->names[course]);
    return plan;
}
