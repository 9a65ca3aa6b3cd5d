#include "shared/modes/hover/feelers.h"

static FlatPoint flat_step(FlatPoint from, FlatPoint direction, float distance_m) {
    return (FlatPoint){from.ahead + direction.ahead * distance_m,
                       from.right + direction.right * distance_m};
}

static FlatPoint flat_between(FlatPoint from, FlatPoint to, float share) {
    return (FlatPoint){lerp(from.ahead, to.ahead, share), lerp(from.right, to.right, share)};
}

/* A section turns little, so a few terms of sine and cosine do. */
static FlatPoint turned(FlatPoint direction, float radians) {
    float cosine = 1.0f - radians * radians / 2.0f;
    float sine = radians - radians * radians * radians / 6.0f;
    return (FlatPoint){direction.ahead * cosine - direction.right * sine,
                       direction.right * cosine + direction.ahead * sine};
}

static void add_walls(RoadAhead *road, FlatPoint centre, FlatPoint direction, float width_m) {
    FlatPoint rightward = {-direction.right, direction.ahead};
    road->left[road->count] = flat_step(centre, rightward, -width_m / 2.0f);
    road->right[road->count] = flat_step(centre, rightward, width_m / 2.0f);
    road->count++;
}

void feelers_unroll(const Track *track, const SplinePlace *place, float length_m, RoadAhead *road) {
    FlatPoint centre = {0.0f, 0.0f};
    FlatPoint direction = {1.0f, 0.0f};
    road->count = 0;
    add_walls(road, centre, direction, place->frame.width_m);
    int index = place->arc / 2;
    const Section *section = &track->sections[index];
    float done = (place->frame.along_m - section->along_m) / section->length_m;
    float share = 1.0f - clamp_float(done, 0.0f, 1.0f);
    float unrolled_m = 0.0f;
    while (unrolled_m < length_m && road->count < ROAD_AHEAD_MAX) {
        direction = turned(direction, share * section->turn / 2.0f);
        centre = flat_step(centre, direction, share * section->length_m);
        direction = turned(direction, share * section->turn / 2.0f);
        unrolled_m += share * section->length_m;
        share = 1.0f;
        index = index + 1 < track->section_count ? index + 1 : 0;
        section = &track->sections[index];
        add_walls(road, centre, direction, section->width_m);
    }
}

/* In the ray's own frame: how far along it a point is, and how far to its right. */
static FlatPoint seen_from_ray(FlatPoint point, float across_m, FlatPoint ray) {
    float right_m = point.right - across_m;
    return (FlatPoint){point.ahead * ray.ahead + right_m * ray.right,
                       right_m * ray.ahead - point.ahead * ray.right};
}

/* `side` is 1 for the wall that should stay to the ray's right, and -1 for the other. */
static float cast_at_wall(const FlatPoint *wall, int count, float side, float across_m,
                          FlatPoint ray, float length_m) {
    FlatPoint from = seen_from_ray(wall[0], across_m, ray);
    for (int i = 1; i < count; i++) {
        FlatPoint to = seen_from_ray(wall[i], across_m, ray);
        if (side * from.right > 0.0f && side * to.right <= 0.0f) {
            float share = from.right / (from.right - to.right);
            return clamp_float(lerp(from.ahead, to.ahead, share), 0.0f, length_m);
        }
        from = to;
    }
    return length_m;
}

float feelers_cast(const RoadAhead *road, float across_m, float bearing, float length_m) {
    FlatPoint ray = {maths_cos(bearing), maths_sin(bearing)};
    float to_left_m = cast_at_wall(road->left, road->count, -1.0f, across_m, ray, length_m);
    return cast_at_wall(road->right, road->count, 1.0f, across_m, ray, to_left_m);
}

static FlatPoint middle_at(const RoadAhead *road, int index) {
    return flat_between(road->left[index], road->right[index], 0.5f);
}

FlatPoint feelers_waypoint(const RoadAhead *road, float distance_m) {
    /* The first step is only what is left of the craft's own section. */
    float steps = (distance_m - middle_at(road, 1).ahead) / SECTION_M + 1.0f;
    steps = clamp_float(steps, 0.0f, (float)(road->count - 1));
    int index = min_int((int)steps, road->count - 2);
    return flat_between(middle_at(road, index), middle_at(road, index + 1), steps - (float)index);
}
