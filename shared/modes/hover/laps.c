#include "shared/modes/hover/race.h"

_Static_assert((int)RACE_SPLITS_MAX <= (int)SPLITS_MAX, "results hold every split");

/* A craft this far past a checkpoint that it went round is sent back. */
static const float MISSED_BY_M = 60.0f;

static Racer *racer_in(const Sim *sim, int seat) {
    return &((Race *)sim->state)->racers[seat];
}

static double checkpoint_distance(const Track *track, int checkpoint) {
    return (double)track->length_m * checkpoint / track->checkpoint_count;
}

/* When, within the tick being simulated, a move passed a mark. */
static int32_t crossing_ms(const Sim *sim, double from_m, double to_m, double mark_m) {
    double share = from_m < mark_m ? (mark_m - from_m) / (to_m - from_m) : 1.0;
    double ticks = (double)sim->tick - GO_TICK + share;
    return (int32_t)floor(ticks * MS_PER_S / TICK_HZ + 0.5);
}

static void complete_lap(const Sim *sim, int seat, int lap, int32_t time_ms, EventList *events) {
    Race *race = sim->state;
    Racer *racer = &race->racers[seat];
    racer->last_lap_ms = time_ms - racer->lap_start_ms;
    racer->lap_start_ms = time_ms;
    bool is_best = racer->best_lap_ms == 0 || racer->last_lap_ms < racer->best_lap_ms;
    if (is_best) {
        racer->best_lap_ms = racer->last_lap_ms;
    }
    events_add(events, (Event){.kind = HOVER_EVENT_LAP,
                               .values = {seat, lap, racer->last_lap_ms, is_best}});
    if (lap >= sim->rules.laps) {
        racer->finished = true;
        race->person_finished |= sim->seats[seat].occupant == SEAT_PERSON;
    }
}

static void pass_checkpoint(const Sim *sim, int seat, int32_t time_ms, EventList *events) {
    const Track *track = ((const HoverWorld *)sim->world)->track;
    Racer *racer = racer_in(sim, seat);
    racer->checkpoints++;
    int per_sector = track->checkpoint_count / TRACK_SECTORS;
    int sectors = racer->checkpoints / per_sector;
    if (racer->checkpoints % per_sector == 0 && sectors <= RACE_SPLITS_MAX) {
        racer->splits_ms[sectors - 1] = time_ms;
    }
    int number = racer->checkpoints % track->checkpoint_count;
    if (number == 0) {
        complete_lap(sim, seat, racer->checkpoints / track->checkpoint_count, time_ms, events);
    } else {
        events_add(events, (Event){.kind = HOVER_EVENT_CHECKPOINT, .values = {seat, number}});
    }
}

static void respawn(const Sim *sim, int seat, EventList *events) {
    const HoverWorld *world = sim->world;
    const Track *track = world->track;
    const RaceTuning *rules = &world->tuning->race;
    Racer *racer = racer_in(sim, seat);
    float along_m = track_checkpoint_along(track, racer->checkpoints % track->checkpoint_count);
    racer->craft = craft_on_road(world, racer->craft.model, 0, along_m, rules->respawn_speed_mps);
    racer_count_circuits(track, racer, checkpoint_distance(track, racer->checkpoints));
    racer->shield_ticks = seconds_to_ticks(rules->respawn_shield_s);
    racer->respawns++;
    events_add(events, (Event){.kind = HOVER_EVENT_RESPAWN, .values = {seat}});
}

static bool is_within_gate(const SplinePlace *place) {
    return fabsf(place->across_m) <= place->frame.width_m / 2.0f && place->height_m >= 0.0f &&
           place->height_m <= place->frame.width_m;
}

void laps_advance(const Sim *sim, int seat, double from_m, EventList *events) {
    const HoverWorld *world = sim->world;
    Racer *racer = racer_in(sim, seat);
    racer_count_circuits(world->track, racer, from_m);
    Craft *craft = &racer->craft;
    bool fell = craft->airborne_ticks >= seconds_to_ticks(world->tuning->race.respawn_after_s);
    if (racer->finished) {
        /* A fall on the lap of honour is no part of the result. */
        if (fell) {
            *craft = craft_on_road(world, craft->model, 0.0f, craft->place.frame.along_m, 0.0f);
        }
        return;
    }
    double to_m = racer_distance(world->track, racer);
    double mark_m = checkpoint_distance(world->track, racer->checkpoints + 1);
    if (fell || to_m > mark_m + MISSED_BY_M) {
        respawn(sim, seat, events);
    } else if (to_m >= mark_m && is_within_gate(&craft->place)) {
        pass_checkpoint(sim, seat, crossing_ms(sim, from_m, to_m, mark_m), events);
    }
}

/* Higher is further ahead. No distance comes near the gap between the three classes. */
static double merit(const Track *track, const Racer *racer) {
    const double class_gap = 1e9;
    if (racer->finished) {
        return class_gap - racer->lap_start_ms;
    }
    return racer_distance(track, racer) - (racer->on_track ? 0.0 : class_gap);
}

int laps_place(const Sim *sim, int seat) {
    const Track *track = ((const HoverWorld *)sim->world)->track;
    double own = merit(track, racer_in(sim, seat));
    int place = 1;
    for (int other = 0; other < SEATS_MAX; other++) {
        const Racer *rival = racer_in(sim, other);
        double theirs = merit(track, rival);
        place += rival->played && (theirs > own || (theirs == own && other < seat));
    }
    return place;
}

void laps_results(const Sim *sim, Results *results) {
    const Track *track = ((const HoverWorld *)sim->world)->track;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = racer_in(sim, seat);
        if (!racer->played) {
            continue;
        }
        SeatResult *result = &results->seats[seat];
        result->played = true;
        result->finished = racer->finished;
        result->place = laps_place(sim, seat);
        result->time_ms = racer->finished ? racer->lap_start_ms : 0;
        result->respawns = racer->respawns;
        result->stats[HOVER_STAT_BEST_LAP_MS] = racer->best_lap_ms;
        result->stats[HOVER_STAT_WALL_HITS] = racer->wall_hits;
        int sectors = racer->checkpoints * TRACK_SECTORS / track->checkpoint_count;
        result->split_count = min_int(sectors, RACE_SPLITS_MAX);
        for (int i = 0; i < result->split_count; i++) {
            result->splits_ms[i] = racer->splits_ms[i];
        }
    }
}

/* The leader's. */
float laps_progress(const Sim *sim) {
    const Track *track = ((const HoverWorld *)sim->world)->track;
    float race_m = track->length_m * (float)sim->rules.laps;
    float progress = 0.0f;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = racer_in(sim, seat);
        if (racer->played) {
            float share = racer->finished ? 1.0f : (float)racer_distance(track, racer) / race_m;
            progress = max_float(progress, clamp_float(share, 0.0f, 1.0f));
        }
    }
    return progress;
}
