/* A real server at its limits: each mode's cost, the raft's thickest swarm, games that keep ending
 * and being saved, and more rooms than one core can take. */
#include "server/policy.h"
#include "tests/bench/support/target.h"
#include "tests/bench/support/trial.h"
#include "tests/support/brief_games.h"
#include "tests/support/raft_script.h"

#include <stdio.h>
#include <string.h>

enum { SWARM_BATS = 200, SIZING_ROOMS = 40, TOO_MANY_ROOMS = 1000 };

static void report_mode(const char *what, const TrialDef *def) {
    Trial trial = trial_run(def);
    printf("%-34s %6.2f ms of CPU a second, %6.0f B/s down, %5.0f up; %3.0f MiB for %d rooms\n",
           what, trial.cpu_ms_per_s / trial.rooms, trial.bytes_down_per_s, trial.bytes_up_per_s,
           trial.resident_mib, trial.rooms);
    fflush(stdout);
}

static void report_modes(const Path *content) {
    report_mode("hover, one player and seven bots",
                &(TrialDef){"hover", SIZING_ROOMS, 15, ARGS("--players", "1", "--bots", "7")});
    report_mode("carpet, four players", &(TrialDef){"carpet", SIZING_ROOMS, 15});
    report_mode("tube, four players", &(TrialDef){"tube", SIZING_ROOMS, 15});
    /* A short voyage's swarm is whole from its fourth second to its fifteenth. */
    TrialDef swarm = {
        "raft", 10, 7, ARGS("--course", "swarm"), ARGS("--content", content->text), .wait_s = 5};
    report_mode("raft, four players and 200 bats", &swarm);
    swarm.rooms = 1;
    Trial party = trial_run(&swarm);
    target_at_most("200 bats: over before it was measured", party.results, 0, "results");
    target_at_most("200 bats: down to each client", party.last_second_bytes / party.clients, 24000,
                   "B/s");
}

/* Loading, saving and checking have only the tick's own core. */
static void report_turnover(const Path *content) {
    Trial trial =
        trial_run(&(TrialDef){"hover", 50, 45, ARGS("--course", "small", "--laps", "1", "--ranked"),
                              ARGS("--content", content->text), .one_core = true});
    printf("50 rooms of short races on one core: %d results in %d ticks, p99 tick %d us\n",
           trial.results, trial.ticks, trial.p99_us);
    target_at_least("starting, finishing and saving: results", trial.results, trial.clients,
                    "in all");
    target_at_most("starting, finishing and saving: late", trial.late_ticks, 0, "ticks");
}

static Trial overfill(const char *what, const char *const *load_flags, const char *limit) {
    Trial trial =
        trial_run(&(TrialDef){"hover", TOO_MANY_ROOMS, 15, load_flags, ARGS("--set", limit)});
    printf("%s, %s: took %d rooms, then said \"%s\"\n"
           "  load %d%%, %.0f ms of CPU a second, %d of %d ticks late; %.1f snapshots a second, "
           "%d dropped; the load missed %.0f%% of its own ticks\n",
           what, limit, trial.rooms, trial.refusal.text, trial.load_percent, trial.cpu_ms_per_s,
           trial.late_ticks, trial.ticks, trial.snapshots_per_s, trial.dropped,
           trial.own_missed_percent);
    return trial;
}

static void report_overload(const char *what, const char *const *load_flags) {
    char limit[NAME_SIZE];
    text_format(limit, sizeof limit, "max_load_percent=%d", policy_defaults().max_load_percent);
    Trial trial = overfill(what, load_flags, limit);
    target_at_least("refusing rooms: because the core is full",
                    strstr(trial.refusal.text, "too busy") != NULL, 1, "run");
    target_at_most("refusing rooms: late", 100.0 * trial.late_ticks / trial.ticks, 1, "% of ticks");
}

int main(void) {
    Path content = brief_content();
    raft_write_short_script(&content, "swarm", SWARM_BATS);
    report_modes(&content);
    report_turnover(&content);
    report_overload("eight players a room", ARGS("--laps", "20"));
    const char *const *with_bots = ARGS("--laps", "20", "--players", "1", "--bots", "7");
    report_overload("one player and seven bots", with_bots);
    overfill("one player and seven bots", with_bots, "max_load_percent=100");
    program_free(program_run(ARGS("rm", "-r", content.text), NULL, EXIT_DONE));
    return EXIT_DONE;
}
