/* wearer.h: a player in a headset, as a view sees them. A view that can surround its player names
 * a posture in its ViewKind, and when ViewFrame.wearer is set:
 *
 *   - draws once, through wearer_camera. The renderer makes both eyes' pictures from that.
 *   - never shakes or zooms, for only the player's neck may move the picture.
 *   - draws its HUD as usual, but with nothing that aims: the canvas hangs in the world. */
#pragma once

#include "client/render/camera.h"
#include "proto/state/bodies.h"

typedef enum {
    POSTURE_SCREEN,   /* the flat picture, on a large screen */
    POSTURE_SEATED,   /* carried along; the origin is where the head rests */
    POSTURE_STANDING, /* on foot; the origin is the middle of the floor */
} Posture;

enum { LEFT_HAND, RIGHT_HAND, HAND_COUNT };

typedef struct {
    /* The newest poses, from the posture's origin. A hand's -z is where it points. */
    Body body;
    bool triggers[HAND_COUNT];
    bool squeezes[HAND_COUNT];
    Camera sight; /* only its four edges count: they take in what both eyes see */
    /* Who else stands in the same real room, newer than any scene has them; or NULL. */
    const Floor *floor;
} Wearer;

/* The wearer's head, with the posture's origin at the anchor. It sees as far as the anchor does. */
Camera wearer_camera(const Wearer *wearer, const Camera *anchor);
