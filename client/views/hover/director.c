#include "client/views/hover/director.h"

#include "client/views/hover/road.h"

#define NEAR_M 0.5f
#define FAR_M 3600.0f
#define TAKE_S 5.0f
#define HEADING_EASING_S 0.075f
#define UP_EASING_S 0.07f
#define HEIGHT_EASING_S 0.15f
#define PACE_EASING_S 0.45f
#define SHAKE_FADE_S 0.16f
#define SHAKE_RADIANS 0.014f
/* The heading is this much toward the road ahead, and otherwise where the nose points. */
#define ROAD_SHARE 0.5f
#define LOOK_AHEAD_M 14.0f
#define LOOK_AHEAD_S 0.4f
#define UP_AHEAD_S 0.1f
/* The camera keeps this far above the road and inside its walls. */
#define CAMERA_ROOM_M 1.0f
#define POST_SPACING_M 170.0f
#define POST_FRAMED_M 15.0f /* the height that a trackside camera zooms to fit */
#define FLYOVER_MPS 34.0f
/* For a calm viewer, the lens stays as wide as it is at this share of top speed. */
#define CALM_PACE 0.6f

/* A camera that travels with a craft, in metres right of it, above it and ahead of it. */
typedef struct {
    float right_m, up_m, ahead_m;
    float aim_up_m, aim_ahead_m;
    float fov_degrees;
    float fov_kick_degrees; /* added at top speed */
} Mount;

static const Mount mounts[] = {
    [SHOT_CHASE] = {0.0f, 3.2f, -9.4f, 0.4f, 14.0f, 56.0f, 11.0f},
    [SHOT_NOSE] = {-3.4f, 1.3f, 9.0f, 0.6f, -3.0f, 50.0f, 4.0f},
    [SHOT_FLANK] = {4.6f, 1.0f, -6.5f, 1.0f, 6.0f, 52.0f, 6.0f},
    [SHOT_CRANE] = {-3.0f, 6.2f, -17.0f, 0.0f, 20.0f, 52.0f, 4.0f},
};

static const Shot programme[] = {SHOT_CRANE, SHOT_TRACKSIDE, SHOT_FLANK,
                                 SHOT_CHASE, SHOT_NOSE,      SHOT_TRACKSIDE};

/* Whoever is closest behind a rival, favouring the front of the field. */
static int most_interesting(const Racers *racers) {
    int best = FOLLOW_DIRECTOR;
    double best_dullness = INFINITY;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = racers_find(racers, seat);
        if (racer == NULL) {
            continue;
        }
        double gap_m = 150.0;
        for (int other = 0; other < SEATS_MAX; other++) {
            const Racer *rival = racers_find(racers, other);
            if (rival != NULL && rival->craft.distance_m > racer->craft.distance_m) {
                gap_m = fmin(gap_m, rival->craft.distance_m - racer->craft.distance_m);
            }
        }
        double dullness = gap_m + 12.0 * racer->craft.place + (racer->craft.finished ? 1e4 : 0.0);
        if (dullness < best_dullness) {
            best = seat;
            best_dullness = dullness;
        }
    }
    return best;
}

static int choose_seat(const Director *director, const Racers *racers, int wanted, bool new_take) {
    if (racers_find(racers, wanted) != NULL) {
        return wanted;
    }
    bool stay = director->rolling && !new_take && racers_find(racers, director->seat) != NULL;
    return stay ? director->seat : most_interesting(racers);
}

static Shot choose_shot(const Director *director, const ViewFrame *frame) {
    if (director->seat == FOLLOW_DIRECTOR) {
        return SHOT_FLYOVER;
    }
    if (frame->camera == CAMERA_AUTOMATIC) {
        return frame->calm ? SHOT_CRANE : programme[director->take % COUNT_OF(programme)];
    }
    return frame->camera == CAMERA_TRACKSIDE ? SHOT_TRACKSIDE : SHOT_CHASE;
}

static void ease_toward(Director *director, const Track *track, const Racer *racer, bool cut,
                        float dt_s) {
    const HoverCraftView *craft = &racer->craft;
    Vec3 nose = quat_rotate(craft->rotation, VEC3_FORWARD);
    /* Negative when the craft faces back along the road, and 0 when it faces a wall. */
    float facing = vec3_dot(nose, craft->road.forward);
    float along_m = craft->road.along_m;
    float ahead_m = facing * (LOOK_AHEAD_M + LOOK_AHEAD_S * craft->speed_mps);
    Vec3 ahead = spline_frame(track->spline, 0.0f, along_m + ahead_m).position;
    Vec3 road_way = vec3_unit(vec3_sub(ahead, craft->road.position), nose);
    Vec3 heading = vec3_unit(vec3_lerp(nose, road_way, ROAD_SHARE * fabsf(facing)), nose);
    Vec3 up =
        spline_frame(track->spline, 0.0f, along_m + facing * UP_AHEAD_S * craft->speed_mps).up;
    if (cut) {
        director->heading = (Spring){.value = heading};
        director->up = (Spring){.value = up};
        director->height_m = craft->height_m;
        director->pace = racer_pace(racer);
    }
    spring_follow(&director->heading, heading, HEADING_EASING_S, dt_s);
    spring_follow(&director->up, up, UP_EASING_S, dt_s);
    director->height_m =
        lerp(director->height_m, craft->height_m, ease_share(dt_s, HEIGHT_EASING_S));
    director->pace = lerp(director->pace, racer_pace(racer), ease_share(dt_s, PACE_EASING_S));
}

/* Out of the road, the walls and a tunnel's roof, unless the craft has itself left them. */
static Vec3 kept_in_the_clear(const Track *track, const HoverCraftView *craft, Vec3 eye) {
    SplinePlace place =
        spline_follow(track->spline, eye, spline_arc_at(track->spline, craft->road.along_m));
    float half_m = max_float(0.5f * place.frame.width_m - CAMERA_ROOM_M, fabsf(craft->across_m));
    float floor_m = min_float(CAMERA_ROOM_M, craft->height_m + CAMERA_ROOM_M);
    float roof_m = max_float(TRACK_HEADROOM_M - 2.0f * CAMERA_ROOM_M, craft->height_m + 3.0f);
    eye = vec3_step(eye, place.frame.right,
                    clamp_float(place.across_m, -half_m, half_m) - place.across_m);
    return vec3_step(eye, place.frame.up,
                     clamp_float(place.height_m, floor_m, roof_m) - place.height_m);
}

static Camera looking(Vec3 eye, Vec3 aim, Vec3 up, float fov_radians, float aspect) {
    Camera camera = camera_perspective(eye, quat_look(vec3_sub(aim, eye), up), fov_radians, aspect);
    camera.near_m = NEAR_M;
    camera.far_m = FAR_M;
    return camera;
}

static Camera mounted(const Director *director, const Track *track, const HoverCraftView *craft,
                      float aspect) {
    const Mount *mount = &mounts[director->shot];
    Quat axes = quat_look(director->heading.value, director->up.value);
    Vec3 anchor = vec3_step(craft->position, craft->road.up, director->height_m - craft->height_m);
    Vec3 offset = {mount->right_m, mount->up_m, -mount->ahead_m};
    Vec3 eye = kept_in_the_clear(track, craft, vec3_add(anchor, quat_rotate(axes, offset)));
    Vec3 aim =
        vec3_add(anchor, quat_rotate(axes, (Vec3){0.0f, mount->aim_up_m, -mount->aim_ahead_m}));
    float fov_degrees = mount->fov_degrees + mount->fov_kick_degrees * director->pace;
    return looking(eye, aim, director->up.value, fov_degrees * RADIANS_PER_DEGREE, aspect);
}

static Camera from_trackside(const Track *track, const HoverCraftView *craft, float aspect) {
    float posts = roundf(track->length_m / POST_SPACING_M);
    float spacing_m = track->length_m / max_float(posts, 1.0f);
    /* A post takes over well before the craft reaches it, and lets go soon after. */
    float post = floorf(craft->road.along_m / spacing_m + 0.5f);
    SplineFrame frame = spline_frame(track->spline, 0.0f, (post + 0.2f) * spacing_m);
    float side = frame.bend_per_m > 0.0f ? -1.0f : 1.0f;
    Vec3 eye = road_point(&frame, side * 0.42f * frame.width_m, 5.0f);
    float fov_radians =
        2.0f * atanf(0.5f * POST_FRAMED_M / (1.0f + vec3_distance(eye, craft->position)));
    return looking(eye, craft->position, frame.up, min_float(fov_radians, 1.0f), aspect);
}

static Camera flying_over(const Director *director, const Track *track, float aspect) {
    SplineFrame here = spline_frame(track->spline, 0.0f, director->flown_m - 90.0f);
    SplineFrame ahead = spline_frame(track->spline, 0.0f, director->flown_m - 50.0f);
    float sway = sinf(2.0f * TAU * director->flown_m / track->length_m);
    return looking(road_point(&here, 0.25f * sway * here.width_m, 5.5f),
                   road_point(&ahead, 0.0f, 5.5f), here.up, 62.0f * RADIANS_PER_DEGREE, aspect);
}

static void apply_shake(Director *director, float dt_s) {
    director->shake *= 1.0f - ease_share(dt_s, SHAKE_FADE_S);
    float size = SHAKE_RADIANS * director->shake;
    Quat nod = quat_about(VEC3_RIGHT, size * sinf(61.0f * director->take_s));
    Quat tilt = quat_about(VEC3_FORWARD, 1.5f * size * sinf(43.0f * director->take_s));
    director->camera.rotation = quat_multiply(director->camera.rotation, quat_multiply(nod, tilt));
}

void director_update(Director *director, const Track *track, const Racers *racers,
                     const ViewFrame *frame, float aspect) {
    director->take_s += frame->dt_s;
    bool new_take = director->take_s >= TAKE_S;
    if (new_take) {
        director->take++;
        director->take_s = 0.0f;
    }
    int seat = choose_seat(director, racers, frame->seat, new_take);
    bool cut = !director->rolling || seat != director->seat;
    director->rolling = true;
    director->seat = seat;
    director->shot = choose_shot(director, frame);
    director->velocity = VEC3_ZERO;

    const Racer *racer = racers_find(racers, seat);
    if (racer == NULL) {
        director->flown_m = fmodf(director->flown_m + FLYOVER_MPS * frame->dt_s, track->length_m);
        director->camera = flying_over(director, track, aspect);
        return;
    }
    ease_toward(director, track, racer, cut || racer->jumped, frame->dt_s);
    if (frame->calm) {
        director->shake = 0.0f;
        director->pace = CALM_PACE;
    }
    if (director->shot == SHOT_TRACKSIDE) {
        director->camera = from_trackside(track, &racer->craft, aspect);
        return;
    }
    director->camera = mounted(director, track, &racer->craft, aspect);
    director->velocity = racer->craft.velocity;
    if (frame->wearer != NULL) {
        /* The seat lies level with the road, where the chase camera looks down at it. */
        director->camera.rotation = quat_look(director->heading.value, director->up.value);
        director->camera = wearer_camera(frame->wearer, &director->camera);
    } else {
        apply_shake(director, frame->dt_s);
    }
}

void director_shake(Director *director, float strength) {
    director->shake = max_float(director->shake, strength);
}
