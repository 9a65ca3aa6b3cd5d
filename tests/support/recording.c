#include "tests/support/recording.h"

Buffer recording_of(World *world, const char *course, int seats, uint32_t ticks_max) {
    enum { BOT_SKILL = 70, SEED = 7 };
    GameDef def = game_def_with_bots(world->mode, seats, BOT_SKILL, SEED);
    def.rules.laps = min_int(def.rules.laps, 1);
    def.seats[0] = (Seat){SEAT_PERSON, 0, 0};
    ReplayLabel label = {0};
    text_copy(label.course, sizeof label.course, course);
    Game *game = game_create(world, &def);
    Recorder *recorder = recorder_begin(game, &label);
    while (!game_over(game) && game->sim.tick < ticks_max) {
        Input inputs[SEATS_MAX] = {game_drive(game, 0, SKILL_MAX)};
        recorder_step(recorder, inputs);
    }
    Buffer file = recorder_finish(recorder, &(Roster){.seats = {{.name = "Ada", .key = {{1}}}}});
    game_destroy(game);
    return file;
}
