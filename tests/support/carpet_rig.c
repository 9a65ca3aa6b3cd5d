#include "tests/support/carpet_rig.h"

#include "shared/content/library.h"
#include "shared/core/memory.h"

Image carpet_layer(int rows, const Dot *dots, int count) {
    Image layer = {RIG_COLUMNS, rows, NEW_ARRAY(Pixel, RIG_COLUMNS * rows)};
    for (int i = 0; i < count; i++) {
        uint8_t grey = (uint8_t)(GROUND_BRIGHTNESS + dots[i].y * BRIGHTNESS_PER_M);
        layer.pixels[(rows - 1 - dots[i].row) * RIG_COLUMNS + RIG_COLUMNS / 2 + dots[i].x] =
            (Pixel){grey, grey, grey, UINT8_MAX};
    }
    return layer;
}

Path carpet_paint(const Path *content, const char *kind, int rows, const Dot *dots, int count) {
    char name[PATH_SIZE];
    text_format(name, sizeof name, "levels/test/%s.png", kind);
    Image layer = carpet_layer(rows, dots, count);
    Path path = png_write(content, name, &layer, (PngForm){0});
    free(layer.pixels);
    return path;
}

void carpet_draw_box(const Path *content, const char *kind, int width_m, int height_m,
                     uint8_t alpha) {
    char name[PATH_SIZE];
    text_format(name, sizeof name, "sprites/%s.png", kind);
    Image box = {width_m * 8, height_m * 8, NEW_ARRAY(Pixel, width_m * height_m * 64)};
    for (int i = 0; i < box.width * box.height; i++) {
        box.pixels[i] = (Pixel){UINT8_MAX, 0, UINT8_MAX, alpha};
    }
    png_write(content, name, &box, (PngForm){0});
    free(box.pixels);
}

World *carpet_world(const Path *content, const char *level, Error *error) {
    Library *library = library_open(content ? content->text : NULL, error);
    World *world = library ? library_load(library, &carpet_mode, level, error) : NULL;
    library_release(library);
    return world;
}

Game *carpet_game(const Path *content, int people) {
    Error error;
    World *world = carpet_world(content, "test", &error);
    assert_that(world, "%s", error.text);
    GameDef def = {0};
    for (int seat = 0; seat < people; seat++) {
        def.seats[seat].occupant = SEAT_PERSON;
    }
    Game *game = game_create(world, &def);
    world_release(world);
    while (game->sim.tick < GO_TICK) {
        game_step(game, (Input[SEATS_MAX]){0});
    }
    return game;
}

Flier *carpet_flier(const Game *game, int seat) {
    return &((Duel *)game->sim.state)->riders[seat].flier;
}

Tally carpet_coast(Game *game, int to_row, CarpetEvent until) {
    Tally tally = {0};
    while (carpet_flier(game, 0)->z < to_row * STEPS_PER_M && !game_over(game) &&
           (until == NO_EVENT || tally.events[until] == 0)) {
        game_step(game, (Input[SEATS_MAX]){0});
        for (int i = 0; i < game->events.count; i++) {
            const Event *event = &game->events.items[i];
            tally.events[event->kind] += event->values[CARPET_EVENT_SEAT] == 0;
        }
    }
    return tally;
}
