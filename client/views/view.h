/* view.h: how a mode looks, sounds and is steered, as a table of functions. One view serves play,
 * spectating, replays and the backdrop of a lobby; the app knows a mode through this alone.
 *
 * Each frame, between renderer_begin_frame and renderer_end_frame:
 *     view_steer   if a local player has a seat
 *     view_event   for each event whose time has come
 *     view_draw    the scene and its sound
 *     view_hud     unless menus cover it */
#pragma once

#include "client/audio/audio.h"
#include "client/input/controls.h"
#include "client/render/renderer.h"
#include "client/views/contests.h"
#include "client/views/hud.h"
#include "client/views/wearer.h"
#include "shared/game/scene.h"
#include "shared/game/world.h"

enum { GHOSTS_MAX = 4, FOLLOW_DIRECTOR = -1 };

typedef enum {
    CAMERA_PLAYER,    /* as the seat's player sees it: chase, or first person */
    CAMERA_TRACKSIDE, /* from outside */
    CAMERA_AUTOMATIC, /* cuts between shots */
    CAMERA_CHOICE_COUNT,
} CameraChoice;

/* One seat of another game on the same course, at the same time from the start. */
typedef struct {
    const Scene *scene;
    int seat;
    const char *name;         /* may be NULL */
    const SeatResult *result; /* how its run ends; may be NULL */
} Ghost;

/* What to show this frame. */
typedef struct {
    const Scene *scene; /* NULL, or one with nobody in it, shows the course alone */
    float dt_s;         /* how far the scene has moved on since the last frame: 0 while paused */
    CameraChoice camera;
    int seat;      /* the one followed, or FOLLOW_DIRECTOR for wherever the action is */
    bool local;    /* that seat is the local player's: it is predicted, and gets hints and rumble */
    bool backdrop; /* behind a menu, so quieter */
    int laps;      /* from the game's Rules */
    bool calm;     /* the player wants less motion and flashing: no shake, strobe or flicker */
    Device device; /* for hints */
    Legend legend;
    const char *names[SEATS_MAX]; /* NULL where there is none */
    Ghost ghosts[GHOSTS_MAX];
    int ghost_count;
    const Wearer *wearer; /* NULL unless the view surrounds a player in a headset */
} ViewFrame;

typedef struct {
    World *world;
    Renderer *renderer;
    Audio *audio;
} ViewContext;

/* What a lobby tells a newcomer. */
typedef struct {
    const char *tagline;
    const char *variant_title;        /* what the variants are: "Craft" */
    const char *const *variant_notes; /* one short line for each of Mode.variants, or NULL */
    const Hint *hints;
    int hint_count;
    const Hint *worn_hints; /* in a headset, where the gamepad's will not do; or NULL */
    int worn_hint_count;
    const GameKind *games; /* or NULL */
    int game_count;
    const Series *series; /* of its championship, from the easiest; or NULL */
    int series_count;
} Guide;

/* A mode's row in views.c. The functions below say what each does. */
typedef struct {
    const char *mode_name;
    Guide guide;
    bool captures_mouse;
    Posture posture; /* in a headset */
    /* What the context points to outlives the view. NULL on failure. */
    void *(*create)(const ViewContext *context, Error *error);
    void (*destroy)(void *view);
    void (*steer)(void *view, const ViewFrame *frame, const Controls *controls, Input *input);
    Rumble (*event)(void *view, const ViewFrame *frame, const Event *event);
    void (*draw)(void *view, const ViewFrame *frame);
    void (*hud)(void *view, const ViewFrame *frame);
    int (*followed)(const void *view);
    /* What suits the moment that was last drawn. */
    Music (*music)(const void *view, const ViewFrame *frame);
    bool (*medals)(const void *view, int laps, MedalTimes *medals); /* or NULL */
} ViewKind;

typedef struct View View;

/* Holds the world, and borrows the rest. NULL on failure, or if this build cannot show the mode. */
View *view_create(World *world, Renderer *renderer, Audio *audio, Error *error);
/* Takes NULL. */
void view_destroy(View *view);
const Guide *view_guide(const View *view);
/* NULL if this build cannot show the mode. */
const Guide *guide_of_mode(const Mode *mode);
/* Whether play wants the pointer hidden, and its movement as Controls.mouse. */
bool view_captures_mouse(const View *view);
Posture view_posture(const View *view);
/* False if there are none to win on its course. */
bool view_medals(const View *view, int laps, MedalTimes *medals);

/* Once a frame. The input serves for every tick until the next call. */
Input view_steer(View *view, const ViewFrame *frame, const Controls *controls);
/* Sounds and particles for something that happened. */
Rumble view_event(View *view, const ViewFrame *frame, const Event *event);
/* Moves cameras, effects and sound on by frame->dt_s, draws one scene, and asks for its music. */
void view_draw(View *view, const ViewFrame *frame);
/* Countdown, gauges, names and hints, on the renderer's canvas. */
void view_hud(View *view, const ViewFrame *frame);
/* The seat that the last view_draw followed, or FOLLOW_DIRECTOR if there was nobody. */
int view_followed(const View *view);
