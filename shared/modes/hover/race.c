#include "shared/modes/hover/race.h"

#include "shared/modes/hover/arcade.h"
#include "shared/modes/hover/pilot.h"

/* Gentler touches than these are rubbing, and make no event. */
static const float WALL_HIT_MIN_MPS = 3.0f;
static const float CONTACT_MIN_MPS = 1.5f;
/* The grid's two columns, as a share of the road's width from its middle. */
static const float GRID_COLUMN = 0.2f;
/* Keeps the craft from bobbing in step. */
static const float BOB_LAG_S = 0.37f;

/* --- Coming and going --- */

/* Bots start ahead, so that people have somebody to pass and get one slot whatever their seat. */
static int grid_slot(const Sim *sim, int seat) {
    bool is_bot = sim->seats[seat].occupant == SEAT_BOT;
    int slot = 0;
    for (int other = 0; other < SEATS_MAX; other++) {
        Occupant occupant = sim->seats[other].occupant;
        bool same_kind = occupant == sim->seats[seat].occupant;
        slot += same_kind ? other < seat : !is_bot && occupant == SEAT_BOT;
    }
    return slot;
}

static void put_on_grid(Sim *sim, int seat) {
    const HoverWorld *world = sim->world;
    Racer *racer = &((Race *)sim->state)->racers[seat];
    int slot = grid_slot(sim, seat);
    float along_m = -world->tuning->race.grid_gap_m * (float)(slot + 1);
    float width_m = track_section_at(world->track, along_m)->width_m;
    float across_m = width_m * (slot % 2 ? GRID_COLUMN : -GRID_COLUMN);
    CraftModel model = (CraftModel)clamp_int(sim->seats[seat].variant, 0, CRAFT_MODEL_COUNT - 1);
    bool late = sim->tick > GO_TICK;
    *racer = (Racer){
        .played = true,
        .on_track = true,
        .craft = craft_on_road(world, model, across_m, along_m, 0.0f),
        .circuit = -1,
        .shield_ticks = late ? seconds_to_ticks(world->tuning->race.respawn_shield_s) : 0,
        .gain_from_m = along_m,
        .gain_tick = late ? sim->tick : GO_TICK,
    };
}

/* A finisher's result stays, whoever has the seat afterwards. */
static void follow_seats(Sim *sim) {
    Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Racer *racer = &race->racers[seat];
        if (sim->seats[seat].occupant == SEAT_EMPTY) {
            racer->on_track = false;
        } else if (!racer->on_track && !racer->finished) {
            put_on_grid(sim, seat);
        }
    }
}

void race_start(Sim *sim) {
    Race *race = sim->state;
    race->awaited_until = GO_TICK;
    follow_seats(sim);
}

/* --- Moving --- */

static Controls controls_of(const Input *input) {
    return (Controls){
        .steer = (float)input->values[HOVER_INPUT_STEER] / HOVER_INPUT_FULL,
        .throttle = (float)input->values[HOVER_INPUT_THROTTLE] / HOVER_INPUT_FULL,
        .brake = (float)input->values[HOVER_INPUT_BRAKE] / HOVER_INPUT_FULL,
    };
}

static void move_racer(const Sim *sim, int seat, Controls controls) {
    Racer *racer = &((Race *)sim->state)->racers[seat];
    float bob_s = (float)sim->tick * TICK_S + BOB_LAG_S * (float)seat;
    if (sim->tick < GO_TICK) {
        Body *body = &racer->craft.body;
        body->velocity = vec3_scale(body->down, vec3_dot(body->velocity, body->down));
        craft_move(sim->world, &racer->craft, (Controls){0}, bob_s);
        racer->craft.controls.throttle = controls.throttle; /* engines rev on the grid */
    } else if (racer->finished) {
        craft_move(sim->world, &racer->craft, pilot_cruise(sim->world, &racer->craft), bob_s);
    } else {
        craft_move(sim->world, &racer->craft, controls, bob_s);
    }
}

static int32_t whole_speed(float speed_mps) {
    return round_within(speed_mps, 0, UINT8_MAX);
}

static bool is_solid(const Racer *racer) {
    return racer->on_track && !racer_is_ghost(racer);
}

static void collide_racers(const Sim *sim, EventList *events) {
    Racer *racers = ((Race *)sim->state)->racers;
    for (int a = 0; a < SEATS_MAX; a++) {
        for (int b = a + 1; b < SEATS_MAX && is_solid(&racers[a]); b++) {
            if (!is_solid(&racers[b])) {
                continue;
            }
            float impact_mps = craft_collide(sim->world, &racers[a].craft, &racers[b].craft);
            if (impact_mps >= CONTACT_MIN_MPS) {
                events_add(events, (Event){.kind = HOVER_EVENT_CONTACT,
                                           .values = {a, b, whole_speed(impact_mps)}});
            }
        }
    }
}

static void meet_obstacles(const Sim *sim, int seat, float from_m, EventList *events) {
    Racer *racer = &((Race *)sim->state)->racers[seat];
    Crash crash = arcade_collide(sim->world, &racer->craft, from_m, sim->tick + 1);
    if (crash.speed_mps >= WALL_HIT_MIN_MPS) {
        racer->wall_hits++;
        events_add(events,
                   (Event){.kind = HOVER_EVENT_CRASH,
                           .values = {seat, (int32_t)crash.kind, whole_speed(crash.speed_mps)}});
    }
}

static void settle_racer(const Sim *sim, int seat, EventList *events) {
    const HoverWorld *world = sim->world;
    Racer *racer = &((Race *)sim->state)->racers[seat];
    double from_m = racer_distance(world->track, racer);
    float from_along_m = racer->craft.place.frame.along_m;
    float impact_mps = craft_settle(world, &racer->craft);
    if (impact_mps >= WALL_HIT_MIN_MPS && !racer->finished) {
        racer->wall_hits++;
        events_add(events,
                   (Event){.kind = HOVER_EVENT_WALL,
                           .values = {seat, racer->craft.scraping, whole_speed(impact_mps)}});
    }
    if (world->game == HOVER_ARCADE && is_solid(racer)) {
        meet_obstacles(sim, seat, from_along_m, events);
    }
    racer->shield_ticks = max_int(racer->shield_ticks - 1, 0);
    laps_advance(sim, seat, from_m, events);
}

/* After every craft has moved, for two may finish within one tick. */
static void announce_finishes(const Sim *sim, SeatMask racing, EventList *events) {
    const Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = &race->racers[seat];
        if (seat_in(racing, seat) && racer->finished) {
            events_add(events,
                       (Event){.kind = HOVER_EVENT_FINISH,
                               .values = {seat, laps_place(sim, seat), racer->lap_start_ms}});
        }
    }
}

static void move_field(const Sim *sim, const Controls controls[SEATS_MAX], EventList *events) {
    const Race *race = sim->state;
    SeatMask racing = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (race->racers[seat].on_track) {
            racing |= race->racers[seat].finished ? 0 : seat_bit(seat);
            move_racer(sim, seat, controls[seat]);
        }
    }
    if (((const HoverWorld *)sim->world)->game != HOVER_TRIAL) {
        collide_racers(sim, events);
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (race->racers[seat].on_track) {
            settle_racer(sim, seat, events);
        }
    }
    announce_finishes(sim, racing, events);
}

/* --- Ending --- */

/* Gains count from the furthest back that it has been, so that recovering from a wrong turn does.
 */
static void note_gain(const Sim *sim, Racer *racer) {
    const HoverWorld *world = sim->world;
    double distance_m = racer_distance(world->track, racer);
    if (distance_m > racer->gain_from_m + world->tuning->race.idle_distance_m) {
        racer->gain_from_m = distance_m;
        racer->gain_tick = sim->tick;
    } else if (distance_m < racer->gain_from_m) {
        racer->gain_from_m = distance_m;
    }
}

static bool is_trying(const Sim *sim, const Racer *racer) {
    const HoverWorld *world = sim->world;
    const RaceTuning *rules = &world->tuning->race;
    float idle_s = (float)((int32_t)sim->tick - (int32_t)racer->gain_tick) * TICK_S;
    float race_s = (float)((int32_t)sim->tick - GO_TICK) * TICK_S;
    float earned_s =
        track_checkpoint_along(world->track, racer->checkpoints + 1) / rules->slowest_pace_mps;
    return idle_s < rules->idle_after_s && race_s < 2.0f * rules->idle_after_s + earned_s;
}

/* Nobody who has finished is kept waiting for a bot. */
static void note_who_is_awaited(Sim *sim) {
    Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Racer *racer = &race->racers[seat];
        if (!racer->on_track || racer->finished) {
            continue;
        }
        note_gain(sim, racer);
        bool matters = sim->seats[seat].occupant == SEAT_PERSON || !race->person_finished;
        if (matters && is_trying(sim, racer) && sim->tick >= GO_TICK) {
            race->awaited_until = sim->tick + 1;
        }
    }
}

bool race_over(const Sim *sim) {
    const HoverWorld *world = sim->world;
    const Race *race = sim->state;
    uint32_t wind_down = (uint32_t)seconds_to_ticks(world->tuning->race.wind_down_s);
    return sim->tick > race->awaited_until + wind_down;
}

/* --- The step --- */

void race_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events) {
    Controls controls[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        controls[seat] = controls_of(&inputs[seat]);
    }
    follow_seats(sim);
    move_field(sim, controls, events);
    note_who_is_awaited(sim);
}

/* Rivals are taken to keep their hands where they were. */
void race_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own) {
    const Race *race = sim->state;
    Controls controls[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        controls[seat] =
            seat_in(own, seat) ? controls_of(&inputs[seat]) : race->racers[seat].craft.controls;
    }
    EventList unheard = {0};
    move_field(sim, controls, &unheard);
}

static void hash_racer(Hash *hash, const Racer *racer) {
    const Craft *craft = &racer->craft;
    int32_t body[BODY_VALUE_COUNT];
    body_pack(&craft->body, body);
    for (int i = 0; i < BODY_VALUE_COUNT; i++) {
        hash_int(hash, body[i]);
    }
    const int64_t facts[] = {
        racer->played,       racer->on_track,    craft->model,       craft->airborne_ticks,
        racer->circuit,      racer->checkpoints, racer->respawns,    racer->shield_ticks,
        racer->wall_hits,    racer->finished,    racer->last_lap_ms, racer->best_lap_ms,
        racer->lap_start_ms, racer->gain_tick,
    };
    for (int i = 0; i < COUNT_OF(facts); i++) {
        hash_int(hash, facts[i]);
    }
}

void race_hash(const Sim *sim, Hash *hash) {
    const Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        hash_racer(hash, &race->racers[seat]);
    }
    hash_int(hash, race->person_finished);
    hash_int(hash, race->awaited_until);
}
