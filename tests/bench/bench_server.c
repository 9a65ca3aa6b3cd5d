/* What hover rooms of eight real clients cost a real server, beside SuperTuxKart's server and a
 * bare ENet host on the same machine. It draws cost-by-rooms.svg in the build folder.
 * Given a number of rooms, it measures only that row. */
#include "proto/host/files.h"
#include "shared/core/text.h"
#include "tests/bench/support/bare_enet.h"
#include "tests/bench/support/plot.h"
#include "tests/bench/support/target.h"
#include "tests/bench/support/trial.h"
#include "tests/bench/support/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CLIENTS_PER_ROOM = 8,
    SETTLE_S = 5,
    WINDOW_S = 15,
    BARE_WINDOW_S = 8,
    ROUNDS = 5,
    FEW = 10,
    MANY = 100
};
static const int ROOM_COUNTS[] = {FEW, 25, 50, 75, MANY};

typedef struct {
    double idle_ms_per_s;
    double race_ms_per_s;
} Rival;

typedef struct {
    Trial trial;
    double bare_ms_per_s;
} Step;

static Rival measure_rival(void) {
    Program *script = program_run(ARGS("tests/bench/supertuxkart.sh"), NULL, EXIT_DONE);
    Rival rival = {json_number(program_json(script), "idle_cpu_ms_per_s"),
                   json_number(program_json(script), "race_cpu_ms_per_s")};
    program_free(script);
    printf("SuperTuxKart: %.1f ms of CPU a second idle, %.1f with one race\n", rival.idle_ms_per_s,
           rival.race_ms_per_s);
    return rival;
}

static double measure_idle(void) {
    RealServer server = trial_server(NULL);
    sleep(SETTLE_S);
    double idle_ms_per_s = usage_cpu_ms_per_s(program_pid(server.program), WINDOW_S);
    printf("Slipwake: %.2f ms of CPU a second idle, in %.1f MiB\n", idle_ms_per_s,
           usage_resident_mib(program_pid(server.program)));
    trial_server_free(&server);
    return idle_ms_per_s;
}

static Step measure_rooms(int rooms) {
    Step step = {trial_run(&(TrialDef){"hover", rooms, WINDOW_S, NULL,
                                       ARGS("--set", "max_load_percent=100")}),
                 bare_enet_cpu_ms_per_s(rooms * CLIENTS_PER_ROOM, BARE_WINDOW_S)};
    const Trial *trial = &step.trial;
    assert_that(trial->rooms == rooms, "%d of %d rooms: %s", trial->rooms, rooms,
                trial->refusal.text);
    printf("%5d %11.2f %10.2f %6.1f %12.1f %9.0f %10d %14.0f%%\n", rooms,
           trial->cpu_ms_per_s / rooms, step.bare_ms_per_s / rooms, trial->resident_mib,
           trial->snapshots_per_s, trial->bytes_down_per_s, trial->late_ticks,
           trial->own_missed_percent);
    fflush(stdout);
    return step;
}

static int compare_ratios(const void *a, const void *b) {
    const Step *first = a;
    const Step *second = b;
    double gap = first->trial.cpu_ms_per_s / first->bare_ms_per_s -
                 second->trial.cpu_ms_per_s / second->bare_ms_per_s;
    return (gap > 0) - (gap < 0);
}

/* A shared machine's speed drifts, so the row that is judged is the median of several. */
static Step measure_median(int rooms) {
    Step rounds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        rounds[i] = measure_rooms(rooms);
    }
    qsort(rounds, ROUNDS, sizeof rounds[0], compare_ratios);
    return rounds[ROUNDS / 2];
}

static void draw(const Step *steps, Rival rival) {
    PlotLine lines[] = {{"Slipwake", "#b0187a"},
                        {"Bare ENet, no game", "#0a7d8c"},
                        {"SuperTuxKart (one race, multiplied)", "#555", .dashed = true}};
    for (int i = 0; i < COUNT_OF(ROOM_COUNTS); i++) {
        plot_add(&lines[0], ROOM_COUNTS[i], steps[i].trial.cpu_ms_per_s);
        plot_add(&lines[1], ROOM_COUNTS[i], steps[i].bare_ms_per_s);
    }
    plot_add(&lines[2], 0, 0);
    plot_add(&lines[2], MS_PER_S / rival.race_ms_per_s, MS_PER_S);
    Buffer svg = plot_svg(lines, COUNT_OF(lines));
    char path[PATH_SIZE];
    Error error;
    text_format(path, sizeof path, "%s/cost-by-rooms.svg", getenv("SLIPWAKE_BUILD"));
    assert_that(files_write(path, buffer_bytes(&svg), FILE_ORDINARY, &error), "%s", error.text);
    buffer_free(&svg);
}

static void judge(const Trial *few, const Step *many, Rival rival, double idle_ms_per_s) {
    const Trial *trial = &many->trial;
    double room_ms_per_s = trial->cpu_ms_per_s / MANY;
    target_at_least("100 rooms: races for one of SuperTuxKart's",
                    rival.race_ms_per_s / room_ms_per_s, 10, "x");
    target_at_most("100 rooms: CPU against bare ENet", trial->cpu_ms_per_s / many->bare_ms_per_s, 2,
                   "x");
    /* The server is cheaper under a load that is short of clients or falls behind. */
    target_at_least("100 rooms: playing", trial->clients, MANY * CLIENTS_PER_ROOM, "clients");
    target_at_most("100 rooms: the load missed", trial->own_missed_percent, 5, "% of its ticks");
    target_at_most("100 rooms: dropped", trial->dropped, 0, "clients");
    target_at_least("100 rooms: snapshots to each client", trial->snapshots_per_s, 29.9, "a s");
    target_at_most("100 rooms: down to each client", trial->bytes_down_per_s, 4500, "B/s");
    target_at_most("a room's CPU at 100 against at 10", room_ms_per_s / (few->cpu_ms_per_s / FEW),
                   1, "x");
    target_at_most("memory for each room from 10 to 100",
                   (trial->resident_mib - few->resident_mib) / (MANY - FEW), 1, "MiB");
    target_at_least("idle servers for one of SuperTuxKart's", rival.idle_ms_per_s / idle_ms_per_s,
                    10, "x");
}

int main(int argc, char **argv) {
    static const char HEADINGS[] =
        "rooms ms/s a room  bare ENet    MiB  snapshots/s  B/s down late ticks      load missed";
    if (argc > 1) {
        puts(HEADINGS);
        measure_rooms((int)strtol(argv[1], NULL, 10));
        return EXIT_DONE;
    }
    Rival rival = measure_rival();
    double idle_ms_per_s = measure_idle();
    Step steps[COUNT_OF(ROOM_COUNTS)];
    puts(HEADINGS);
    for (int i = 0; i < COUNT_OF(steps); i++) {
        steps[i] = ROOM_COUNTS[i] == MANY ? measure_median(MANY) : measure_rooms(ROOM_COUNTS[i]);
    }
    judge(&steps[0].trial, &steps[COUNT_OF(steps) - 1], rival, idle_ms_per_s);
    draw(steps, rival);
    return EXIT_DONE;
}
