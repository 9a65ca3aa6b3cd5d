#include "client/views/raft/avatars.h"

enum { MOUTH_PIECES = 5 };

typedef struct {
    Colour skin;
    Colour coat;
    Colour trousers;
    float build; /* how broad */
} Outfit;

/* In the order of the headgear in avatar_models.c. */
static const Outfit outfits[RAFT_AVATARS] = {
    {RGB_INIT(0xe0a888), RGB_INIT(0x3c5490), RGB_INIT(0xd8d0b8), 1.15f},
    {RGB_INIT(0x9c6844), RGB_INIT(0x6c8c48), RGB_INIT(0x7c6444), 0.95f},
    {RGB_INIT(0xd8a070), RGB_INIT(0xc87038), RGB_INIT(0xa85c30), 1.2f},
    {RGB_INIT(0xb4d098), RGB_INIT(0x7850a8), RGB_INIT(0x40344c), 0.9f},
    {RGB_INIT(0xf0b8a0), RGB_INIT(0xe0b428), RGB_INIT(0x385c58), 1.1f},
    {RGB_INIT(0x80543c), RGB_INIT(0xa06c40), RGB_INIT(0xc8b890), 0.95f},
    {RGB_INIT(0xa0a0a8), RGB_INIT(0x38988c), RGB_INIT(0x60606c), 1.05f},
    {RGB_INIT(0xb8c8d0), RGB_INIT(0x8c9ca8), RGB_INIT(0x586470), 1.0f},
};

typedef struct {
    float eyes[RAFT_HANDS]; /* how far open each is; 1 at rest */
    float brow_lift_m;
    float brow_tilt; /* down toward the nose */
    float smile_m;   /* how far the corners of the mouth rise */
    float mouth_width_m;
    float gape_m;
    bool teeth;
    bool tongue;
} Expression;

static const Expression expressions[FACE_COUNT] = {
    [FACE_NEUTRAL] = {{1, 1}, 0, 0, 0.003f, 0.05f, 0, false, false},
    [FACE_SMILE] = {{0.8f, 0.8f}, 0.005f, -0.1f, 0.02f, 0.08f, 0, false, false},
    [FACE_GRIN] = {{0.55f, 0.55f}, 0.007f, -0.15f, 0.02f, 0.095f, 0.024f, true, false},
    [FACE_WINK] = {{0.1f, 1.1f}, 0.004f, 0.15f, 0.016f, 0.07f, 0, false, false},
    [FACE_SURPRISE] = {{1.4f, 1.4f}, 0.016f, -0.25f, 0, 0.036f, 0.042f, false, false},
    [FACE_SCOWL] = {{0.6f, 0.6f}, -0.008f, 0.5f, -0.015f, 0.065f, 0, false, false},
    [FACE_TONGUE] = {{0.15f, 0.15f}, 0.004f, -0.2f, 0.012f, 0.065f, 0.008f, false, true},
};

static const float BLINK_EVERY_S = 3.7f;
static const float BLINK_S = 0.12f;
/* A hand this near to a weapon's grip or foregrip is drawn on it. */
static const float GRASP_M = 0.3f;
/* A head this near to the camera is left out: one's own, or that of someone walking through. */
static const float IN_THE_WAY_M = 0.45f;

#define INK RGB(0x281818)

static void draw_feature(const Kit *kit, RaftPose head, Vec3 at, Vec3 radii, float tilt,
                         Colour colour) {
    kit_place(kit, MODEL_BALL, pose_hinged(head, at, VEC3_FORWARD, tilt), radii, colour);
}

static void draw_eye(const Kit *kit, RaftPose head, const Expression *face, int side, bool blink) {
    float sign = side == RAFT_LEFT ? -1.0f : 1.0f;
    float open = blink ? 0.1f : face->eyes[side];
    Vec3 eye = {sign * 0.043f, 0.006f, -0.013f};
    draw_feature(kit, head, eye, (Vec3){0.024f, 0.024f * open, 0.014f}, 0.0f, COLOUR_WHITE);
    Vec3 pupil = {open < 0.3f ? 0.025f : 0.012f, 0.014f * clamp_float(open, 0.3f, 1.0f), 0.008f};
    draw_feature(kit, head, vec3_step(eye, VEC3_FORWARD, 0.01f), pupil, 0.0f, INK);
    Vec3 brow = {eye.x, 0.043f + face->brow_lift_m, -0.015f};
    draw_feature(kit, head, brow, (Vec3){0.029f, 0.007f, 0.01f}, -sign * face->brow_tilt, INK);
}

static void draw_mouth(const Kit *kit, RaftPose head, const Expression *face) {
    const Vec3 middle = {0.0f, -0.074f, -0.012f};
    for (int i = 0; i < MOUTH_PIECES; i++) {
        float across = 2.0f * (float)i / (MOUTH_PIECES - 1) - 1.0f;
        float x = across * face->mouth_width_m * 0.4f;
        Vec3 at = vec3_add(middle, (Vec3){x, face->smile_m * across * across, 4.0f * x * x});
        Vec3 radii = {face->mouth_width_m / 5,
                      0.005f + face->gape_m / 2 * (1.0f - 0.7f * across * across), 0.008f};
        float tilt = -4.0f * across * face->smile_m / face->mouth_width_m;
        draw_feature(kit, head, at, radii, tilt, face->teeth ? COLOUR_WHITE : RGB(0x581c20));
    }
    if (face->tongue) {
        draw_feature(kit, head, vec3_add(middle, (Vec3){0.0f, -0.018f, -0.01f}),
                     (Vec3){0.018f, 0.025f, 0.01f}, 0.0f, RGB(0xf06880));
    }
}

static void draw_head(const Kit *kit, const RaftPlayer *player, float time_s) {
    RaftPose head = player->controls.head;
    const Expression *face = &expressions[player->face];
    bool blink = fmodf(time_s + 1.0f + (float)player->avatar, BLINK_EVERY_S) < BLINK_S;
    kit_place(kit, MODEL_HEAD, head, vec3_all(1.0f), outfits[player->avatar].skin);
    kit_place(kit, (ModelId)(MODEL_HEADGEAR + player->avatar), head, vec3_all(1.0f), COLOUR_WHITE);
    draw_eye(kit, head, face, RAFT_LEFT, blink);
    draw_eye(kit, head, face, RAFT_RIGHT, blink);
    draw_mouth(kit, head, face);
}

static void draw_limb(const Kit *kit, const Limb *limb, float radius_m, Colour colour) {
    float joint_m = 0.85f * radius_m;
    kit_limb(kit, limb->root, limb->joint, radius_m, colour);
    kit_place(kit, MODEL_BALL, (RaftPose){limb->joint, QUAT_IDENTITY}, vec3_all(joint_m), colour);
    kit_limb(kit, limb->joint, limb->end, joint_m, colour);
}

/* The scarf and the cuffs are in the seat's colour. */
static void draw_body(const Kit *kit, const Skeleton *skeleton, const RaftControls *controls,
                      const Outfit *outfit, Colour colour) {
    float size = skeleton->size;
    Vec3 build = vec3_scale((Vec3){outfit->build, 1.0f, outfit->build}, size);
    kit_place(kit, MODEL_CHEST, skeleton->chest, build, outfit->coat);
    kit_limb(kit, skeleton->hips.position,
             vec3_lerp(skeleton->waist, skeleton->chest.position, 0.3f), 0.14f * build.x,
             outfit->coat);
    kit_place(kit, MODEL_HIPS, skeleton->hips, build, outfit->trousers);
    for (int side = 0; side < RAFT_HANDS; side++) {
        const Limb *arm = &skeleton->arms[side];
        draw_limb(kit, arm, 0.046f * size, outfit->coat);
        kit_limb(kit, vec3_lerp(arm->joint, arm->end, 0.8f), arm->end, 0.038f * size, colour);
        kit_place(kit, MODEL_HAND, controls->hands[side].pose, vec3_all(1.0f), outfit->skin);
        const Limb *leg = &skeleton->legs[side];
        draw_limb(kit, leg, 0.082f * build.x, outfit->trousers);
        kit_place(kit, MODEL_BOOT, (RaftPose){leg->end, skeleton->feet[side]}, vec3_all(size),
                  COLOUR_WHITE);
    }
}

/* The hand that holds a weapon is on its grip, and a free hand near by steadies it. */
static RaftControls grasping(const Moment *moment, int seat) {
    RaftControls controls = moment->things.players[seat].controls;
    int index = moment_held_item(moment, seat);
    if (index == RAFT_NOBODY) {
        return controls;
    }
    const RaftItem *item = &moment->things.items[index];
    const WeaponShape *shape = weapon_shape(deck_weapon(index));
    for (int side = 0; side < RAFT_HANDS; side++) {
        bool holds = side == item->side;
        bool on_grip = shape->mounted ? side == RAFT_RIGHT : holds;
        Vec3 place = raft_pose_apply(item->pose, on_grip ? shape->grip : shape->foregrip);
        RaftPose *hand = &controls.hands[side].pose;
        bool idle = raft_held_item(&moment->things, seat, side) == RAFT_NOBODY;
        if (holds || (idle && vec3_distance(hand->position, place) < GRASP_M)) {
            *hand = (RaftPose){place, item->pose.rotation};
        }
    }
    return controls;
}

/* Someone who stoops to a mounted gun's sights is no shorter for it. */
static float measure(Stature *stature, const Moment *moment, int seat) {
    int item = moment_held_item(moment, seat);
    if (item == RAFT_NOBODY || !weapon_shape(deck_weapon(item))->mounted) {
        RaftPose head = moment->things.players[seat].controls.head;
        stature_watch(stature, raft_pose_apply(head, HEAD_PIVOT).y, moment->dt_s);
    }
    return stature_size(stature);
}

static void draw_avatar(Avatars *avatars, const Kit *kit, const Moment *moment, int seat) {
    const RaftPlayer *player = &moment->things.players[seat];
    const Outfit *outfit = &outfits[player->avatar];
    RaftControls controls = grasping(moment, seat);
    Gait *gait = &avatars->gaits[seat];
    gait_follow(gait, &controls, measure(&avatars->statures[seat], moment, seat), moment->dt_s);
    Skeleton skeleton = skeleton_solve(gait, &controls);
    draw_body(kit, &skeleton, &controls, outfit, colour_of_seat(seat));
    kit_shadow(kit, gait->stance, 0.5f, 0.55f);
    if (vec3_distance(controls.head.position, moment->camera.position) > IN_THE_WAY_M) {
        RaftPose scarf = pose_hinged(skeleton.chest, (Vec3){0.0f, 0.065f, 0.0f}, VEC3_RIGHT, -0.3f);
        kit_place(kit, MODEL_BALL, scarf, (Vec3){0.11f, 0.05f, 0.11f}, colour_of_seat(seat));
        kit_limb(kit, skeleton.chest.position, skeleton.neck, 0.055f, outfit->skin);
        draw_head(kit, player, moment->time_s);
    }
}

void avatars_draw(Avatars *avatars, const Kit *kit, const Moment *moment) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        if (moment->things.players[seat].present) {
            draw_avatar(avatars, kit, moment, seat);
        } else {
            avatars->gaits[seat] = (Gait){0};
            avatars->statures[seat] = (Stature){0};
        }
    }
}
