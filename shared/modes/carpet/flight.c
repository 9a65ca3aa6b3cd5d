#include "shared/modes/carpet/duel.h"

/* The share of its steering that a staggered carpet has. */
static const float STAGGERED_RESPONSE = 0.3f;
/* A boost takes hold this many times as fast as ordinary speed. */
static const float BOOST_PICKUP = 3.0f;
/* A slipstream begins this far behind its maker, so that two abreast do not pull each other. */
enum { SLIPSTREAM_GAP_STEPS = 2 * STEPS_PER_M };
/* Its pull is full within this share of its radius, and for this share of its life. */
static const float SLIPSTREAM_HEART = 0.5f;
static const float GLIDE_MPS = 9.0f;
enum { GLIDE_M = 400 };

static float draft_behind(const Sim *sim, const Flier *flier, const Wake *wake) {
    const SlipstreamTuning *slipstream = &((const CarpetWorld *)sim->world)->tuning->slipstream;
    Spot spot;
    if (wake->head.z - flier->z < SLIPSTREAM_GAP_STEPS || !wake_at(wake, flier->z, &spot)) {
        return 0.0f;
    }
    float off_m = vec3_length((Vec3){metres(spot.x - flier->x), metres(spot.y - flier->y), 0.0f});
    float age_s = (float)((int32_t)sim->tick - spot.tick) * TICK_S;
    return (1.0f - smoothstep(SLIPSTREAM_HEART, 1.0f, off_m / slipstream->radius_m)) *
           (1.0f - smoothstep(SLIPSTREAM_HEART, 1.0f, age_s / slipstream->life_s));
}

float flight_draft(const Sim *sim, int seat) {
    const Rider *riders = ((const Duel *)sim->state)->riders;
    float draft = 0.0f;
    for (int other = 0; other < CARPET_SEATS; other++) {
        if (other != seat && riders[other].flying) {
            draft = max_float(draft, draft_behind(sim, &riders[seat].flier, &riders[other].wake));
        }
    }
    return draft;
}

static int32_t eased(int32_t speed, float target_mps, float rate_per_s) {
    return to_steps(lerp(metres(speed), target_mps, rate_per_s * TICK_S));
}

/* At a bound, the speed into it is lost. */
static void move_within(int32_t *place, int32_t *speed, float low_m, float high_m) {
    int32_t wanted = *place + *speed / TICK_HZ;
    *place = clamp_int(wanted, to_steps(low_m), to_steps(high_m));
    *speed = *place == wanted ? *speed : 0;
}

static void steer(const FlightTuning *flight, Flier *flier) {
    float response = flight->response_per_s * (flier->stagger_ticks ? STAGGERED_RESPONSE : 1.0f);
    float right = (float)flier->steer_right / CARPET_INPUT_FULL;
    float up = (float)flier->steer_up / CARPET_INPUT_FULL;
    flier->right_speed = eased(flier->right_speed, right * flight->across_mps, response);
    flier->up_speed = eased(flier->up_speed, up * flight->climb_mps, response);
    move_within(&flier->x, &flier->right_speed, -flight->half_width_m, flight->half_width_m);
    move_within(&flier->y, &flier->up_speed, flight->floor_m, flight->ceiling_m);
}

static float due_speed_mps(const CarpetTuning *tuning, const Flier *flier) {
    const FlightTuning *flight = &tuning->flight;
    float lowness = (flight->ceiling_m - metres(flier->y)) / (flight->ceiling_m - flight->floor_m);
    return flight->cruise_mps + flight->low_gain_mps * lowness +
           tuning->slipstream.gain_mps * (float)flier->draft / DRAFT_FULL +
           (flier->boost_ticks ? flight->boost_gain_mps : 0.0f);
}

static void advance(const CarpetWorld *world, Rider *rider) {
    const FlightTuning *flight = &world->tuning->flight;
    Flier *flier = &rider->flier;
    float due_mps = rider_has_finished(rider) ? GLIDE_MPS : due_speed_mps(world->tuning, flier);
    float pickup_per_s = flight->pickup_per_s * (flier->boost_ticks ? BOOST_PICKUP : 1.0f);
    flier->speed = eased(flier->speed, due_mps,
                         due_mps > metres(flier->speed) ? pickup_per_s : flight->ease_off_per_s);
    int32_t last_z = max_int((world->level->rows + GLIDE_M) * STEPS_PER_M, flier->z);
    flier->z = min_int(flier->z + flier->speed / TICK_HZ, last_z);
    flier->boost_ticks = max_int(flier->boost_ticks - 1, 0);
    flier->stagger_ticks = max_int(flier->stagger_ticks - 1, 0);
}

static void come_back(const CarpetTuning *tuning, Flier *flier) {
    flier->x = flier->respawn_x;
    flier->y = flier->respawn_y;
    flier->z = flier->respawn_z;
    flier->speed = to_steps(tuning->knocks.respawn_speed_mps);
    flier->respawns++;
}

void flight_step(const Sim *sim, int seat, EventList *events) {
    const CarpetWorld *world = sim->world;
    Rider *rider = &((Duel *)sim->state)->riders[seat];
    Flier *flier = &rider->flier;
    if (flier->crash_ticks > 0) {
        if (--flier->crash_ticks == 0) {
            come_back(world->tuning, flier);
            events_add(events, (Event){.kind = CARPET_EVENT_RESPAWN, .values = {seat}});
        }
        return;
    }
    /* Players may feel out the steering during the countdown. */
    Spot from = flier_spot(flier, sim->tick);
    steer(&world->tuning->flight, flier);
    if (sim->tick >= GO_TICK) {
        advance(world, rider);
    }
    if (!rider_has_finished(rider)) {
        sweep_things(sim, seat, from, events);
    }
}
