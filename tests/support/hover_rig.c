#include "tests/support/hover_rig.h"

#include "shared/modes/hover/author.h"
#include "tests/support/circuits.h"

#include <stdlib.h>

static World *load_oval(const Library *library, Error *error) {
    Buffer text = {0};
    Buffer packed = {0};
    circuit_small_text(&text);
    World *world = NULL;
    if (hover_author.pack(buffer_text(&text), RIG_OVAL, &packed, error)) {
        Bytes tuning = library_tuning(library, &hover_mode);
        world = world_load(&hover_mode, buffer_bytes(&packed), tuning, error);
    }
    buffer_free(&text);
    buffer_free(&packed);
    return world;
}

static World *load_world(const char *course) {
    Error error;
    Library *library = library_open(NULL, &error);
    assert_that(library, "%s", error.text);
    World *world = NULL;
    if (text_equal(course, RIG_OVAL)) {
        world = load_oval(library, &error);
    } else if (strchr(course, '/')) {
        world = library_load_file(library, &hover_mode, course, &error);
    } else {
        world = library_load(library, &hover_mode, course, &error);
    }
    library_release(library);
    assert_that(world, "%s", error.text);
    return world;
}

Rig rig_open(const char *course, const char *seats, int laps) {
    GameDef def = {.rules = {.seed = 1, .laps = laps}};
    for (int seat = 0; seats[seat]; seat++) {
        if (seats[seat] != '-') {
            Occupant occupant = seats[seat] == 'b' ? SEAT_BOT : SEAT_PERSON;
            def.seats[seat] = (Seat){occupant, seat % CRAFT_MODEL_COUNT, SKILL_MAX};
        }
    }
    World *world = load_world(course);
    Rig rig = {.game = game_create(world, &def), .world = world->data};
    rig.track = rig.world->track;
    rig.racers = ((Race *)rig.game->sim.state)->racers;
    world_release(world);
    return rig;
}

void rig_close(Rig *rig) {
    game_destroy(rig->game);
}

Input rig_input(float steer, float throttle, float brake) {
    return (Input){{[HOVER_INPUT_STEER] = (int16_t)(steer * HOVER_INPUT_FULL),
                    [HOVER_INPUT_THROTTLE] = (int16_t)(throttle * HOVER_INPUT_FULL),
                    [HOVER_INPUT_BRAKE] = (int16_t)(brake * HOVER_INPUT_FULL)}};
}

void rig_step(Rig *rig) {
    game_step(rig->game, rig->inputs);
    for (int i = 0; i < rig->game->events.count; i++) {
        const Event *event = &rig->game->events.items[i];
        rig->event_counts[event->kind]++;
        rig->last_events[event->kind] = *event;
    }
}

void rig_step_driving(Rig *rig, SeatMask seats) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(seats, seat)) {
            rig->inputs[seat] = game_drive(rig->game, seat, SKILL_MAX);
        }
    }
    rig_step(rig);
}

void rig_run(Rig *rig, float seconds) {
    for (int tick = 0; tick < seconds_to_ticks(seconds); tick++) {
        rig_step(rig);
    }
}

void rig_run_to_go(Rig *rig) {
    while (rig->game->sim.tick < GO_TICK) {
        rig_step(rig);
    }
}

void rig_run_to_end(Rig *rig, SeatMask driving) {
    while (!game_over(rig->game)) {
        rig_step_driving(rig, driving);
    }
}

double rig_seconds(const Rig *rig) {
    return ((double)rig->game->sim.tick - GO_TICK) / TICK_HZ;
}

Craft *rig_place(Rig *rig, int seat, float across_m, float along_m, float bearing,
                 float speed_mps) {
    Racer *racer = &rig->racers[seat];
    Craft *craft = &racer->craft;
    *craft = craft_on_road(rig->world, craft->model, across_m, along_m, speed_mps);
    Quat turn = quat_about(craft->body.down, bearing);
    craft->body.rotation = quat_multiply(turn, craft->body.rotation);
    craft->body.velocity = quat_rotate(turn, craft->body.velocity);
    racer_count_circuits(rig->track, racer, along_m);
    racer->checkpoints = max_int((int)(along_m / track_checkpoint_along(rig->track, 1)), 0);
    return craft;
}

bool rig_real_circuit(int index, Path *path) {
    static const char *const names[RIG_REAL_CIRCUITS] = {"Norisring", "Suzuka", "Shanghai", "Monza",
                                                         "Spa"};
    const char *data = getenv("SLIPWAKE_TEST_DATA");
    return data &&
           text_format(path->text, sizeof path->text, "%s/circuits/%s.csv", data, names[index]) &&
           source_exists(path->text);
}
