#include "client/xr/stance.h"

#define WALK_MPS 1.4f
#define ROAM_M_MAX 4.0f
#define TURN_STEP_RADIANS (30.0f * RADIANS_PER_DEGREE)

#define MOVING_VIGNETTE 0.45f
#define FULL_SPEED_MPS 15.0f
#define TURNING_VIGNETTE 0.55f
#define FULL_TURN_RADIANS_PER_S 1.0f
#define VIGNETTE_CLOSING_S 0.12f
#define VIGNETTE_OPENING_S 0.6f
#define VIGNETTE_UNSEEN 0.005f

/* A step that leads farther out of bounds is not taken. */
static float step_within(float at_m, float step_m) {
    return fabsf(at_m + step_m) <= max_float(ROAM_M_MAX, fabsf(at_m)) ? step_m : 0.0f;
}

Placement stance_roam(Placement stage, const Tracking *tracking, const Gestures *gestures,
                      float dt_s) {
    Placement head = placement_levelled(placement_join(stage, tracking->head));
    Stick turn = gestures->sticks[RIGHT_HAND];
    if (gestures->flicks[RIGHT_HAND].pressed && fabsf(turn.x) > fabsf(turn.y)) {
        Quat step = quat_about(VEC3_UP, turn.x > 0.0f ? -TURN_STEP_RADIANS : TURN_STEP_RADIANS);
        Placement about_head = {vec3_sub(head.position, quat_rotate(step, head.position)), step};
        stage = placement_join(about_head, stage);
    }
    Stick walk = gestures->sticks[LEFT_HAND];
    Vec3 step =
        vec3_scale(quat_rotate(head.rotation, (Vec3){walk.x, 0.0f, -walk.y}), WALK_MPS * dt_s);
    stage.position.x += step_within(head.position.x, step.x);
    stage.position.z += step_within(head.position.z, step.z);
    return stage;
}

void comfort_follow(Comfort *comfort, Placement room_in_scene, float dt_s) {
    if (comfort->begun && dt_s > 0.0f) {
        Quat turn = quat_multiply(quat_inverse(comfort->room.rotation), room_in_scene.rotation);
        float radians_per_s = 2.0f * vec3_length((Vec3){turn.x, turn.y, turn.z}) / dt_s;
        float speed_mps = vec3_distance(comfort->room.position, room_in_scene.position) / dt_s;
        float wanted = MOVING_VIGNETTE * min_float(speed_mps / FULL_SPEED_MPS, 1.0f) +
                       TURNING_VIGNETTE * min_float(radians_per_s / FULL_TURN_RADIANS_PER_S, 1.0f);
        float easing_s = wanted > comfort->vignette ? VIGNETTE_CLOSING_S : VIGNETTE_OPENING_S;
        float eased = lerp(comfort->vignette, wanted, ease_share(dt_s, easing_s));
        comfort->vignette = max_float(eased, wanted) < VIGNETTE_UNSEEN ? 0.0f : eased;
    }
    comfort->room = room_in_scene;
    comfort->begun = true;
}
