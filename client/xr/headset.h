/* headset.h: a headset and its controllers, with nothing of OpenXR showing.
 *
 *     Headset *headset = headset_open(&error);         before there is a window
 *     headset_start(headset, &error);                  once there is one
 *     while (headset_begin_frame(headset, &frame)) {   waits for the display
 *         for each eye, if frame.shows:
 *             const Sheet *sheet = headset_begin_eye(headset, eye);
 *             headset_end_eye(headset, eye, window);
 *         headset_end_frame(headset);
 *     }
 *     headset_stop(headset, &error);                   before the window closes
 *     headset_close(headset);
 *
 * After the runtime's first error every call does nothing, and headset_stop gives that error. */
#pragma once

#include "client/render/sheet.h"
#include "client/xr/tracking.h"

typedef struct Headset Headset;

typedef struct {
    bool paced; /* false while the headset sleeps: the caller must do its own waiting */
    bool shows; /* the eyes are wanted */
    bool worn;
    bool stage_moved; /* since the last frame, so what was measured on it is void */
    bool recentred;   /* the wearer wants forward to be where they look */
    Tracking tracking;
} HeadsetFrame;

/* NULL on failure. */
Headset *headset_open(Error *error);
bool headset_start(Headset *headset, Error *error);
/* False if the runtime failed at any time. */
bool headset_stop(Headset *headset, Error *error);
void headset_close(Headset *headset);
/* False if the runtime does not know where the floor is. */
bool headset_has_floor(const Headset *headset);

/* False once the runtime has ended the program, or failed. */
bool headset_begin_frame(Headset *headset, HeadsetFrame *frame);
/* NULL on failure, and the eye is then not ended. */
const Sheet *headset_begin_eye(Headset *headset, int eye);
/* Also copies the eye into the window, unless that is NULL. */
void headset_end_eye(Headset *headset, int eye, const GameWindow *mirror);
void headset_end_frame(Headset *headset);
void headset_buzz(Headset *headset, int side, Rumble rumble);
