#include "shared/modes/tube/run.h"

#include "shared/modes/tube/ride.h"

static const float START_SPACING_M = 2.4f;
/* The game lingers this long after the last run ends, for its rider to see why. */
enum { LINGER_TICKS = 2 * TICK_HZ };

void tube_run_start(Sim *sim) {
    const TubeWorld *world = sim->world;
    TubeRun *run = sim->state;
    int count = 0;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        count += sim->seats[seat].occupant != SEAT_EMPTY;
    }
    float across_m = -START_SPACING_M * (float)(count - 1) / 2.0f;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        TubeRider *rider = &run->riders[seat];
        if (sim->seats[seat].occupant != SEAT_EMPTY) {
            rider->played = true;
            rider->present = true;
            rider->style = (TubeStyle)sim->seats[seat].variant;
            rider->body = (TubeBody){.across_m = across_m, .air = 1.0f};
            tube_body_round(&rider->body);
            cursor_seek(&rider->cursor, world->kit, 0);
            across_m += START_SPACING_M;
        }
    }
}

/* --- A tick --- */

static uint32_t limit_tick(const Sim *sim) {
    return GO_TICK + (uint32_t)sim->rules.time_limit_s * TICK_HZ;
}

static int32_t ms_since_go(uint32_t tick) {
    return tick > GO_TICK ? (int32_t)((tick - GO_TICK) * MS_PER_S / TICK_HZ) : 0;
}

static void keep_score(const Sim *sim, const Ride *ride) {
    TubeRider *rider = ride->rider;
    const SlideSection *section = &rider->cursor.section;
    rider->score_m = (int32_t)rider->body.distance_m;
    int sections = section->index + (rider_along(rider) > section->lip_m);
    if (sections > rider->sections && sections <= SPLITS_MAX) {
        rider->splits_ms[sections - 1] = ms_since_go(sim->tick + 1);
    }
    rider->sections = sections;
    bool flat = tube_is_flat(&rider->body);
    if (flat || sim->tick + 1 >= limit_tick(sim)) {
        rider->ended = true;
        rider->end_tick = sim->tick + 1;
        ride_report(ride, flat ? TUBE_EVENT_FLAT : TUBE_EVENT_TIME_UP, rider->body.speed_mps);
    }
}

/* Riders who are not `steered` hold their steering as it was. */
static void advance(Sim *sim, const Input inputs[SEATS_MAX], SeatMask steered, EventList *events) {
    TubeRun *run = sim->state;
    Ride rides[TUBE_SEATS];
    int count = 0;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        TubeRider *rider = &run->riders[seat];
        if (!rider->present) {
            continue;
        }
        if (seat_in(steered, seat)) {
            int steer = rider->ended ? 0 : inputs[seat].values[TUBE_INPUT_STEER];
            rider->body.steer = (float)steer / TUBE_STEER_FULL;
        }
        rides[count] = (Ride){sim->world, rider, seat, sim->tick, events};
        ride_advance(&rides[count++]);
    }
    for (int i = 0; i < count; i++) {
        for (int other = i + 1; other < count; other++) {
            if (!rides[i].rider->ended && !rides[other].rider->ended) {
                ride_meet(&rides[i], &rides[other]);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        ride_settle(&rides[i]);
        if (!rides[i].rider->ended) {
            keep_score(sim, &rides[i]);
        }
    }
}

void tube_run_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events) {
    TubeRun *run = sim->state;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        run->riders[seat].present &= sim->seats[seat].occupant != SEAT_EMPTY;
    }
    advance(sim, inputs, seat_bit(TUBE_SEATS) - 1, events);
}

void tube_run_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own) {
    EventList unheard;
    unheard.count = 0;
    advance(sim, inputs, own, &unheard);
}

/* --- The standing --- */

/* People wait for a bot only until it has passed them all, for then their places are settled. */
bool tube_run_over(const Sim *sim) {
    const TubeRun *run = sim->state;
    int32_t best_person_m = -1;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        if (run->riders[seat].present && sim->seats[seat].occupant == SEAT_PERSON) {
            best_person_m = max_int(best_person_m, run->riders[seat].score_m);
        }
    }
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const TubeRider *rider = &run->riders[seat];
        bool done =
            !rider->present || (rider->ended && sim->tick >= rider->end_tick + LINGER_TICKS);
        bool has_beaten_all = sim->seats[seat].occupant == SEAT_BOT && best_person_m >= 0 &&
                              rider->score_m > best_person_m;
        if (!done && !has_beaten_all) {
            return false;
        }
    }
    return true;
}

int tube_run_place(const TubeRun *run, int seat) {
    int place = 1;
    for (int other = 0; other < TUBE_SEATS; other++) {
        const TubeRider *rival = &run->riders[other];
        place += rival->played && rival->score_m > run->riders[seat].score_m;
    }
    return place;
}

void tube_run_results(const Sim *sim, Results *results) {
    const TubeRun *run = sim->state;
    bool over = tube_run_over(sim);
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const TubeRider *rider = &run->riders[seat];
        SeatResult *result = &results->seats[seat];
        if (!rider->played) {
            continue;
        }
        result->played = true;
        result->finished = rider->ended || (over && rider->present);
        result->place = tube_run_place(run, seat);
        result->time_ms =
            result->finished ? ms_since_go(rider->ended ? rider->end_tick : sim->tick) : 0;
        result->score = rider->score_m;
        result->stats[TUBE_STAT_SECTIONS] = rider->sections;
        result->stats[TUBE_STAT_PUNCTURES] = rider->punctures;
        result->split_count = min_int(rider->sections, SPLITS_MAX);
        for (int i = 0; i < result->split_count; i++) {
            result->splits_ms[i] = rider->splits_ms[i];
        }
    }
}

float tube_run_progress(const Sim *sim) {
    return tube_run_over(sim) ? 1.0f : min_float((float)sim->tick / (float)limit_tick(sim), 1.0f);
}

void tube_run_hash(const Sim *sim, Hash *hash) {
    const TubeRun *run = sim->state;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const TubeRider *rider = &run->riders[seat];
        int32_t body[TUBE_BODY_FIELD_COUNT];
        tube_body_pack(&rider->body, body);
        for (int i = 0; i < TUBE_BODY_FIELD_COUNT; i++) {
            hash_int(hash, body[i]);
        }
        hash_int(hash, rider->played + rider->present);
        hash_int(hash, rider->end_tick);
        hash_int(hash, rider->score_m);
        hash_int(hash, rider->punctures);
    }
}
