/* pads.h: the gamepads, and whose they are. A pad that is unplugged keeps its place, so that it
 * comes back to the same player with the same neutral. */
#pragma once

#include "client/input/control_settings.h"
#include "client/input/presses.h"

#include <SDL.h>

enum { PADS_MAX = 8, PLAYERS_MAX = 4 };

typedef struct {
    char id[PAD_ID_SIZE];           /* "" if the place was never used */
    SDL_GameController *controller; /* NULL while it is unplugged */
    int player;
    uint32_t touched;        /* when it last was, as a count of all touches */
    bool pressed[PAD_CODES]; /* since the last frame */
    bool pulled[2];          /* each trigger, as a button */
    PressKind leaning[2];    /* what the left stick's x and y ask of a menu */
    PadFamily family;
    Uint32 rumble_ends_ms;
    float rumble_strength;

    bool has_sensors;
    bool tilts;
    Tilt tilt;
    Vec3 gyro_radps; /* waiting for the accelerometer's half of the sample */
    Uint64 sample_us;
} Pad;

/* What the players should be told. */
typedef struct {
    bool lacks_udev_rule; /* a Joy-Con came without its sensors */
    const Pad *clicked;   /* its stick was clicked, which levelled it or switched its tilt */
    int leaver;           /* the player who left, moving those after them up by one; or 0 */
    int button;           /* the code of one that went down, or UNBOUND */
} PadNews;

/* Those already plugged in arrive as events too. */
typedef struct {
    Pad items[PADS_MAX];
    int count;        /* that are plugged in */
    int player_count; /* at least 1 */
    ControlSettings settings;
    float level_after_s; /* as in tilt_feed */
    bool levels_gently;  /* a clear lean is meant, so holding it sets no neutral */
    bool admits;         /* X makes a pad a player of its own, or takes that back */
    PadNews news;
    uint32_t touches;
    uint32_t keys_touched[PLAYERS_MAX]; /* as Pad.touched */
} Pads;

/* Before SDL's controllers are initialised. */
void pads_open(Pads *pads);
void pads_close(Pads *pads);
void pads_configure(Pads *pads, const ControlSettings *settings);
/* True if the event shows a hand on a pad. */
bool pads_handle(Pads *pads, const SDL_Event *event, Presses *presses);
/* Adds what a player's sticks and buttons are doing to the controls. */
void pads_read(Pads *pads, int player, Controls *controls);
void pads_rumble(Pads *pads, int player, Rumble rumble);

/* --- In pad_places.c --- */

void pads_plug(Pads *pads, int device_index);
void pads_unplug(Pads *pads, Pad *pad);
/* NULL unless it is plugged in. */
Pad *pads_find(Pads *pads, SDL_JoystickID id);
/* The one that the player touched last, among those plugged in; or NULL. */
Pad *pads_in_hand(Pads *pads, int player);
/* Counts one that is unplugged. */
bool pads_serve(const Pads *pads, int player);
void pads_join_or_leave(Pads *pads, Pad *pad);
/* The pads of any further players go to the first. */
void pads_limit_players(Pads *pads, int count);

/* --- In pad_motion.c --- */

void pad_start_sensors(Pad *pad, const TiltSettings *settings);
void pad_sense(Pad *pad, const SDL_ControllerSensorEvent *event, float level_after_s);
/* False if the pad can do nothing with a click of its stick. */
bool pad_click(Pad *pad, const TiltSettings *settings);
/* Whether any of the player's pads steers by tilt, or would if it were taken up. */
bool pads_have_tilt(const Pads *pads, int player);
/* False, with a level stick, unless such a pad is the last thing that the player touched. */
bool pads_tilt(Pads *pads, int player, Stick *stick);
