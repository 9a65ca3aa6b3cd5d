/* lens.h: whom the camera follows, and from where. It rides the slide itself, a little behind the
 * tube, so it cannot leave the flume in a loop. It asks the slide where the tube will be shortly,
 * and aims and widens to hold both places. */
#pragma once

#include "client/views/tube/party.h"

#define LENS_FORESIGHT_S 0.7f

/* Zero it, and set `seat` to FOLLOW_DIRECTOR. */
typedef struct {
    int seat;
    double distance_m; /* of what it follows */
    float across_m;    /* these two trail behind the tube's */
    float speed_mps;
    float shake;
    bool calm; /* as in ViewFrame */
    float clock_s;
    bool chasing; /* rather than watching from outside */
    Camera camera;
    Vec3 velocity;
} Lens;

/* Chooses a seat, and moves on to its distance. With nobody to follow, it tours the slide. */
void lens_follow(Lens *lens, const Party *party, const ViewFrame *frame);
/* Once the slide is centred on that distance, and the party placed. */
void lens_aim(Lens *lens, const Slide *slide, const Party *party, const ViewFrame *frame,
              float aspect);
