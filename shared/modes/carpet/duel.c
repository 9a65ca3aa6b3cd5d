#include "shared/modes/carpet/duel.h"

static const float START_GAP_M = 3.2f;
static const float START_HEIGHT_M = 3.0f;
static const float GRACE_S = 60.0f;

/* --- Coming and going --- */

static void line_up(const Sim *sim, int seat, Rider *rider) {
    const FlightTuning *flight = &((const CarpetWorld *)sim->world)->tuning->flight;
    int rank = 0;
    int count = 0;
    for (int other = 0; other < CARPET_SEATS; other++) {
        bool taken = sim->seats[other].occupant != SEAT_EMPTY;
        count += taken;
        rank += taken && other < seat;
    }
    float x_m = START_GAP_M * (float)(2 * rank + 1 - count) / 2.0f;
    *rider = (Rider){
        .played = true,
        .flying = true,
        .flier = {.x = to_steps(clamp_float(x_m, -flight->half_width_m, flight->half_width_m)),
                  .y = to_steps(START_HEIGHT_M),
                  .z = Z_STEPS_MIN,
                  .crash_z = Z_STEPS_MIN,
                  .shield_z = Z_STEPS_MIN},
        .steered_tick = sim->tick,
    };
}

/* A finisher's result stays, whoever has the seat afterwards. */
static void follow_seats(Sim *sim) {
    Duel *duel = sim->state;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        Rider *rider = &duel->riders[seat];
        if (sim->seats[seat].occupant == SEAT_EMPTY) {
            rider->flying = false;
        } else if (!rider->flying && !rider_has_finished(rider)) {
            line_up(sim, seat, rider);
        }
    }
}

void duel_start(Sim *sim) {
    ((Duel *)sim->state)->awaited_until = GO_TICK;
    follow_seats(sim);
}

/* --- Flying --- */

static void pass_splits(const Sim *sim, int seat, int32_t from_z, EventList *events) {
    const Level *level = ((const CarpetWorld *)sim->world)->level;
    Duel *duel = sim->state;
    Rider *rider = &duel->riders[seat];
    int32_t z = rider->flier.z;
    while (!rider_has_finished(rider) && sim->tick >= GO_TICK) {
        int32_t mark_z = level->rows * (STEPS_PER_M / DUEL_SPLITS) * (rider->split_count + 1);
        if (z < mark_z) {
            return;
        }
        double share = from_z < mark_z ? (double)(mark_z - from_z) / (z - from_z) : 1.0;
        double ticks = (double)sim->tick - GO_TICK + share;
        rider->splits_ms[rider->split_count++] = (int32_t)floor(ticks * MS_PER_S / TICK_HZ + 0.5);
        if (rider_has_finished(rider)) {
            events_add(events, (Event){.kind = CARPET_EVENT_FINISH, .values = {seat}});
            if (sim->seats[seat].occupant == SEAT_PERSON && !duel->first_finish_tick) {
                duel->first_finish_tick = sim->tick;
            }
        }
    }
}

/* Slipstreams are judged before anybody moves, so that no seat has an edge. */
static void fly_all(const Sim *sim, const Input inputs[SEATS_MAX], SeatMask steered,
                    EventList *events) {
    Rider *riders = ((Duel *)sim->state)->riders;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        Rider *rider = &riders[seat];
        bool racing = rider->flying && !rider_has_finished(rider) && !rider->flier.crash_ticks;
        float draft = racing ? flight_draft(sim, seat) : 0.0f;
        rider->flier.draft = round_within(draft * DRAFT_FULL, 0, DRAFT_FULL);
        rider->draft_ticks += rider->flier.draft > 0;
    }
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        Flier *flier = &riders[seat].flier;
        if (!riders[seat].flying) {
            continue;
        }
        if (seat_in(steered, seat)) {
            flier->steer_right = inputs[seat].values[CARPET_INPUT_RIGHT];
            flier->steer_up = inputs[seat].values[CARPET_INPUT_UP];
        }
        int32_t from_z = flier->z;
        flight_step(sim, seat, events);
        wake_extend(&riders[seat].wake, flier_spot(flier, sim->tick + 1));
        pass_splits(sim, seat, from_z, events);
    }
}

/* --- Ending --- */

/* Nobody who has finished is kept waiting for a bot. */
static bool is_awaited(const Sim *sim, int seat) {
    const CarpetWorld *world = sim->world;
    const DuelTuning *rules = &world->tuning->race;
    const Duel *duel = sim->state;
    const Rider *rider = &duel->riders[seat];
    float longest_s = GRACE_S + (float)world->level->rows / rules->slowest_pace_mps;
    if (!rider->flying || rider_has_finished(rider) || (float)sim->tick * TICK_S > longest_s) {
        return false;
    }
    if (sim->seats[seat].occupant == SEAT_BOT) {
        return !duel->first_finish_tick;
    }
    return (float)(sim->tick - rider->steered_tick) * TICK_S < rules->idle_after_s &&
           (!duel->first_finish_tick ||
            (float)(sim->tick - duel->first_finish_tick) * TICK_S < rules->wait_s);
}

void duel_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events) {
    Duel *duel = sim->state;
    follow_seats(sim);
    fly_all(sim, inputs, seat_bit(CARPET_SEATS) - 1, events);
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        Rider *rider = &duel->riders[seat];
        if (rider->flier.steer_right || rider->flier.steer_up || sim->tick <= GO_TICK) {
            rider->steered_tick = sim->tick;
        }
        if (sim->tick >= GO_TICK && is_awaited(sim, seat)) {
            duel->awaited_until = sim->tick + 1;
        }
    }
}

/* Rivals are taken to keep their hands where they were. */
void duel_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own) {
    EventList unheard = {0};
    fly_all(sim, inputs, own, &unheard);
}

bool duel_over(const Sim *sim) {
    const CarpetWorld *world = sim->world;
    uint32_t wind_down = (uint32_t)to_ticks(world->tuning->race.wind_down_s);
    return sim->tick > ((const Duel *)sim->state)->awaited_until + wind_down;
}

/* --- Results --- */

static int64_t merit(const Rider *rider) {
    if (rider_has_finished(rider)) {
        return (int64_t)INT32_MAX - rider->splits_ms[DUEL_SPLITS - 1];
    }
    return (int64_t)rider->flier.z - (rider->flying ? 0 : INT32_MAX);
}

int duel_place(const Duel *duel, int seat) {
    int64_t own = merit(&duel->riders[seat]);
    int place = 1;
    for (int other = 0; other < CARPET_SEATS; other++) {
        int64_t theirs = merit(&duel->riders[other]);
        place += duel->riders[other].played && (theirs > own || (theirs == own && other < seat));
    }
    return place;
}

void duel_results(const Sim *sim, Results *results) {
    const Duel *duel = sim->state;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Rider *rider = &duel->riders[seat];
        SeatResult *result = &results->seats[seat];
        if (!rider->played) {
            continue;
        }
        result->played = true;
        result->finished = rider_has_finished(rider);
        result->place = duel_place(duel, seat);
        result->time_ms = rider->splits_ms[DUEL_SPLITS - 1];
        result->respawns = rider->flier.respawns;
        result->stats[CARPET_STAT_BOUNCES] = rider->flier.bounces;
        result->stats[CARPET_STAT_BOOSTS] = rider->flier.boosts;
        result->stats[CARPET_STAT_SLIPSTREAM_MS] = rider->draft_ticks * MS_PER_S / TICK_HZ;
        result->split_count = rider->split_count;
        for (int i = 0; i < rider->split_count; i++) {
            result->splits_ms[i] = rider->splits_ms[i];
        }
    }
}

/* The leader's. */
float duel_progress(const Sim *sim) {
    const Level *level = ((const CarpetWorld *)sim->world)->level;
    const Rider *riders = ((const Duel *)sim->state)->riders;
    float furthest_m = 0.0f;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        furthest_m = max_float(furthest_m, metres(riders[seat].flier.z));
    }
    return min_float(furthest_m / (float)level->rows, 1.0f);
}
