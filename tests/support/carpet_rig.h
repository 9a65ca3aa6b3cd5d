/* carpet_rig.h: small carpet levels, painted into a content folder as the level "test".
 *
 *     Path content = test_folder();
 *     carpet_paint(&content, "arch", 200, DOTS({0, 0, 100}));
 *     Game *game = carpet_game(&content, 1); */
#pragma once

#include "shared/game/game.h"
#include "shared/modes/carpet/duel.h"
#include "tests/support/png_writer.h"

enum { RIG_COLUMNS = 33 };

/* A thing's foot, in metres. */
typedef struct {
    int x;
    int y;
    int row;
} Dot;

#define DOTS(...) (const Dot[]){__VA_ARGS__}, COUNT_OF(((const Dot[]){__VA_ARGS__}))

/* Release its pixels by free. */
Image carpet_layer(int rows, const Dot *dots, int count);
Path carpet_paint(const Path *content, const char *kind, int rows, const Dot *dots, int count);
/* A kind whose sprite is a box of one opacity, at 8 pixels to the metre. */
void carpet_draw_box(const Path *content, const char *kind, int width_m, int height_m,
                     uint8_t alpha);

/* NULL on failure. */
World *carpet_world(const Path *content, const char *level, Error *error);
/* With the countdown over. */
Game *carpet_game(const Path *content, int people);
Flier *carpet_flier(const Game *game, int seat);

/* How often each event has happened to seat 0. */
typedef struct {
    int events[CARPET_EVENT_COUNT];
} Tally;

/* With nobody steering, until seat 0 has passed a row or has this event, or the game is over. */
Tally carpet_coast(Game *game, int to_row, CarpetEvent until);
#define NO_EVENT CARPET_EVENT_COUNT
