/* stage.h: an offscreen window with sound rendered to memory, and a game of bots shown on it
 * through its mode's view. Benchmarks use it too, so a failure here ends the program.
 *
 *     Stage stage = stage_open((PixelSize){320, 180}, QUALITY_LOW);
 *     Show *show = show_open(&stage, "hover", "easy-1", 8, seed);
 *     show_skip(show, 10.0f);
 *     Picture picture = show_picture(show); */
#pragma once

#include "client/render/picture.h"
#include "client/views/view.h"
#include "shared/game/game.h"

typedef struct {
    GameWindow *window;
    Renderer *renderer;
    Audio *audio;
    PixelSize size;
} Stage;

/* Returns `result`, or prints the error and exits if it is NULL. */
void *stage_require(void *result, const Error *error);

Stage stage_open(PixelSize size, Quality quality);
void stage_close(Stage *stage);
/* Ends the renderer's frame, and reads it back. */
Picture stage_picture(const Stage *stage);

/* Change `frame`, `hud` and `inputs` freely. */
typedef struct {
    const Stage *stage;
    Game *game;
    View *view;
    ViewFrame frame; /* at first, seat 0 as its local player sees it */
    bool hud;
    Input inputs[SEATS_MAX]; /* for seats that game_set_seat has given to people */
    Rumble rumble;           /* the strongest asked for so far */
    double tick;
    Frame before;
    Frame after;
    Scene scene;
} Show;

/* Skilled bots on built-in content. A NULL course is the mode's default. */
Show *show_open(const Stage *stage, const char *mode, const char *course, int bots, uint64_t seed);
/* The same on any world. It takes over the caller's hold on that. */
Show *show_open_on(const Stage *stage, World *world, int bots, uint64_t seed);
void show_close(Show *show);
/* Plays on unseen and unheard, as fast as the game runs. */
void show_skip(Show *show, float seconds);
/* Plays on by one frame, and draws it. */
void show_frame(Show *show, float dt_s);
/* Plays on through frames of a few pixels, which settle cameras, trails and sound cheaply. */
void show_run(Show *show, float seconds, float frames_per_s);
/* Draws the present moment again, and reads it back. */
Picture show_picture(Show *show);
