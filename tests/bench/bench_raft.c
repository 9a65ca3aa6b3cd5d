/* What a raft voyage costs: CPU time for a whole one and for a flock, and bytes for its entities.
 */
#include "proto/state/snapshot.h"
#include "shared/content/library.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/game/game.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/world.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { REPEATS = 3, SETTLING_TICKS = 20 * TICK_HZ, TIMED_TICKS = 5 * TICK_HZ };

static const Input NOBODY[SEATS_MAX] = {0};

static double cpu_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Game *four_bots(World *world, int skill) {
    GameDef def = game_def_with_bots(&raft_mode, RAFT_SEATS, skill, 1);
    return game_create(world, &def);
}

static void report_voyage(World *world) {
    double best = 0.0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        Game *game = four_bots(world, SKILL_MAX);
        double start_s = cpu_s();
        while (!game_over(game)) {
            game_step(game, NOBODY);
        }
        best = fmax(best, (double)game->sim.tick / TICK_HZ / (cpu_s() - start_s));
        game_destroy(game);
    }
    printf("a voyage of four bots: %.0f times real time\n", best);
}

static void report_flock(const FlockRules *rules, int count) {
    void *block = memory_new(1, flock_size(count));
    Flock flock = flock_at(block, count);
    Random random = random_seeded(1, 0);
    for (int slot = 0; slot < count; slot++) {
        float bearing = random_between(&random, -PI, PI);
        float range_m = random_between(&random, 5, 30);
        flock_place(&flock, slot, bearing_point(bearing, range_m, 3), VEC3_FORWARD);
    }
    double start_s = 0.0;
    for (int tick = 0; tick < SETTLING_TICKS + TIMED_TICKS; tick++) {
        start_s = tick == SETTLING_TICKS ? cpu_s() : start_s;
        flock_step(&flock, rules, (Vec3){0, 3, 0}, (Trunks){0}, TICK_S);
    }
    printf("a step of %d bats in open air: %.0f us\n", count,
           (cpu_s() - start_s) * US_PER_S / TIMED_TICKS);
    free(block);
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
    const FlockRules *rules = &((const RaftWorld *)world->data)->tuning->flock;
    report_voyage(world);
    report_flock(rules, 200);
    report_flock(rules, SWARM_BATS_MAX);
    report_bytes(world, 2 * TICKS_PER_SNAPSHOT);
    report_bytes(world, TICK_HZ / 5);
    world_release(world);
    return EXIT_DONE;
}
