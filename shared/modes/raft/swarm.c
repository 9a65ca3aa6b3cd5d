#include "shared/modes/raft/swarm.h"

#include "shared/modes/raft/history.h"
#include "shared/modes/raft/scoring.h"

/* A swarm pours in at first. After that its losses are made up more slowly, so it can be thinned.
 */
static const float POURING_S = 4.0f;
static const float REFILLING_S = 14.0f;
/* A swarm is a sight as much as a threat, so a lone player gets this much of it. */
static const float LONE_SHARE = 0.5f;
static const float ROOST_M = 34.0f;
static const float ROOST_SPREAD_M = 5.0f;
static const float OUT_OF_SIGHT_M = 48.0f;
static const float FAR_AWAY_M = 500.0f;
static const float GOAL_HEIGHT_M = 2.6f;
static const float NIP_M = 0.45f;

static void release_bat(const Raft *raft, int bat, float bearing) {
    const FlockRules *rules = &raft->tuning->flock;
    Vec3 at = bearing_point(bearing, ROOST_M, 0.0f);
    at.x += raft_between(raft, -ROOST_SPREAD_M, ROOST_SPREAD_M);
    at.z += raft_between(raft, -ROOST_SPREAD_M, ROOST_SPREAD_M);
    at.y = raft_between(raft, rules->floor_m, rules->ceiling_m);
    at = raft_pose_apply(raft->state->frame, at);
    at = trunks_push_out(river_trunks(&raft->world->river), at, TRUNK_CLEARANCE_M);
    Vec3 way = vec3_flatten(vec3_sub(raft->state->frame.position, at), VEC3_UP);
    flock_place(&raft->flock, bat, at, vec3_limit(way, rules->speed_max_mps));
    raft->bat_generations[bat]++;
}

static void replenish(const Raft *raft, SwarmCall call, int alive) {
    RaftState *state = raft->state;
    float share = LONE_SHARE * raft_pressure(raft, (1.0f / LONE_SHARE - 1.0f) / (RAFT_SEATS - 1));
    int wanted = round_within((float)call.bats * share, 1, raft->flock.capacity);
    bool pouring = state->swarm_ticks++ < script_ticks(POURING_S);
    state->bats_owed += (float)wanted * TICK_S / (pouring ? POURING_S : REFILLING_S);
    state->bats_owed = min_float(state->bats_owed, (float)max_int(wanted - alive, 0));
    for (int bat = 0; bat < raft->flock.capacity && state->bats_owed >= 1.0f; bat++) {
        if (!raft->flock.alive[bat]) {
            release_bat(raft, bat, call.bearing);
            state->bats_owed -= 1.0f;
        }
    }
}

static void nip(const Raft *raft, Vec3 bat) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        const RaftPlayer *player = &raft->things->players[seat];
        if (player->present && vec3_distance(bat, player->controls.head.position) < NIP_M) {
            scoring_sting(raft, seat, SPECIES_BAT);
        }
    }
}

/* Returns how many are left. */
static int review(const Raft *raft) {
    int alive = 0;
    for (int bat = 0; bat < raft->flock.capacity; bat++) {
        if (!raft->flock.alive[bat]) {
            continue;
        }
        Vec3 at = boid_position(&raft->flock.boids, bat);
        float range_m = level_length(vec3_sub(at, raft->state->frame.position));
        if (range_m < DECK_SIDE_MAX_M) {
            nip(raft, raft_pose_undo(raft->state->frame, at));
        }
        raft->flock.alive[bat] = range_m < OUT_OF_SIGHT_M;
        alive += raft->flock.alive[bat];
    }
    return alive;
}

void swarm_step(const Raft *raft, SwarmCall call) {
    int alive = review(raft);
    Vec3 goal = {0.0f, GOAL_HEIGHT_M, 0.0f};
    if (call.bats > 0) {
        replenish(raft, call, alive);
    } else {
        raft->state->swarm_ticks = 0;
        goal.z = FAR_AWAY_M;
    }
    if (alive > 0) {
        flock_step(&raft->flock, &raft->tuning->flock, raft_pose_apply(raft->state->frame, goal),
                   river_trunks(&raft->world->river), TICK_S);
    }
}

void swarm_kill(const Raft *raft, int bat, int seat) {
    Vec3 at = raft_pose_undo(raft->state->frame, boid_position(&raft->flock.boids, bat));
    raft->flock.alive[bat] = 0;
    history_remove(raft, FIRST_BAT_SLOT + bat);
    scoring_kill(raft, seat, SPECIES_BAT, at);
}
