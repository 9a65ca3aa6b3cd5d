#include "client/views/carpet/chase.h"

#include "shared/core/memory.h"

#define FOCAL_PX 250.0f
#define RUSH_FOCAL_PX 205.0f
#define HORIZON_PX 176.0f
/* From here a rider is drawn pixel for pixel. */
#define BEHIND_M 7.35f
#define ABOVE_M 2.1f
#define FOLLOW_S 0.11f
#define RUSH_S 0.25f
#define SHAKE_S 0.16f
#define SHAKE_PX 7.0f
#define PITCH_PX_PER_MPS 1.1f
#define WATCH_BEHIND_M 13.0f
#define WATCH_ABOVE_M 1.4f
#define TOUR_MPS 24.0
enum { TOUR_M_MAX = (WAKE_MARKS - 16) * WAKE_MARK_M, TOUR_TICKS_MAX = 120 * TICK_HZ };

/* The last who is still racing has the others in view. */
static int choose_seat(const Troupe *troupe, const ViewFrame *frame, int followed) {
    if (troupe_find(troupe, frame->seat)) {
        return frame->seat;
    }
    const Performer *kept = troupe_find(troupe, followed);
    if (kept && !kept->flier.finished) {
        return followed;
    }
    int chosen = kept ? followed : FOLLOW_DIRECTOR;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Performer *performer = troupe_find(troupe, seat);
        if (performer && (chosen == FOLLOW_DIRECTOR ||
                          performer->flier.place > troupe->seats[chosen].flier.place)) {
            chosen = seat;
        }
    }
    return chosen;
}

static void record_tour(const CarpetWorld *world, Wake *tour) {
    const Mode *mode = &carpet_mode;
    Sim sim = {.world = world, .state = memory_new(1, mode->state_size(world))};
    void *memory = memory_new(1, mode->pilot_size);
    sim.seats[0].occupant = SEAT_BOT;
    mode->start(&sim);
    int32_t end_z = min_int(world->level->rows, TOUR_M_MAX) * STEPS_PER_M;
    for (; sim.tick < TOUR_TICKS_MAX && tour->head.z < end_z; sim.tick++) {
        Input inputs[SEATS_MAX] = {0};
        EventList unheard = {0};
        mode->drive(&sim, 0, 1.0f, memory, &inputs[0]);
        mode->step(&sim, inputs, &unheard);
        wake_extend(tour, carpet_wake(&sim, 0)->head);
    }
    free(memory);
    free(sim.state);
}

static Place along_wake(const Wake *wake, Place otherwise) {
    Spot spot;
    if (wake_at(wake, (int32_t)(otherwise.z_m * STEPS_PER_M), &spot)) {
        otherwise.x_m = metres(spot.x);
        otherwise.y_m = metres(spot.y);
    }
    otherwise.y_m += WATCH_ABOVE_M;
    return otherwise;
}

static Place fly_tour(Chase *chase, const CarpetWorld *world, float dt_s) {
    if (!chase->tour.begun) {
        record_tour(world, &chase->tour);
    }
    double length_m = fmax(metres(chase->tour.head.z) - (double)CARPET_START_M, 1.0);
    chase->toured_m = fmod(chase->toured_m + TOUR_MPS * dt_s, length_m);
    chase->lens.subject_m = BEHIND_M;
    return along_wake(&chase->tour, (Place){0.0f, ABOVE_M, CARPET_START_M + chase->toured_m});
}

static Place follow(Chase *chase, const Performer *performer, CameraChoice camera) {
    Place place = flier_place(&performer->flier);
    bool close = camera == CAMERA_PLAYER;
    /* As the lens widens it closes in, so that the rider keeps one size. */
    chase->lens.subject_m = close ? BEHIND_M * chase->lens.focal_px / FOCAL_PX : BEHIND_M;
    place.z_m -= close ? chase->lens.subject_m : WATCH_BEHIND_M;
    if (!close) {
        return along_wake(&performer->wake, place);
    }
    place.y_m += ABOVE_M;
    return place;
}

static void feel(Chase *chase, const CarpetWorld *world, const Performer *performer, float dt_s) {
    const FlightTuning *flight = &world->tuning->flight;
    CarpetFlierView flier = performer ? performer->flier : (CarpetFlierView){0};
    float cruise_mps = flight->cruise_mps + flight->low_gain_mps;
    float rush = smoothstep(cruise_mps, 1.6f * cruise_mps, flier.speed_mps);
    chase->rush = lerp(chase->rush, rush, ease_share(dt_s, RUSH_S));
    float pitch_px = clamp_float(flier.up_mps, -20.0f, 20.0f) * PITCH_PX_PER_MPS;
    chase->pitch_px = lerp(chase->pitch_px, pitch_px, ease_share(dt_s, RUSH_S));
    chase->shake *= 1.0f - ease_share(dt_s, SHAKE_S);
    if (performer && performer->happened[CARPET_EVENT_BOUNCE]) {
        chase->shake = 0.5f;
    }
    if (performer && performer->happened[CARPET_EVENT_CRASH]) {
        chase->shake = 1.0f;
    }
}

void chase_update(Chase *chase, const Troupe *troupe, const ViewFrame *frame, int width) {
    Lens *lens = &chase->lens;
    int before = chase->seat;
    chase->seat = choose_seat(troupe, frame, before);
    const Performer *performer = troupe_find(troupe, chase->seat);
    feel(chase, troupe->world, performer, frame->dt_s);
    chase->calm = frame->calm;
    if (chase->calm) {
        chase->shake = 0.0f;
        chase->rush = 0.0f;
        chase->pitch_px = 0.0f;
    }

    float time_s = (float)troupe->tick * TICK_S;
    float shake_px = frame->backdrop ? 0.0f : SHAKE_PX * chase->shake;
    lens->focal_px = lerp(FOCAL_PX, RUSH_FOCAL_PX, chase->rush);
    lens->vanishing = (Point){(float)width / 2.0f + shake_px * sinf(time_s * 71.0f),
                              HORIZON_PX + chase->pitch_px + shake_px * sinf(time_s * 53.0f)};
    Place place = performer ? follow(chase, performer, frame->camera)
                            : fly_tour(chase, troupe->world, frame->dt_s);
    bool cut = chase->seat != before || fabs(place.z_m - lens->z_m) > WATCH_BEHIND_M;
    float share = cut ? 1.0f : ease_share(frame->dt_s, FOLLOW_S);
    lens_move(
        lens, troupe->world->level,
        (Place){lerp(lens->x_m, place.x_m, share), lerp(lens->y_m, place.y_m, share), place.z_m});
}
