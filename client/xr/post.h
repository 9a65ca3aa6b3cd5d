/* post.h: a headset at its post as a venue's station. It keeps itself aligned, tells the server of
 * its wearer, and hears of the others. */
#pragma once

#include "client/app/visit.h"
#include "client/xr/aligner.h"
#include "client/xr/gestures.h"
#include "client/xr/headset.h"

/* Read the members freely. */
typedef struct {
    Aligner aligner;
    uint32_t realign_count;
    Floor floor; /* empty unless the station is placed in its arena */
    int32_t battery_percent;
    int64_t battery_due_us;
    float pulse_wait_s;
    StationState heard; /* what the server last said */
    int64_t resumes_us; /* when a restored session goes on, or 0 */
} Post;

/* What the wearer should feel and hear in this frame. */
typedef struct {
    Rumble rumble;
    bool alarm;
    bool success;
    bool refusal;
} PostNews;

/* Borrows the visit's profile and options. */
Post post_create(const Visit *visit);
PostNews post_update(Post *post, const Visit *visit, const HeadsetFrame *frame,
                     const Gestures *gestures, float dt_s);
/* The wearer is being shown what to touch. */
bool post_is_aligning(const Post *post, const Visit *visit);

/* Pulses that come faster and harder as a hazard nears. `wait_s` is zero at first. */
Rumble hazard_pulse(const Hazard *hazard, float *wait_s, float dt_s);
