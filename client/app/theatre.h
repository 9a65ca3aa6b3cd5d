/* theatre.h: the world behind every screen: the room's game while there is one, bots on the room's
 * course between games, and a bare sky before there is any course. */
#pragma once

#include "client/app/ghosts.h"
#include "client/render/panes.h"

/* Whom a spectator or a replay follows, and how. */
typedef struct {
    int seat; /* or FOLLOW_DIRECTOR */
    CameraChoice camera;
} Watching;

/* Zero it, and set the first two members. */
typedef struct {
    Renderer *renderer;
    Audio *audio;
    bool calm;    /* as in ViewFrame */
    World *world; /* the last that the room had, or NULL */
    View *view;
    Survey survey;
    Ghosts ghosts;
    Watching watching;
    const Wearer *wearer; /* set while the view surrounds a player in a headset */

    Scene scene;
    bool live; /* the last frame showed the room's game */
    ViewFrame frame;
    Event next_event;
    bool has_next_event;

    View *guest_views[LOCAL_SEATS_MAX - 1]; /* for those who share the screen; or NULL */
    Panes panes;
    int pane_count; /* of the last frame; 0 if it was not shared */

    Reel *bots;
    double idle_s;
} Theatre;

void theatre_close(Theatre *theatre);
/* Builds the view when the room's world changes, and tells the server that it is loaded. */
bool theatre_update(Theatre *theatre, Visit *visit, const VisitNews *news, Error *error);
/* Whether the theatre shows the room's present course. */
bool theatre_is_set(const Theatre *theatre, const Visit *visit);

/* Steers, and draws one scene. Returns what the pad should do. */
Rumble theatre_show(Theatre *theatre, Visit *visit, const Controls *controls, float dt_s);
/* One scene with no course in it. */
void theatre_show_sky(const Theatre *theatre);
/* In its place while several play: a pane for each, with its HUD. False if it drew nothing. */
bool theatre_share(Theatre *theatre, Visit *visit, const Controls controls[LOCAL_SEATS_MAX],
                   float dt_s, Rumble rumbles[LOCAL_SEATS_MAX]);
