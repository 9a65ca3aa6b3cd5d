#include "shared/modes/raft/state.h"

#include "shared/modes/raft/history.h"

static size_t generations_size(const RaftWorld *world) {
    return (size_t)world->bat_capacity * sizeof(uint32_t);
}

static size_t sighting_count(const RaftWorld *world) {
    return HISTORY_ROWS * (size_t)history_slots(world);
}

size_t raft_state_size(const RaftWorld *world) {
    return sizeof(RaftState) + flock_size(world->bat_capacity) + generations_size(world) +
           sighting_count(world) * sizeof(Sighting);
}

Raft raft_of(const Sim *sim, EventList *events) {
    const RaftWorld *world = sim->world;
    RaftState *state = sim->state;
    void *flock = state + 1;
    void *generations = (char *)flock + flock_size(world->bat_capacity);
    void *history = (char *)generations + generations_size(world);
    return (Raft){.world = world,
                  .tuning = world->tuning,
                  .deck = &world->tuning->deck,
                  .rules = &sim->rules,
                  .tick = sim->tick,
                  .events = events,
                  .state = state,
                  .things = &state->things,
                  .flock = flock_at(flock, world->bat_capacity),
                  .bat_generations = generations,
                  .history = history};
}

static void hash_all(Hash *hash, const int64_t *values, int count) {
    for (int i = 0; i < count; i++) {
        hash_int(hash, values[i]);
    }
}

#define HASH_INTS(hash, ...)                                                                       \
    hash_all(hash, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))

static void hash_pose(Hash *hash, RaftPose pose) {
    hash_vec3(hash, pose.position);
    hash_quat(hash, pose.rotation);
}

static void hash_voyage(Hash *hash, const RaftState *state) {
    const RaftVoyage *voyage = &state->things.voyage;
    HASH_INTS(hash, (int64_t)voyage->clock, voyage->cuts, voyage->fate, voyage->ending_tick,
              voyage->team_score, voyage->party, voyage->boss_phase, state->leg, state->swarm_ticks,
              state->grappling, state->bonus, state->newest_row);
    hash_u64(hash, state->random.state);
    hash_float(hash, voyage->hull);
    hash_float(hash, voyage->stagger);
    hash_float(hash, state->bats_owed);
    for (int i = 0; i < LEG_WAVES_MAX; i++) {
        hash_float(hash, state->waves_owed[i]);
    }
}

static void hash_player(Hash *hash, const RaftPlayer *player) {
    HASH_INTS(hash, player->present, player->avatar, player->face, player->score, player->kills,
              player->fires_out, player->multiplier, player->played, player->view_lag,
              player->still_ticks, player->shots, player->hits, player->streak, player->streak_ends,
              player->face_ends, player->stung_until, player->on_boss_until);
    hash_pose(hash, player->controls.head);
    for (int side = 0; side < RAFT_HANDS; side++) {
        const RaftHand *hand = &player->controls.hands[side];
        hash_pose(hash, hand->pose);
        HASH_INTS(hash, hand->trigger, hand->grip);
    }
    for (int other = 0; other < RAFT_SEATS; other++) {
        hash_int(hash, player->gaze_ticks[other]);
    }
}

static void hash_item(Hash *hash, const RaftItem *item) {
    HASH_INTS(hash, item->place, item->seat, item->side, item->shots, item->spraying,
              item->ready_tick, item->jumps, item->return_tick, item->fired_tick);
    hash_pose(hash, item->pose);
    hash_vec3(hash, item->velocity);
    hash_vec3(hash, item->help);
}

static void hash_section(Hash *hash, const RaftSection *section) {
    hash_float(hash, section->fire);
    hash_float(hash, section->damage);
    hash_float(hash, section->spread);
    hash_int(hash, section->drill);
}

static void hash_creature(Hash *hash, const RaftCreature *creature) {
    HASH_INTS(hash, creature->exists, creature->generation, creature->species, creature->mood,
              creature->mood_tick, creature->mood_ticks, creature->open, creature->victim,
              creature->path, creature->attacks);
    hash_vec3(hash, creature->position);
    hash_vec3(hash, creature->from);
    hash_vec3(hash, creature->to);
    hash_vec3(hash, creature->mark);
    hash_float(hash, creature->bearing);
    hash_float(hash, creature->health);
    hash_float(hash, creature->turn);
}

static void hash_grenade(Hash *hash, const RaftGrenade *grenade) {
    HASH_INTS(hash, grenade->exists, grenade->generation, grenade->seat);
    hash_vec3(hash, grenade->position);
    hash_vec3(hash, grenade->velocity);
}

static void hash_targets(const Raft *raft, Hash *hash) {
    for (int slot = 0; slot < raft->flock.capacity; slot++) {
        if (raft->flock.alive[slot]) {
            HASH_INTS(hash, slot, raft->bat_generations[slot]);
            hash_vec3(hash, boid_position(&raft->flock.boids, slot));
            hash_vec3(hash, boid_velocity(&raft->flock.boids, slot));
        }
    }
    for (size_t i = 0; i < sighting_count(raft->world); i++) {
        const Sighting *seen = &raft->history[i];
        if (seen->life) {
            HASH_INTS(hash, (int64_t)i, seen->x, seen->y, seen->z, seen->life, seen->bearing,
                      seen->open);
        }
    }
}

void raft_hash(const Raft *raft, Hash *hash) {
    const RaftThings *things = raft->things;
    hash_voyage(hash, raft->state);
    for (int i = 0; i < RAFT_SEATS; i++) {
        hash_player(hash, &things->players[i]);
    }
    for (int i = 0; i < DECK_ITEMS; i++) {
        hash_item(hash, &things->items[i]);
    }
    for (int i = 0; i < DECK_SECTIONS; i++) {
        hash_section(hash, &things->sections[i]);
    }
    for (int i = 0; i < RAFT_CREATURES; i++) {
        hash_creature(hash, &things->creatures[i]);
    }
    for (int i = 0; i < RAFT_GRENADES; i++) {
        hash_grenade(hash, &things->grenades[i]);
    }
    hash_targets(raft, hash);
}
