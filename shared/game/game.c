#include "shared/game/game.h"

#include "shared/core/memory.h"

#include <string.h>

GameDef game_def_with_bots(const Mode *mode, int bots, int skill, uint64_t seed) {
    GameDef def = {.rules = {seed, mode->default_laps, mode->default_time_limit_s, false}};
    for (int seat = 0; seat < min_int(bots, mode->seats_max); seat++) {
        def.seats[seat] = (Seat){SEAT_BOT, seat % max_int(mode->variant_count, 1), skill};
    }
    return def;
}

void seat_wire(Wire *wire, const Mode *mode, Seat *seat) {
    WIRE_ENUM(wire, seat->occupant, OCCUPANT_COUNT);
    wire_int(wire, &seat->variant, 0, VARIANTS_MAX - 1);
    wire_require(wire, seat->variant < max_int(mode->variant_count, 1));
    wire_int(wire, &seat->skill, 0, SKILL_MAX);
}

void time_limit_wire(Wire *wire, const Mode *mode, int32_t *limit_s) {
    wire_int(wire, limit_s, 0, TIME_LIMIT_S_MAX);
    wire_require(wire, mode_takes_time_limit(mode, *limit_s));
}

bool mode_takes_time_limit(const Mode *mode, int32_t limit_s) {
    if (limit_s == 0) {
        return mode->default_time_limit_s == 0;
    }
    return mode->shortest_time_limit_s > 0 && limit_s >= mode->shortest_time_limit_s &&
           limit_s <= TIME_LIMIT_S_MAX;
}

void game_def_wire(Wire *wire, const Mode *mode, GameDef *def) {
    wire_u64(wire, &def->rules.seed);
    wire_int(wire, &def->rules.laps, 0, LAPS_MAX);
    wire_require(wire, (def->rules.laps > 0) == (mode->default_laps > 0));
    time_limit_wire(wire, mode, &def->rules.time_limit_s);
    wire_bool(wire, &def->rules.skip_briefing);
    for (int seat = 0; seat < mode->seats_max; seat++) {
        seat_wire(wire, mode, &def->seats[seat]);
    }
}

static void *pilot_of(const Game *game, int seat) {
    return game->pilots + (size_t)seat * game->mode->pilot_size;
}

Game *game_create(World *world, const GameDef *def) {
    const Mode *mode = world->mode;
    Game *game = NEW(Game);
    game->mode = mode;
    game->world = world_hold(world);
    game->pilots = memory_new(SEATS_MAX, mode->pilot_size);
    game->sim.world = world->data;
    game->sim.state = memory_new(1, mode->state_size(world->data));
    game->sim.rules = def->rules;
    for (int seat = 0; seat < mode->seats_max; seat++) {
        game_set_seat(game, seat, def->seats[seat]);
    }
    mode->start(&game->sim);
    return game;
}

void game_destroy(Game *game) {
    if (game) {
        world_release(game->world);
        free(game->sim.state);
        free(game->pilots);
        free(game);
    }
}

void game_copy(Game *to, const Game *from) {
    void *state = to->sim.state;
    game_retune(to, from->world);
    to->sim = from->sim;
    to->sim.state = state;
    to->events = from->events;
    to->bots = from->bots;
    memcpy(state, from->sim.state, from->mode->state_size(from->sim.world));
    memcpy(to->pilots, from->pilots, SEATS_MAX * from->mode->pilot_size);
}

void game_set_seat(Game *game, int seat, Seat occupant) {
    game->sim.seats[seat] = occupant;
    memset(pilot_of(game, seat), 0, game->mode->pilot_size);
    if (occupant.occupant == SEAT_BOT) {
        game->bots |= seat_bit(seat);
    }
}

void game_retune(Game *game, World *world) {
    World *old = game->world;
    game->world = world_hold(world);
    game->sim.world = world->data;
    world_release(old);
}

void game_set_time_limit(Game *game, int32_t limit_s) {
    game->sim.rules.time_limit_s = limit_s;
}

Input game_drive(Game *game, int seat, int skill) {
    Input input = {0};
    game->mode->drive(&game->sim, seat, (float)skill / SKILL_MAX, pilot_of(game, seat), &input);
    return input_bounded(game->mode, &input);
}

static void stamp_events(Game *game) {
    for (int i = 0; i < game->events.count; i++) {
        Event *event = &game->events.items[i];
        const EventKind *kind = &game->mode->events[event->kind];
        event->tick = game->sim.tick;
        for (int field = 0; field < kind->field_count; field++) {
            event->values[field] = field_bound(&kind->fields[field], event->values[field]);
        }
    }
}

void game_step(Game *game, const Input inputs[SEATS_MAX]) {
    Input applied[SEATS_MAX] = {0};
    for (int seat = 0; seat < game->mode->seats_max; seat++) {
        const Seat *occupant = &game->sim.seats[seat];
        if (occupant->occupant == SEAT_BOT) {
            applied[seat] = game_drive(game, seat, occupant->skill);
        } else if (occupant->occupant == SEAT_PERSON) {
            applied[seat] = input_bounded(game->mode, &inputs[seat]);
        }
    }
    game->events.count = 0;
    game->mode->step(&game->sim, applied, &game->events);
    game->sim.tick++;
    stamp_events(game);
}

bool game_over(const Game *game) {
    return game->sim.tick >= GAME_TICKS_MAX || game->mode->over(&game->sim);
}

uint64_t game_hash(const Game *game) {
    Hash hash = {0};
    hash_u64(&hash, game->sim.tick);
    game->mode->hash(&game->sim, &hash);
    return hash.value;
}

Results game_results(const Game *game) {
    const Rules *rules = &game->sim.rules;
    Results results = {.laps = rules->laps,
                       .time_limit_s = rules->time_limit_s,
                       .skip_briefing = rules->skip_briefing,
                       .bots = game->bots};
    game->mode->results(&game->sim, &results);
    return results;
}

void game_capture(const Game *game, Frame *frame) {
    frame_clear(frame);
    frame->tick = game->sim.tick;
    game->mode->capture(&game->sim, frame);
    frame_bound(frame);
}

Input input_bounded(const Mode *mode, const Input *input) {
    Input bounded = {0};
    for (int i = 0; i < mode->input_count; i++) {
        const InputField *field = &mode->inputs[i];
        bounded.values[i] = (int16_t)clamp_int(input->values[i], field->min, field->max);
    }
    return bounded;
}

Input input_neutral(const Mode *mode, const Input *last) {
    Input neutral = *last;
    for (int i = 0; i < mode->input_count; i++) {
        if (mode->inputs[i].role == INPUT_CONTROL) {
            neutral.values[i] = 0;
        }
    }
    return neutral;
}

static void wire_input_change(Wire *wire, const InputField *field, int16_t *value) {
    int32_t change = 0;
    wire_small_signed(wire, &change, field->step_bits);
    int64_t changed = (int64_t)*value + change;
    wire_require(wire, changed >= field->min && changed <= field->max);
    if (wire_ok(wire)) {
        *value = (int16_t)changed;
    }
}

void input_wire(Wire *wire, const Mode *mode, Input *input, const Input *previous) {
    if (wire->reading) {
        *input = *previous;
    }
    bool any_changed = memcmp(input, previous, sizeof *input) != 0;
    wire_bool(wire, &any_changed);
    for (int i = 0; any_changed && i < mode->input_count; i++) {
        int32_t change = input->values[i] - previous->values[i];
        bool changed = change != 0;
        wire_bool(wire, &changed);
        if (changed && wire->reading) {
            wire_input_change(wire, &mode->inputs[i], &input->values[i]);
        } else if (changed) {
            wire_small_signed(wire, &change, mode->inputs[i].step_bits);
        }
    }
}
