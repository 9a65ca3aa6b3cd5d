#include "tests/support/tube_rig.h"

#include "shared/content/library.h"
#include "tests/support/test.h"

static World *load_from(Library *library, int seed, Error *error) {
    assert_that(library, "%s", error->text);
    char name[NAME_SIZE];
    text_format(name, sizeof name, "seed-%d", seed);
    World *world = library_load(library, &tube_mode, name, error);
    assert_that(world, "%s", error->text);
    library_release(library);
    return world;
}

World *tube_world(int seed) {
    Error error;
    return load_from(library_open(NULL, &error), seed, &error);
}

World *tube_world_tuned(int seed, const char *changes) {
    Path folder = test_folder();
    Buffer text = {0};
    buffer_printf(&text, "{\"tube\": %s}", changes);
    test_write(&folder, TUNING_FILE_NAME, buffer_text(&text));
    buffer_free(&text);
    Error error;
    return load_from(library_open(folder.text, &error), seed, &error);
}

Game *tube_game(World *world, int riders, Occupant occupant, int skill) {
    GameDef def =
        game_def_with_bots(&tube_mode, riders, skill, (uint64_t)tube_kit(world)->plan.seed);
    def.rules.time_limit_s = TIME_LIMIT_S_MAX;
    for (int seat = 0; seat < riders; seat++) {
        def.seats[seat].occupant = occupant;
    }
    Game *game = game_create(world, &def);
    world_release(world);
    return game;
}

TubeRider *tube_rider(const Game *game, int seat) {
    return &((TubeRun *)game->sim.state)->riders[seat];
}

const Kit *tube_kit(const World *world) {
    return ((const TubeWorld *)world->data)->kit;
}

void tube_place(Game *game, int seat, double distance_m, float across_m, float speed_mps) {
    TubeRider *rider = tube_rider(game, seat);
    rider->body = (TubeBody){
        .distance_m = distance_m, .across_m = across_m, .speed_mps = speed_mps, .air = 1.0f};
    cursor_seek(&rider->cursor, tube_kit(game->world), section_index_at(distance_m));
    game->sim.tick = game->sim.tick < GO_TICK ? GO_TICK : game->sim.tick;
}

void tube_step(Game *game, float steer) {
    Input inputs[SEATS_MAX] = {0};
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        inputs[seat].values[TUBE_INPUT_STEER] = (int16_t)(steer * TUBE_STEER_FULL);
    }
    game_step(game, inputs);
}

int tube_events(const Game *game, TubeEvent kind) {
    int count = 0;
    for (int i = 0; i < game->events.count; i++) {
        count += game->events.items[i].kind == (int32_t)kind;
    }
    return count;
}
