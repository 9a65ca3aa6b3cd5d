/* smoother.h: hides the moment when a snapshot shows that an extrapolation was wrong. The picture
 * stays where it was, and drifts to the truth. Without it a rationed crowd would twitch. */
#pragma once

#include "proto/state/receiver.h"

typedef struct {
    Scene before;
    Scene after;
    double *offsets; /* by value */
} Smoother;

Smoother smoother_create(const FrameLayout *layout);
void smoother_destroy(Smoother *smoother);
/* Either side of reading a snapshot, with the tick that is being drawn. */
void smoother_look_before(Smoother *smoother, const Receiver *receiver, double tick);
void smoother_look_after(Smoother *smoother, const Receiver *receiver, double tick);
/* Fades the offsets, and adds them to the scene. */
void smoother_draw(Smoother *smoother, double elapsed_s, Scene *scene);
