#include "shared/modes/raft/history.h"

#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/picture.h"

enum { STEPS_PER_M = 256, BEARING_STEPS = 256 };

static Sighting *row_at(const Raft *raft, int ticks_ago) {
    int row = (raft->state->newest_row + HISTORY_ROWS - ticks_ago) % HISTORY_ROWS;
    return raft->history + row * history_slots(raft->world);
}

static int16_t pack_axis(float metres) {
    return (int16_t)clamp_float(metres * STEPS_PER_M, INT16_MIN, INT16_MAX);
}

static Sighting sighting_of(Vec3 position, uint32_t generation) {
    return (Sighting){.x = pack_axis(position.x),
                      .y = pack_axis(position.y),
                      .z = pack_axis(position.z),
                      .life = (uint16_t)(1 + generation % UINT16_MAX)};
}

static void sight_creatures(const Raft *raft, Sighting *row) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &raft->things->creatures[slot];
        row[slot] = (Sighting){0};
        if (creature_alive(creature)) {
            float steps = wrap_angle(creature->bearing) / TAU * BEARING_STEPS;
            row[slot] = sighting_of(creature->position, creature->generation);
            row[slot].bearing = (uint8_t)round_within(steps, -BEARING_STEPS, BEARING_STEPS);
            row[slot].open = (uint8_t)creature->open;
        }
    }
}

void history_record(const Raft *raft) {
    raft->state->newest_row = (raft->state->newest_row + 1) % HISTORY_ROWS;
    Sighting *row = row_at(raft, 0);
    sight_creatures(raft, row);
    for (int bat = 0; bat < raft->flock.capacity; bat++) {
        row[FIRST_BAT_SLOT + bat] = (Sighting){0};
        if (raft->flock.alive[bat]) {
            Vec3 at = raft_pose_undo(raft->state->frame, boid_position(&raft->flock.boids, bat));
            row[FIRST_BAT_SLOT + bat] = sighting_of(at, raft->bat_generations[bat]);
        }
    }
}

void history_adopt(const Raft *raft, const Frame *frame) {
    Sighting *row = row_at(raft, 0);
    sight_creatures(raft, row);
    for (int bat = 0; bat < raft->flock.capacity; bat++) {
        Vec3 position;
        row[FIRST_BAT_SLOT + bat] = (Sighting){0};
        if (raft_frame_bat(frame, bat, &position)) {
            raft->bat_generations[bat] =
                frame->lives[layout_slot(&frame->layout, RAFT_KIND_BAT, bat)] - 1U;
            row[FIRST_BAT_SLOT + bat] = sighting_of(position, raft->bat_generations[bat]);
        }
    }
}

static Vec3 position_of(const Sighting *seen) {
    return vec3_scale((Vec3){seen->x, seen->y, seen->z}, 1.0f / STEPS_PER_M);
}

bool history_target(const Raft *raft, int slot, int view_lag, RaftTarget *target) {
    uint16_t life = row_at(raft, 0)[slot].life;
    if (!life) {
        return false;
    }
    int steps = min_int(view_lag, REWIND_MAX_TICKS * VIEW_LAG_STEPS_PER_TICK);
    int ticks = steps / VIEW_LAG_STEPS_PER_TICK;
    int part = steps % VIEW_LAG_STEPS_PER_TICK;
    const Sighting *later = &row_at(raft, ticks)[slot];
    const Sighting *earlier = part ? &row_at(raft, ticks + 1)[slot] : later;
    if (earlier->life != life || later->life != life) {
        return false;
    }
    float share = (float)part / VIEW_LAG_STEPS_PER_TICK;
    bool bat = slot >= FIRST_BAT_SLOT;
    *target = (RaftTarget){.slot = slot,
                           .species = bat ? SPECIES_BAT : raft->things->creatures[slot].species,
                           .position = vec3_lerp(position_of(later), position_of(earlier), share),
                           .bearing = (float)later->bearing * TAU / BEARING_STEPS,
                           .open = later->open | earlier->open};
    return true;
}

void history_remove(const Raft *raft, int slot) {
    row_at(raft, 0)[slot] = (Sighting){0};
}

HitSphere raft_target_sphere(const RaftTarget *target, HitSphere local) {
    bool on_axis = local.centre.x == 0.0f && local.centre.z == 0.0f;
    Vec3 offset =
        on_axis ? local.centre : quat_rotate(quat_about(VEC3_UP, -target->bearing), local.centre);
    return (HitSphere){vec3_add(target->position, offset), local.radius_m};
}
