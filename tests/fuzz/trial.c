#include "tests/fuzz/trial.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"

enum { FORECAST_EVERY_TICKS = 64, FORECAST_TICKS = 2, WHIM_TICKS = 16, BOT_SKILL = 80 };

Forecast forecast_create(World *world, const RoomState *room) {
    SeatMask own = room->own & (seat_bit(world->mode->seats_max) - 1);
    return (Forecast){world, own, predictor_create(world, room, false),
                      scene_create(&world->layout)};
}

void forecast_destroy(Forecast *forecast) {
    predictor_destroy(forecast->predictor);
    scene_destroy(&forecast->scene);
}

void forecast_from(Forecast *forecast, const Frame *frame, int ticks) {
    predictor_correct(forecast->predictor, frame);
    for (int tick = 0; tick < ticks; tick++) {
        Input inputs[SEATS_MAX] = {0};
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            if (seat_in(forecast->own, seat)) {
                inputs[seat] = predictor_drive(forecast->predictor, seat);
            }
        }
        predictor_step(forecast->predictor, inputs, tick % 2);
    }
    scene_between(&forecast->scene, frame, frame, 0.0);
    predictor_draw(forecast->predictor, predictor_tick(forecast->predictor), &forecast->scene);
}

/* With an odd seed the person drives well, and otherwise throws each control to its ends. */
static Input person_input(Game *game, uint8_t seed) {
    if (seed % 2) {
        return game_drive(game, 0, SKILL_MAX);
    }
    Random random = random_seeded(seed, game->sim.tick / WHIM_TICKS);
    Input input = {0};
    for (int i = 0; i < game->mode->input_count; i++) {
        const InputField *field = &game->mode->inputs[i];
        input.values[i] = (int16_t[]){field->min, 0, field->max}[random_below(&random, 3)];
    }
    return input;
}

void trial_play(World *world, int seats, uint8_t seed, int ticks) {
    Survey *survey = NEW(Survey);
    world->mode->survey(world->data, survey);
    free(survey);

    GameDef def = game_def_with_bots(world->mode, seats, BOT_SKILL, seed);
    def.rules.skip_briefing = seed % 4 != 0;
    def.seats[0] = (Seat){SEAT_PERSON, seed / 4 % max_int(world->mode->variant_count, 1), 0};
    RoomState room = {.plan = {.laps = def.rules.laps,
                               .time_limit_s = def.rules.time_limit_s,
                               .skip_briefing = def.rules.skip_briefing},
                      .seed = seed,
                      .own = seat_bit(0)};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        room.seats[seat].seat = def.seats[seat];
    }
    Game *game = game_create(world, &def);
    Frame frame = frame_create(&world->layout);
    Forecast forecast = forecast_create(world, &room);
    for (int tick = 1; tick <= ticks && !game_over(game); tick++) {
        game_step(game, (Input[SEATS_MAX]){person_input(game, seed)});
        if (tick % FORECAST_EVERY_TICKS == 0) {
            game_capture(game, &frame);
            forecast_from(&forecast, &frame, FORECAST_TICKS);
            world->mode->progress(&game->sim);
        }
    }
    game_hash(game);
    game_results(game);
    forecast_destroy(&forecast);
    frame_destroy(&frame);
    game_destroy(game);
}
