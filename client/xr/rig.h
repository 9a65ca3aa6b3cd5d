/* rig.h: the program in a headset. It is the same App as on a desktop, whose canvas goes onto a
 * panel and whose theatre may surround the wearer. The rig is handed each frame's tracking and
 * draws into the sheets that it is given, so it runs as well with no runtime behind it.
 *
 *     RigNews news = rig_begin_frame(rig, &frame);    reads, steers, and queues the scene
 *     rig_draw_eye(rig, eye, sheet);                  for each eye, if frame.shows
 *     rig_end_frame(rig); */
#pragma once

#include "client/app/app.h"
#include "client/render/stereo.h"
#include "client/xr/notices.h"
#include "client/xr/props.h"
#include "client/xr/stance.h"

typedef enum { SIGNAL_ALARM, SIGNAL_SUCCESS, SIGNAL_REFUSAL, SIGNAL_COUNT } Signal;

/* Read the members freely. */
typedef struct {
    App *app;
    Stereo *stereo;
    Props *props;
    Sheet sheet;
    Sound signals[SIGNAL_COUNT];
    bool is_station;
    Post post;
    Gestures gestures;
    Panel panel;
    Comfort comfort;
    float time_s;
    bool has_been_tracked;

    Tracking tracking;
    Placement stage; /* in the room */
    Placement seat;  /* in the room: where the head rested when a seated game began */
    Body body;       /* in the room */
    Posture posture; /* of this frame; on a screen, the wearer is in the hall */
    Wearer wearer;
    Notice notice;
    bool points; /* a menu is up */
    Placement room_in_scene;
    Periphery periphery;
} Rig;

typedef struct {
    Rumble rumbles[HAND_COUNT];
} RigNews;

/* Borrows the app. NULL on failure. */
Rig *rig_create(App *app, Error *error);
/* Takes NULL. */
void rig_destroy(Rig *rig);

RigNews rig_begin_frame(Rig *rig, const HeadsetFrame *frame);
void rig_draw_eye(Rig *rig, int eye, const Sheet *sheet);
/* False once the program should end. */
bool rig_end_frame(Rig *rig);

/* --- For rig.c, from rig_scene.c --- */

/* The pointing hand's ray, in the room. */
Placement rig_ray(const Rig *rig);
/* Adds the rig's own things to the theatre's scene, or to the hall. */
void rig_dress_scene(Rig *rig);
