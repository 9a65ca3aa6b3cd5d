/* What a tick of four carpets costs, in a level and in the same level laid end to end ten times. */
#include "shared/content/library.h"
#include "shared/core/memory.h"
#include "shared/game/game.h"
#include "shared/modes/carpet/carpet.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { TIMES = 10, ROUNDS = 7 };

static double cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static World *repeated(const World *world, int times) {
    const Level *once = ((const CarpetWorld *)world->data)->level;
    Level level = *once;
    level.rows *= times;
    level.thing_count *= times;
    level.things = NEW_ARRAY(Thing, level.thing_count);
    level.curve = NEW_ARRAY(uint8_t, level.rows);
    for (int i = 0; i < level.thing_count; i++) {
        level.things[i] = once->things[i % once->thing_count];
        level.things[i].row += i / once->thing_count * once->rows;
    }
    Buffer packed = {0};
    level_pack(&level, &packed);
    World *longer =
        world_load(&carpet_mode, buffer_bytes(&packed), buffer_bytes(&world->tuning), &(Error){0});
    buffer_free(&packed);
    free(level.things);
    free(level.curve);
    return longer;
}

/* The mean over a whole race, bots' thinking included. */
static double tick_us(World *world, uint64_t seed) {
    GameDef def = game_def_with_bots(&carpet_mode, CARPET_SEATS, 80, seed);
    Game *game = game_create(world, &def);
    const Input nobody[SEATS_MAX] = {0};
    while (game->sim.tick < GO_TICK) {
        game_step(game, nobody);
    }
    double start_us = cpu_us();
    while (carpet_mode.progress(&game->sim) < 1.0f) {
        game_step(game, nobody);
    }
    double mean_us = (cpu_us() - start_us) / (game->sim.tick - GO_TICK);
    game_destroy(game);
    return mean_us;
}

static double report(World *world) {
    double best_us = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        best_us = fmin(best_us, tick_us(world, 1));
    }
    const Level *level = ((const CarpetWorld *)world->data)->level;
    printf("%5d m, %5d things: %.2f us a tick\n", level->rows, level->thing_count, best_us);
    return best_us;
}

int main(void) {
    Error error;
    Library *library = library_open(NULL, &error);
    World *world = library_load(library, &carpet_mode, "midnight", &error);
    World *longer = repeated(world, TIMES);
    double once_us = report(world);
    printf("%d times as long costs %.2f times as much\n", TIMES, report(longer) / once_us);
    world_release(longer);
    world_release(world);
    library_release(library);
    return EXIT_DONE;
}
