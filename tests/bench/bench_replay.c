/* How many times faster than it was played a game is checked, or simulated with its bots. */
#include "tests/bench/support/target.h"
#include "tests/bench/support/usage.h"
#include "tests/support/scorer.h"

#include <math.h>

enum { REPEATS = 5 };

static double speed_since(double began_ms, uint32_t ticks) {
    return (double)ticks * MS_PER_S / TICK_HZ / (usage_cpu_ms(0) - began_ms);
}

/* Reading the file and loading its track count too. */
static double checking_speed(const Buffer *file) {
    double began_ms = usage_cpu_ms(0);
    Replay replay = scorer_parse(file);
    Error error;
    assert_that(replay_verify(&replay, &error) && replay.complete, "%s", error.text);
    return speed_since(began_ms, replay.ticks);
}

static double voyage_speed(World *world) {
    static const Input nobody[SEATS_MAX] = {0};
    double began_ms = usage_cpu_ms(0);
    GameDef def = game_def_with_bots(world->mode, world->mode->seats_max, SKILL_MAX, 1);
    Game *game = game_create(world, &def);
    while (!game_over(game)) {
        game_step(game, nobody);
    }
    double speed = speed_since(began_ms, game->sim.tick);
    game_destroy(game);
    return speed;
}

int main(void) {
    Error error;
    Library *library = library_open(NULL, &error);
    const Mode *raft = mode_find("raft", &error);
    World *world = library ? library_load(library, raft, raft->default_course, &error) : NULL;
    assert_that(world, "%s", error.text);
    Buffer run =
        scorer_play(library, &(GamePlan){.course = "hard-10", .laps = 3, .players = {{1, "Ada"}}});
    double checking = INFINITY;
    double voyage = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        checking = fmin(checking, checking_speed(&run));
        voyage = fmin(voyage, voyage_speed(world));
    }
    target_at_least("checking a one-player hover run, slowest of 5", checking, 2000, "x");
    target_at_least("a voyage of four bots, slowest of 5", voyage, 200, "x");
    buffer_free(&run);
    world_release(world);
    library_release(library);
    return EXIT_DONE;
}
