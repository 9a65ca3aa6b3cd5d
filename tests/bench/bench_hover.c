/* What a hover race costs: CPU time for a step and a track, and bytes for a snapshot's entities. */
#include "proto/state/snapshot.h"
#include "shared/core/memory.h"
#include "tests/support/hover_rig.h"

#include <stdio.h>
#include <time.h>

enum { RACE_TICKS = 80 * TICK_HZ, REPEATS = 5 };
#define COURSE "hard-10"

static double cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * US_PER_S + (double)now.tv_nsec / 1e3;
}

static double time_race(Rig *rig, Input (*inputs)[SEATS_MAX], bool driving) {
    double start_us = cpu_us();
    for (int tick = 0; tick < RACE_TICKS; tick++) {
        for (int seat = 0; driving && seat < SEATS_MAX; seat++) {
            inputs[tick][seat] = game_drive(rig->game, seat, SKILL_MAX);
        }
        game_step(rig->game, inputs[tick]);
    }
    return (cpu_us() - start_us) / RACE_TICKS / SEATS_MAX;
}

/* The second race replays the first one's inputs, which leaves out the cost of the bots. */
static void report_times(void) {
    Input(*inputs)[SEATS_MAX] = memory_new(RACE_TICKS, sizeof *inputs);
    double load_us = INFINITY;
    double driven_us = INFINITY;
    double step_us = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start_us = cpu_us();
        Rig driven = rig_open(COURSE, "pppppppp", 1);
        load_us = fmin(load_us, cpu_us() - start_us);
        Rig replayed = rig_open(COURSE, "pppppppp", 1);
        driven_us = fmin(driven_us, time_race(&driven, inputs, true));
        step_us = fmin(step_us, time_race(&replayed, inputs, false));
        rig_close(&driven);
        rig_close(&replayed);
    }
    free(inputs);
    printf("generating and loading " COURSE ": %.1f ms\n", load_us / US_PER_MS);
    printf("one craft's step, in a field of eight: %.2f us\n", step_us);
    printf("the same with a bot's decision: %.2f us\n", driven_us);
}

/* 0 if it has not changed. */
static double entity_bytes(const Frame *baseline, Frame *frame, int kind, int seat) {
    const EntityKind *declared = &hover_mode.kinds[kind];
    const int32_t *old = frame_get(baseline, kind, seat);
    int32_t *values = frame->values + layout_value(&frame->layout, kind, seat);
    if (memcmp(old, values, (size_t)declared->field_count * sizeof *values) == 0) {
        return 0.0;
    }
    uint8_t bytes[KIB];
    Wire wire = wire_writer(bytes, sizeof bytes);
    snapshot_wire_entity(&wire, declared, old,
                         &frame->lives[layout_slot(&frame->layout, kind, seat)], values);
    return (double)wire.position_bits / 8;
}

static void report_bytes(int age_ticks) {
    Rig rig = rig_open(COURSE, "bbbbbbbb", 1);
    Frame baseline = frame_create(&rig.game->world->layout);
    Frame frame = frame_create(&rig.game->world->layout);
    int snapshots = RACE_TICKS / age_ticks;
    double shared = 0.0;
    double exact = 0.0;
    rig_run_to_go(&rig);
    for (int i = 0; i < snapshots; i++) {
        game_capture(rig.game, &baseline);
        rig_run(&rig, (float)age_ticks * TICK_S);
        game_capture(rig.game, &frame);
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            shared += entity_bytes(&baseline, &frame, HOVER_KIND_CRAFT, seat) +
                      entity_bytes(&baseline, &frame, HOVER_KIND_STANDING, seat);
        }
        exact += entity_bytes(&baseline, &frame, HOVER_KIND_EXACT, 0);
    }
    printf("against a baseline %d ticks old: %.1f B a craft, %.1f B exact, %.0f B in all\n",
           age_ticks, shared / snapshots / SEATS_MAX, exact / snapshots,
           (shared + exact) / snapshots);
    frame_destroy(&baseline);
    frame_destroy(&frame);
    rig_close(&rig);
}

int main(void) {
    report_times();
    report_bytes(2 * TICKS_PER_SNAPSHOT);
    report_bytes(TICK_HZ / 5);
    return EXIT_DONE;
}
