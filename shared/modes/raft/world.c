#include "shared/modes/raft/world.h"

#include "shared/core/memory.h"

void raft_script_wire(Wire *wire, Script *script) {
    uint32_t version = SCRIPT_VERSION;
    wire_small(wire, &version, 0);
    wire_require(wire, version == SCRIPT_VERSION);
    schema_wire(wire, &script_schema, script);
}

static bool read_script(Bytes packed, Script *script, Error *error) {
    Wire wire = wire_reader(packed);
    raft_script_wire(&wire, script);
    if (!wire_finished(&wire)) {
        return error_set(error, "the script is damaged, or from a newer version");
    }
    ScriptFault fault;
    return script_check(script, &fault, error) || error_prefix(error, "leg %d", fault.leg + 1);
}

RaftWorld *raft_world_load(Bytes packed, const RaftTuning *tuning, Error *error) {
    RaftWorld *world = NEW(RaftWorld);
    if (!raft_tuning_check(tuning, error) || !read_script(packed, &world->script, error)) {
        free(world);
        return NULL;
    }
    world->tuning = tuning;
    world->river = river_create(&world->script);
    world->bat_capacity = max_int(script_peak_bats(&world->script), BOSS_BATS_MAX);
    return world;
}

void raft_world_destroy(RaftWorld *world) {
    river_destroy(&world->river);
    free(world);
}

RaftPose raft_world_pose(const RaftWorld *world, double clock) {
    RiverPoint point = river_point_at(&world->river, river_distance_at(&world->script, clock));
    return (RaftPose){point.centre, quat_about(VEC3_UP, -point.bearing)};
}
