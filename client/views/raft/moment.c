#include "client/views/raft/moment.h"

static const float SINKING_M = 0.95f;
static const float SINKING_FROM = 0.35f; /* of the ending */
/* A creature that is about to strike counts as this much nearer. */
static const float MENACE_M = 30.0f;

static RaftThings empty_raft(const Deck *deck) {
    RaftThings things = {.voyage = {.hull = 1.0f}};
    for (int item = 0; item < DECK_ITEMS; item++) {
        things.items[item] = (RaftItem){.seat = RAFT_NOBODY, .pose = deck_station(deck, item).pose};
    }
    return things;
}

Moment moment_create(const RaftWorld *world) {
    Moment moment = {.world = world,
                     .deck = &world->tuning->deck,
                     .seat = RAFT_NOBODY,
                     .own_seat = RAFT_NOBODY,
                     .camera = camera_perspective(VEC3_UP, QUAT_IDENTITY, 1.0f, 1.0f)};
    moment_read(&moment, NULL, 0.0f);
    return moment;
}

static void read_place(Moment *moment) {
    const Script *script = &moment->world->script;
    const RaftVoyage *voyage = &moment->things.voyage;
    int leg = script_leg_at(script, voyage->clock);
    moment->leg = &script->legs[leg];
    moment->leg_s = (float)(voyage->clock - script_leg_start(script, leg)) * TICK_S;
    moment->raft = raft_world_pose(moment->world, voyage->clock);
    moment->distance_m = river_distance_at(script, voyage->clock);
    float speed_mps = river_distance_at(script, voyage->clock + TICK_HZ) - moment->distance_m;
    moment->drift = (Vec3){0.0f, 0.0f, voyage->fate == VOYAGE_UNDER_WAY ? speed_mps : 0.0f};
}

static void read_ending(Moment *moment) {
    const RaftVoyage *voyage = &moment->things.voyage;
    float since_s = max_float((float)(moment->tick - voyage->ending_tick) * TICK_S, 0.0f);
    moment->ended_s = voyage->fate == VOYAGE_UNDER_WAY ? 0.0f : since_s;
    float share = clamp_float(moment->ended_s / moment->world->script.ending_s, 0.0f, 1.0f);
    moment->victory = voyage->fate == VOYAGE_WON ? share : 0.0f;
    moment->doom = voyage->fate == VOYAGE_LOST ? share : 0.0f;
    moment->water_y = RAFT_WATER_Y_M + SINKING_M * smoothstep(SINKING_FROM, 1.0f, moment->doom);
}

void moment_read(Moment *moment, const Scene *scene, float dt_s) {
    bool begun = scene != NULL && scene_get(scene, RAFT_KIND_VOYAGE, 0) != NULL;
    moment->scene = begun ? scene : NULL;
    moment->tick = begun ? scene->tick : 0.0;
    moment->dt_s = dt_s;
    moment->time_s += dt_s;
    if (begun) {
        raft_picture_read(scene, moment->deck, &moment->things);
    } else {
        moment->things = empty_raft(moment->deck);
    }
    read_place(moment);
    read_ending(moment);
}

void moment_pose_seat(Moment *moment, int seat, const RaftControls *controls) {
    moment->things.players[seat].controls = *controls;
    for (int side = 0; side < RAFT_HANDS; side++) {
        int item = raft_held_item(&moment->things, seat, side);
        if (item != RAFT_NOBODY) {
            moment->things.items[item].pose =
                raft_held_pose(moment->deck, item, controls->hands[side].pose);
        }
    }
}

Vec3 moment_from_world(const Moment *moment, Vec3 place) {
    return raft_pose_undo(moment->raft, place);
}

int moment_held_item(const Moment *moment, int seat) {
    int right = raft_held_item(&moment->things, seat, RAFT_RIGHT);
    return right != RAFT_NOBODY ? right : raft_held_item(&moment->things, seat, RAFT_LEFT);
}

const RaftCreature *moment_boss(const Moment *moment) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        if (creature->exists && creature->species == SPECIES_BOSS) {
            return creature;
        }
    }
    return NULL;
}

float moment_menace(const Moment *moment, const RaftCreature *creature) {
    if (creature->mood == MOOD_WINDING) {
        return raft_mood_share(creature, moment->tick);
    }
    return creature->mood == MOOD_STRIKING ? 1.0f : 0.0f;
}

const RaftCreature *moment_worst_threat(const Moment *moment) {
    const RaftCreature *worst = NULL;
    float worst_m = INFINITY;
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        if (!creature->exists || creature->mood >= MOOD_LEAVING) {
            continue;
        }
        float off_m = vec3_length(creature->position) - MENACE_M * moment_menace(moment, creature);
        if (off_m < worst_m) {
            worst = creature;
            worst_m = off_m;
        }
    }
    return worst;
}

Vec3 moment_creature_centre(const RaftCreature *creature) {
    return raft_pose_apply(raft_creature_pose(creature),
                           species_anatomy(creature->species)->body[0].centre);
}
