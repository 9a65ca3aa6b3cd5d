#include "shared/flock/flock.h"

static int first_from(Trunks trunks, float z) {
    int low = 0;
    int high = trunks.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (trunks.items[middle].z < z) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Trunks trunks_between(Trunks trunks, float z_min, float z_max) {
    if (trunks.count == 0) {
        return trunks;
    }
    int first = first_from(trunks, z_min);
    return (Trunks){trunks.items + first, max_int(first_from(trunks, z_max) - first, 0)};
}

Vec3 trunks_push_out(Trunks trunks, Vec3 position, float clearance_m) {
    float reach_m = TRUNK_RADIUS_MAX_M + clearance_m;
    Trunks near = trunks_between(trunks, position.z - reach_m, position.z + reach_m);
    for (int i = 0; i < near.count; i++) {
        const Trunk *trunk = &near.items[i];
        Vec3 out = {position.x - trunk->x, 0.0f, position.z - trunk->z};
        float keep_m = trunk->radius_m + clearance_m;
        if (vec3_dot(out, out) < keep_m * keep_m) {
            Vec3 axis = {trunk->x, position.y, trunk->z};
            return vec3_step(axis, vec3_unit(out, VEC3_RIGHT), keep_m);
        }
    }
    return position;
}
