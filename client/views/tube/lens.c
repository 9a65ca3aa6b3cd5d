#include "client/views/tube/lens.h"

#include <stdlib.h>

#define BEHIND_M 5.4f
#define ABOVE_M 3.4f
/* In a jump it climbs by this much more, to see over the rider to the landing. */
#define JUMP_RISE_M 2.4f
#define JUMP_RISE_OVER_M 25.0f
#define ACROSS_SHARE 0.7f
#define AHEAD_MIN_M 10.0f
/* The camera's frame is the mean of the slide's over this much to either side of the tube. */
#define SMOOTHING_M 10.0f
#define SLOW_FOV (60.0f * RADIANS_PER_DEGREE)
#define FAST_FOV (76.0f * RADIANS_PER_DEGREE)
#define FAST_MPS 42.0f
#define CALM_PACE 0.6f
#define FRAMING_MARGIN (30.0f * RADIANS_PER_DEGREE)
#define NEAR_M 0.4f
#define FAR_M 5000.0f
#define TOUR_MPS 22.0f
#define TOUR_M 6000.0
#define SHOT_S 6.0f
#define POST_SPACING_M 75.0
/* The director stays with a rider until another leads by this much. */
#define LEAD_M 15.0
#define SHAKE_FADE_S 0.15f
#define SHAKE_RADIANS 0.02f

/* A rider who is still going is of more interest than one who has got further. */
static double interest(const Bather *bather) {
    return bather->view.body.distance_m - (bather->view.ended ? TUBE_DISTANCE_MAX_M : 0.0);
}

static int choose_seat(const Lens *lens, const Party *party, const ViewFrame *frame) {
    if (party_seat(party, frame->seat) != NULL) {
        return frame->seat;
    }
    int chosen = party_seat(party, lens->seat) ? lens->seat : FOLLOW_DIRECTOR;
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        const Bather *rival = party_seat(party, seat);
        const Bather *best = party_seat(party, chosen);
        if (rival != NULL && (best == NULL || interest(rival) > interest(best) + LEAD_M)) {
            chosen = seat;
        }
    }
    return chosen;
}

void lens_follow(Lens *lens, const Party *party, const ViewFrame *frame) {
    int seat = choose_seat(lens, party, frame);
    const Bather *bather = party_seat(party, seat);
    TubeBody body = {.distance_m = fmod(lens->distance_m + TOUR_MPS * frame->dt_s, TOUR_M),
                     .speed_mps = TOUR_MPS};
    body = bather != NULL ? bather->view.body : body;
    bool cut = seat != lens->seat || fabs(body.distance_m - lens->distance_m) > POST_SPACING_M;
    lens->seat = seat;
    lens->distance_m = body.distance_m;
    lens->across_m =
        lerp(lens->across_m, body.across_m, cut ? 1.0f : ease_share(frame->dt_s, 0.14f));
    lens->speed_mps =
        lerp(lens->speed_mps, body.speed_mps, cut ? 1.0f : ease_share(frame->dt_s, 0.5f));
    lens->shake *= 1.0f - ease_share(frame->dt_s, SHAKE_FADE_S);
    lens->clock_s = fmodf(lens->clock_s + frame->dt_s, 2.0f * SHOT_S);
}

/* Bi-arcs change curvature and twist all at once. This mean does not. */
static SplineFrame mean_frame(const Slide *slide, double distance_m) {
    enum { REACH = 4 };
    SplineFrame mean = {0};
    for (int i = -REACH; i <= REACH; i++) {
        SplineFrame frame =
            slide_spot(slide, 0.0f, distance_m + SMOOTHING_M * (float)i / REACH).frame;
        float weight = (float)(REACH + 1 - abs(i));
        mean.forward = vec3_step(mean.forward, frame.forward, weight);
        mean.up = vec3_step(mean.up, frame.up, weight);
    }
    mean.forward = vec3_unit(mean.forward, VEC3_FORWARD);
    mean.up = vec3_unit(vec3_flatten(mean.up, mean.forward), VEC3_UP);
    mean.right = vec3_cross(mean.forward, mean.up);
    return mean;
}

static float height_at(const Slide *slide, double distance_m) {
    const SlideSection *section = &slide->sections[SLIDE_BEHIND];
    float along_m = section_along(section->index, distance_m);
    float rising =
        smoothstep(section->lip_m - JUMP_RISE_OVER_M, section->lip_m + JUMP_RISE_OVER_M, along_m);
    float falling = smoothstep(SLIDE_SECTION_M - 2.0f * JUMP_RISE_OVER_M, SLIDE_SECTION_M, along_m);
    return ABOVE_M + JUMP_RISE_M * rising * (1.0f - falling);
}

static Camera chase(const Lens *lens, const Slide *slide, bool steady, float aspect) {
    SplineFrame mean = mean_frame(slide, lens->distance_m);
    Vec3 eye = slide_point(slide, 0.0f, lens->distance_m - BEHIND_M, 0.0f);
    eye = vec3_step(vec3_step(eye, mean.up, height_at(slide, lens->distance_m)), mean.right,
                    ACROSS_SHARE * lens->across_m);
    float ahead_m = max_float(LENS_FORESIGHT_S * lens->speed_mps, AHEAD_MIN_M);
    Vec3 now = slide_point(slide, lens->across_m, lens->distance_m, 0.5f);
    Vec3 soon = slide_point(slide, 0.5f * lens->across_m, lens->distance_m + ahead_m, 0.5f);
    Vec3 to_now = vec3_unit(vec3_sub(now, eye), mean.forward);
    Vec3 to_soon = vec3_unit(vec3_sub(soon, eye), mean.forward);

    float pace = lens->calm ? CALM_PACE : smoothstep(0.0f, FAST_MPS, lens->speed_mps);
    float fov = lerp(SLOW_FOV, FAST_FOV, pace);
    fov = max_float(fov, maths_acos(vec3_dot(to_now, to_soon)) + FRAMING_MARGIN);
    /* Where there is room to spare, it favours what is coming. */
    float favour = lerp(0.8f, 0.52f, smoothstep(0.4f, 0.9f, vec3_distance(to_now, to_soon)));
    Vec3 aim = steady ? mean.forward : vec3_lerp(to_now, to_soon, favour);
    return camera_perspective(eye, quat_look(aim, mean.up), min_float(fov, 2.0f), aspect);
}

/* From the nearest of a line of posts over the flume's side. */
static Camera from_post(const Lens *lens, const Slide *slide, float aspect) {
    double post = floor(lens->distance_m / POST_SPACING_M + 0.3);
    float side = fmod(post, 2.0) == 0.0 ? 1.0f : -1.0f;
    SplineFrame frame = slide_spot(slide, 0.0f, (post + 0.4) * POST_SPACING_M).frame;
    Vec3 eye = vec3_step(vec3_step(frame.position, frame.right, side * 7.0f), frame.up, 9.0f);
    Vec3 toward = vec3_sub(slide_point(slide, lens->across_m, lens->distance_m, 0.5f), eye);
    float fov = clamp_float(2.0f * atan2f(11.0f, vec3_length(toward)), 0.45f, 1.1f);
    return camera_perspective(eye, quat_look(toward, VEC3_UP), fov, aspect);
}

static Quat shaking(const Lens *lens) {
    Vec3 axis = {sinf(61.0f * lens->clock_s), sinf(47.0f * lens->clock_s), 0.5f};
    return quat_about(vec3_unit(axis, VEC3_UP), SHAKE_RADIANS * lens->shake);
}

void lens_aim(Lens *lens, const Slide *slide, const Party *party, const ViewFrame *frame,
              float aspect) {
    const Bather *bather = party_seat(party, lens->seat);
    bool outside = frame->camera == CAMERA_TRACKSIDE ||
                   (frame->camera == CAMERA_AUTOMATIC && lens->clock_s >= SHOT_S && !frame->calm);
    bool worn = frame->wearer != NULL;
    if (bather != NULL && bather->just[MOMENT_KNOCK]) {
        lens->shake = max_float(lens->shake, bather->view.body.squash);
    }
    lens->shake = frame->calm ? 0.0f : lens->shake;
    lens->calm = frame->calm;
    lens->chasing = bather == NULL || !outside || worn;
    if (!lens->chasing) {
        lens->camera = from_post(lens, slide, aspect);
        lens->velocity = VEC3_ZERO;
    } else {
        lens->camera = chase(lens, slide, worn, aspect);
        lens->velocity = bather != NULL ? bather->velocity : VEC3_ZERO;
    }
    lens->camera.near_m = NEAR_M;
    lens->camera.far_m = FAR_M;
    if (worn) {
        lens->camera = wearer_camera(frame->wearer, &lens->camera);
    } else {
        lens->camera.rotation = quat_multiply(lens->camera.rotation, shaking(lens));
    }
}
