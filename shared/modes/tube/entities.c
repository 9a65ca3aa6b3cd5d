#include "shared/modes/tube/entities.h"

#include "shared/modes/tube/run.h"

enum {
    STANDING_STYLE,
    STANDING_PLACE,
    STANDING_ENDED,
    STANDING_FINAL_M, /* 0 until the run ends */
    STANDING_LIMIT_S,
    STANDING_COUNT,
};

static const Field standing_fields[STANDING_COUNT] = {
    [STANDING_STYLE] = {"style", 0, TUBE_STYLE_COUNT - 1, BLEND_STEP, 1},
    [STANDING_PLACE] = {"place", 1, TUBE_SEATS, BLEND_STEP, 1},
    [STANDING_ENDED] = {"ended", 0, 1, BLEND_STEP, 1},
    [STANDING_FINAL_M] = {"final_m", 0, TUBE_DISTANCE_MAX_M, BLEND_STEP, 12},
    [STANDING_LIMIT_S] = {"time_limit_s", 0, TIME_LIMIT_S_MAX, BLEND_STEP, 9},
};

const EntityKind tube_kinds[TUBE_KIND_COUNT] = {
    [TUBE_KIND_BODY] = {"tube", tube_body_fields, TUBE_BODY_FIELD_COUNT, SENT_TO_ALL},
    [TUBE_KIND_STANDING] = {"standing", standing_fields, STANDING_COUNT, SENT_TO_ALL},
};

/* Rivals nearer than the first are drawn as predicted, and beyond the second as interpolated. */
static const float FORESIGHT_FULL_M = 25.0f;
static const float FORESIGHT_NONE_M = 120.0f;

void tube_capture(const Sim *sim, Frame *frame) {
    const TubeRun *run = sim->state;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const TubeRider *rider = &run->riders[seat];
        if (!rider->present) {
            continue;
        }
        tube_body_pack(&rider->body, frame_put(frame, TUBE_KIND_BODY, seat, 0));
        int32_t *standing = frame_put(frame, TUBE_KIND_STANDING, seat, 0);
        standing[STANDING_STYLE] = (int32_t)rider->style;
        standing[STANDING_PLACE] = tube_run_place(run, seat);
        standing[STANDING_ENDED] = rider->ended;
        standing[STANDING_FINAL_M] = rider->ended ? rider->score_m : 0;
        standing[STANDING_LIMIT_S] = sim->rules.time_limit_s;
    }
}

void tube_adopt(Sim *sim, const Frame *frame, SeatMask own) {
    (void)own;
    const TubeWorld *world = sim->world;
    TubeRun *run = sim->state;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const int32_t *body = frame_get(frame, TUBE_KIND_BODY, seat);
        const int32_t *standing = frame_get(frame, TUBE_KIND_STANDING, seat);
        TubeRider *rider = &run->riders[seat];
        rider->played = body && standing;
        rider->present = rider->played;
        if (body && standing) {
            rider->body = tube_body_unpack(body);
            rider->style = (TubeStyle)standing[STANDING_STYLE];
            rider->ended = standing[STANDING_ENDED] != 0;
            rider->score_m =
                rider->ended ? standing[STANDING_FINAL_M] : (int32_t)rider->body.distance_m;
            cursor_seek(&rider->cursor, world->kit, section_index_at(rider->body.distance_m));
        }
    }
}

/* Places and final distances are only ever the server's word. */
float tube_foresight(const Sim *sim, SeatMask own, int kind, int index) {
    const TubeRider *riders = ((const TubeRun *)sim->state)->riders;
    if (kind != TUBE_KIND_BODY || !riders[index].present) {
        return 0.0f;
    }
    float nearest_m = FORESIGHT_NONE_M;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        if (seat_in(own, seat) && riders[seat].present) {
            double apart_m = riders[seat].body.distance_m - riders[index].body.distance_m;
            nearest_m = min_float(nearest_m, fabsf((float)apart_m));
        }
    }
    return 1.0f - smoothstep(FORESIGHT_FULL_M, FORESIGHT_NONE_M, nearest_m);
}

static int32_t standing_value(const double *standing, int field) {
    return field_bound(&standing_fields[field], (int64_t)standing[field]);
}

bool tube_rider_in_scene(const Scene *scene, int seat, TubeRiderView *rider) {
    const double *body = scene_get(scene, TUBE_KIND_BODY, seat);
    const double *standing = scene_get(scene, TUBE_KIND_STANDING, seat);
    if (!body || !standing) {
        return false;
    }
    *rider = (TubeRiderView){.body = tube_body_blended(body),
                             .style = (TubeStyle)standing_value(standing, STANDING_STYLE),
                             .place = standing_value(standing, STANDING_PLACE),
                             .ended = standing_value(standing, STANDING_ENDED) != 0,
                             .time_limit_s = standing_value(standing, STANDING_LIMIT_S)};
    rider->score_m =
        rider->ended ? standing_value(standing, STANDING_FINAL_M) : (int32_t)rider->body.distance_m;
    return true;
}
