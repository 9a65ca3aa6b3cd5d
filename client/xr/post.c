#include "client/xr/post.h"

#include "client/link/station.h"
#include "proto/host/clock.h"

#include <SDL_power.h>

enum { BATTERY_INTERVAL_US = 30 * US_PER_S };
#define PULSE_S 0.07f
#define CALM_PULSE_GAP_S 0.4f
#define URGENT_PULSE_GAP_S 0.12f
#define CALM_PULSE_STRENGTH 0.5f
#define ANSWER_RUMBLE ((Rumble){0.6f, 0.15f})

Post post_create(const Visit *visit) {
    return (Post){.aligner = {&visit->player.profile, .station = visit->options->station},
                  .battery_percent = BATTERY_UNKNOWN};
}

bool post_is_aligning(const Post *post, const Visit *visit) {
    return visit->status.station.enrolled && post->aligner.knows_marks &&
           post->aligner.state != ALIGNMENT_GOOD;
}

Rumble hazard_pulse(const Hazard *hazard, float *wait_s, float dt_s) {
    *wait_s = max_float(*wait_s - dt_s, 0.0f);
    if (hazard->kind == HAZARD_NONE || *wait_s > 0.0f) {
        return (Rumble){0};
    }
    *wait_s = lerp(CALM_PULSE_GAP_S, URGENT_PULSE_GAP_S, hazard->urgency);
    return (Rumble){lerp(CALM_PULSE_STRENGTH, 1.0f, hazard->urgency), PULSE_S};
}

static AlignerNews keep_aligned(Post *post, const Visit *visit, const HeadsetFrame *frame,
                                float dt_s) {
    const LinkStatus *status = &visit->status;
    if (status->station.arena[0]) {
        aligner_set_marks(&post->aligner, status->station.marks);
    }
    if (status->realign_count > post->realign_count) {
        fputs("Staff have asked for the station to be aligned again.\n", stderr);
        aligner_restart(&post->aligner);
    }
    post->realign_count = status->realign_count;
    if (frame->stage_moved) {
        aligner_recentre(&post->aligner);
    }
    return post_is_aligning(post, visit) ? aligner_update(&post->aligner, &frame->tracking, dt_s)
                                         : ALIGNER_QUIET;
}

/* OpenXR tells of no battery. This is the computer's, which is the one that a player carries in a
 * backpack or a standalone headset. */
static void read_battery(Post *post, int64_t now_us) {
    if (now_us >= post->battery_due_us) {
        int percent = -1;
        SDL_GetPowerInfo(NULL, &percent);
        post->battery_percent = percent < 0 ? BATTERY_UNKNOWN : min_int(percent, 100);
        post->battery_due_us = now_us + BATTERY_INTERVAL_US;
    }
}

/* The server says how long there is to wait only once, and not as it runs down. */
static void hear_station(Post *post, const StationState *station, int64_t now_us) {
    if (station->resuming_ms != post->heard.resuming_ms) {
        int64_t wait_us = (int64_t)station->resuming_ms * US_PER_MS;
        post->resumes_us = wait_us > 0 ? now_us + wait_us : 0;
    }
    if (station->arena[0] && !station->enrolled &&
        (post->heard.enrolled || !post->heard.arena[0])) {
        fprintf(stderr, "Waiting to be enrolled, with the code %s.\n", station->code);
    }
    post->heard = *station;
}

static void exchange(Post *post, Link *link, const HeadsetFrame *frame, int64_t now_us) {
    const Aligner *aligner = &post->aligner;
    link_report(link, &(StationReport){aligner->state, aligner->error_mm, post->battery_percent,
                                       frame->worn});
    if (aligner->placed) {
        Body body = tracking_body(&frame->tracking, aligner->stage);
        link_set_body(link, &body, now_us);
        link_floor(link, now_us, &post->floor);
    }
}

PostNews post_update(Post *post, const Visit *visit, const HeadsetFrame *frame,
                     const Gestures *gestures, float dt_s) {
    AlignerNews aligned = keep_aligned(post, visit, frame, dt_s);
    read_battery(post, clock_now().us);
    hear_station(post, &visit->status.station, clock_now().us);
    post->floor = (Floor){0};
    if (visit->connection) {
        Link *link = connection_lock(visit->connection);
        exchange(post, link, frame, clock_now().us);
        if (gestures->asks_help) {
            link_call_help(link, !visit->status.station.help_called);
        }
        connection_unlock(visit->connection);
    }
    PostNews news = {.rumble = hazard_pulse(&post->floor.hazard, &post->pulse_wait_s, dt_s),
                     .success = aligned == ALIGNER_TOUCHED || aligned == ALIGNER_ALIGNED ||
                                gestures->asks_help,
                     .refusal = aligned == ALIGNER_REFUSED};
    news.alarm = news.rumble.strength > 0.0f;
    if (!news.alarm && (news.success || news.refusal)) {
        news.rumble = ANSWER_RUMBLE;
    }
    return news;
}
