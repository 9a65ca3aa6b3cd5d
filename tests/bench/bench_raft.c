/* The most bytes that the entities of a raft voyage take in a snapshot. */
#include "proto/state/snapshot.h"
#include "shared/content/library.h"
#include "shared/game/game.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/world.h"

#include <stdio.h>
#include <string.h>

static const Input NOBODY[SEATS_MAX] = {0};

static Game *four_bots(World *world, int skill) {
    GameDef def = game_def_with_bots(&raft_mode, RAFT_SEATS, skill, 1);
    return game_create(world, &def);
}

/* Of every entity of one kind that has changed. */
static double kind_bytes(const Frame *baseline, Frame *frame, int kind) {
    const EntityKind *declared = &raft_kinds[kind];
    size_t bits = 0;
    for (int index = 0; index < frame->layout.capacity[kind]; index++) {
        uint8_t *life = &frame->lives[layout_slot(&frame->layout, kind, index)];
        int32_t *values = frame->values + layout_value(&frame->layout, kind, index);
        const int32_t *old = frame_get(baseline, kind, index);
        size_t size = (size_t)declared->field_count * sizeof *values;
        if (old ? memcmp(old, values, size) != 0 : *life != 0) {
            uint8_t bytes[KIB];
            Wire wire = wire_writer(bytes, sizeof bytes);
            snapshot_wire_entity(&wire, declared, old, life, values);
            bits += wire.position_bits;
        }
    }
    return (double)bits / 8;
}

/* Unskilled bots leave the most alive. */
static void report_bytes(World *world, int age_ticks) {
    Game *game = four_bots(world, 0);
    Frame baseline = frame_create(&world->layout);
    Frame empty = frame_create(&world->layout);
    Frame frame = frame_create(&world->layout);
    double most_bats = 0.0;
    double most_rest = 0.0;
    double most_whole = 0.0;
    while (!game_over(game)) {
        game_capture(game, &baseline);
        for (int tick = 0; tick < age_ticks; tick++) {
            game_step(game, NOBODY);
        }
        game_capture(game, &frame);
        double rest = 0.0;
        double whole = 0.0;
        for (int kind = 0; kind < RAFT_KIND_BAT; kind++) {
            rest += kind_bytes(&baseline, &frame, kind);
            whole += kind_bytes(&empty, &frame, kind);
        }
        most_bats = fmax(most_bats, kind_bytes(&baseline, &frame, RAFT_KIND_BAT));
        most_rest = fmax(most_rest, rest);
        most_whole = fmax(most_whole, whole);
    }
    printf(
        "against a baseline %d ticks old, at most: %.0f B of bats, %.0f B of all else (%.0f B with "
        "no baseline)\n",
        age_ticks, most_bats, most_rest, most_whole);
    frame_destroy(&baseline);
    frame_destroy(&empty);
    frame_destroy(&frame);
    game_destroy(game);
}

int main(void) {
    Error error;
    Library *library = library_open(NULL, &error);
    World *world =
        library ? library_load(library, &raft_mode, raft_mode.default_course, &error) : NULL;
    library_release(library);
    if (!world) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILED;
    }
    report_bytes(world, 2 * TICKS_PER_SNAPSHOT);
    report_bytes(world, TICK_HZ / 5);
    world_release(world);
    return EXIT_DONE;
}
