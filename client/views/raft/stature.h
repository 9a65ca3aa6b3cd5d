/* stature.h: how tall a player is, learnt from where their neck has been. One moment cannot tell a
 * child who stands from an adult who kneels, but people spend much of their time standing. */
#pragma once

enum { STATURE_BANDS = 64 };

/* Zero it for a new player. */
typedef struct {
    float band_s[STATURE_BANDS]; /* the time spent at each height */
    float growth;                /* the size, less 1 */
} Stature;

void stature_watch(Stature *stature, float neck_m, float dt_s);

/* Of the body: 1 is an adult whose eyes are at RAFT_STANDING_HEAD_M. */
static inline float stature_size(const Stature *stature) {
    return 1.0f + stature->growth;
}
