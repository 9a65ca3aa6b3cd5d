#include "shared/modes/hover/par.h"

#include "shared/core/memory.h"
#include "shared/game/game.h"
#include "shared/modes/hover/race.h"

#include <string.h>

enum { PAR_LAPS = 2, PAR_SEED = 1, TICKS_PER_POSE = 3 };

typedef struct {
    Body body;
    float throttle;
} ParPose;

struct Par {
    Buffer poses; /* from GO_TICK */
    int32_t splits_ms[PAR_LAPS * TRACK_SECTORS];
};

Par *par_create(World *world) {
    GameDef def = {.rules = {.seed = PAR_SEED, .laps = PAR_LAPS},
                   .seats = {{SEAT_BOT, CRAFT_KESTREL, SKILL_MAX}}};
    Game *game = game_create(world, &def);
    const Racer *racer = &((const Race *)game->sim.state)->racers[0];
    const Input nobody[SEATS_MAX] = {0};
    Par *par = NEW(Par);
    while (!game_over(game)) {
        if (game->sim.tick >= GO_TICK && (game->sim.tick - GO_TICK) % TICKS_PER_POSE == 0) {
            ParPose pose = {racer->craft.body, racer->craft.controls.throttle};
            buffer_append(&par->poses, &pose, sizeof pose);
        }
        game_step(game, nobody);
    }
    memcpy(par->splits_ms, racer->splits_ms, sizeof par->splits_ms);
    bool finished = racer->finished;
    game_destroy(game);
    if (!finished) {
        par_destroy(par);
        return NULL;
    }
    return par;
}

void par_destroy(Par *par) {
    if (par) {
        buffer_free(&par->poses);
        free(par);
    }
}

static int32_t standing_lap_ms(const Par *par) {
    return par->splits_ms[TRACK_SECTORS - 1];
}

static int32_t flying_lap_ms(const Par *par) {
    return max_int(par->splits_ms[PAR_LAPS * TRACK_SECTORS - 1] - standing_lap_ms(par), 1);
}

int32_t par_split_ms(const Par *par, int sectors) {
    if (sectors < 1) {
        return 0;
    }
    int repeats = max_int((sectors - 1) / TRACK_SECTORS - 1, 0);
    return par->splits_ms[sectors - 1 - repeats * TRACK_SECTORS] + repeats * flying_lap_ms(par);
}

static ParPose pose_at(const Par *par, int index) {
    ParPose pose;
    int last = (int)(par->poses.size / sizeof pose) - 1;
    memcpy(&pose, par->poses.data + sizeof pose * (size_t)clamp_int(index, 0, last), sizeof pose);
    return pose;
}

HoverCraftView par_craft(const Par *par, double time_ms) {
    if (time_ms > standing_lap_ms(par)) {
        time_ms = standing_lap_ms(par) + fmod(time_ms - standing_lap_ms(par), flying_lap_ms(par));
    }
    double at = fmax(time_ms, 0.0) * TICK_HZ / MS_PER_S / TICKS_PER_POSE;
    ParPose from = pose_at(par, (int)at);
    ParPose to = pose_at(par, (int)at + 1);
    float share = (float)(at - floor(at));
    Vec3 position = vec3_lerp(from.body.position, to.body.position, share);
    return (HoverCraftView){
        .model = CRAFT_KESTREL,
        .position = position,
        .rotation = quat_lerp(from.body.rotation, to.body.rotation, share),
        .velocity = from.body.velocity,
        .speed_mps = vec3_length(from.body.velocity),
        .steer = from.body.steer,
        .throttle = from.throttle,
        .road = {.position = position, .up = vec3_scale(from.body.down, -1.0f)},
    };
}
