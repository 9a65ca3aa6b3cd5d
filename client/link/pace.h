/* pace.h: a clock that counts a game's ticks on this machine. Its origin, the time of tick 0,
 * follows measurements by running a little fast or slow, and jumps only when it is far out.
 *
 * Each sample is an origin that would just have done for one packet. The clock aims at the worst
 * recent sample, so it allows for jitter and loss exactly as far as they have occurred. */
#pragma once

#include "shared/modes/mode.h"

enum { PACE_SAMPLES = 128 };
#define TICK_US ((double)US_PER_S / TICK_HZ)

typedef struct {
    double safe_side;   /* -1 if an earlier origin is the safer one, 1 if a later */
    double margin_us;   /* beyond the sample aimed at */
    int outliers;       /* how many of the worst samples to ignore */
    double trim_max;    /* how much faster or slower the clock may run */
    double unsafe_us;   /* it jumps when this far to the unsafe side... */
    double wasteful_us; /* ...or this far to the safe side, for several samples on end */
} PaceRule;

typedef struct {
    const PaceRule *rule;
    bool running;
    double origin_us;
    double target_us;
    double trim;
    int64_t started_us;
    int64_t updated_us;
    double samples_us[PACE_SAMPLES];
    int sample_count;
    int unsafe_run;
    int wasteful_run;
} Pace;

/* When to send each tick's input, so that it is at the server in time. */
extern const PaceRule input_pace;
/* When to draw each tick, so that the snapshot after it has come. */
extern const PaceRule picture_pace;

/* Forgets the samples. */
void pace_start(Pace *pace, const PaceRule *rule, double origin_us, int64_t now_us);
void pace_add_sample(Pace *pace, double origin_us);
void pace_update(Pace *pace, int64_t now_us);
double pace_tick(const Pace *pace, int64_t now_us);
