#include "shared/game/world.h"

#include "shared/core/memory.h"

static bool load_data(World *world, Error *error) {
    const Mode *mode = world->mode;
    Wire wire = wire_reader(buffer_bytes(&world->tuning));
    schema_wire(&wire, mode->tuning_schema, world->tuning_values);
    if (!wire_finished(&wire)) {
        return error_set(error, "the %s tuning is damaged or out of range", mode->name);
    }
    world->data = mode->load(buffer_bytes(&world->course), world->tuning_values, error);
    return world->data != NULL;
}

World *world_load(const Mode *mode, Bytes course, Bytes tuning, Error *error) {
    World *world = NEW(World);
    world->mode = mode;
    world->tuning_values = memory_new(1, mode->tuning_size);
    atomic_init(&world->holders, 1);
    buffer_assign(&world->course, course);
    buffer_assign(&world->tuning, tuning);
    if (!load_data(world, error)) {
        world_release(world);
        return NULL;
    }
    int capacities[KINDS_MAX] = {0};
    for (int kind = 0; kind < mode->kind_count; kind++) {
        capacities[kind] = mode->capacity(world->data, kind);
    }
    world->layout = frame_layout(mode->kinds, mode->kind_count, capacities);
    return world;
}

bool world_may_replace(const World *world, const World *old) {
    return world->mode == old->mode &&
           (world->mode->swaps_courses ||
            bytes_equal(buffer_bytes(&world->course), buffer_bytes(&old->course)));
}

World *world_hold(World *world) {
    atomic_fetch_add(&world->holders, 1);
    return world;
}

void world_release(World *world) {
    if (!world || atomic_fetch_sub(&world->holders, 1) > 1) {
        return;
    }
    if (world->data) {
        world->mode->unload(world->data);
    }
    buffer_free(&world->course);
    buffer_free(&world->tuning);
    free(world->tuning_values);
    free(world);
}
