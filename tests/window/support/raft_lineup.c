#include "client/views/raft/avatars.h"
#include "client/views/raft/weather.h"
#include "tests/support/raft_script.h"
#include "tests/window/support/raft_scenes.h"

#define SPACING_M 0.85f

/* Hands are from the head, which faces -z. */
static const struct {
    RaftFace face;
    float head_m;
    float pitch;
    Vec3 hands[RAFT_HANDS];
    float pace;
    float growth;
} poses[RAFT_AVATARS] = {
    {FACE_SCOWL, 1.65f, 0, {{0.14f, -0.42f, -0.16f}, {-0.14f, -0.36f, -0.2f}}},
    {FACE_SMILE, 1.65f, 0, {{-0.27f, -0.74f, 0}, {0.42f, 0.05f, -0.1f}}},
    {FACE_SURPRISE, 1.65f, 0.15f, {{-0.25f, 0.3f, 0}, {0.25f, 0.3f, 0}}},
    {FACE_WINK, 1.62f, 0, {{-0.2f, -0.64f, 0.08f}, {0.3f, -0.25f, -0.45f}}},
    {FACE_GRIN, 1.12f, 0.1f, {{-0.15f, -0.5f, -0.3f}, {0.3f, -0.3f, -0.3f}}},
    {FACE_NEUTRAL, 1.62f, 0, {{-0.24f, -0.66f, 0.25f}, {0.24f, -0.55f, -0.25f}}, 1},
    {FACE_TONGUE, 1.19f, 0, {{-0.22f, 0, 0}, {0.22f, 0, 0}}, .growth = -0.3f},
    {FACE_NEUTRAL, 1.58f, -0.8f, {{-0.08f, -0.65f, 0.36f}, {0.08f, -0.65f, 0.36f}}},
};

static void draw_one(const Kit *kit, Moment moment, int avatar) {
    int seat = avatar % RAFT_SEATS;
    float bearing = poses[avatar].pace > 0 || poses[avatar].pitch < 0 ? 0.7f : 0.0f;
    Vec3 eyes = {SPACING_M * (3.5f - (float)avatar), poses[avatar].head_m, 0.0f};
    RaftPose level = {eyes, bearing_rotation(bearing, 0.0f)};
    RaftPlayer *player = &moment.things.players[seat];
    *player = (RaftPlayer){.present = true, .avatar = avatar, .face = poses[avatar].face};
    player->controls.head = (RaftPose){eyes, bearing_rotation(bearing, poses[avatar].pitch)};
    for (int side = 0; side < RAFT_HANDS; side++) {
        player->controls.hands[side].pose =
            (RaftPose){raft_pose_apply(level, poses[avatar].hands[side]), level.rotation};
    }
    Avatars avatars = {0};
    avatars.statures[seat].growth = poses[avatar].growth;
    Gait *gait = &avatars.gaits[seat];
    gait_follow(gait, &player->controls, 1.0f, 0.0f);
    gait->pace = poses[avatar].pace;
    gait->way = raft_pose_forward(level);
    gait->stride = -1.0f;
    avatars_draw(&avatars, kit, &moment);
}

Picture raft_lineup_picture(const Stage *stage) {
    Error error;
    World *world = raft_world_from(NULL, NULL);
    Kit *kit = stage_require(kit_create(stage->renderer, &error), &error);
    Moment moment = moment_create(world->data);
    renderer_begin_frame(stage->renderer, stage->size);
    moment.camera = camera_perspective((Vec3){0.0f, 1.5f, -9.0f}, bearing_rotation(PI, -0.055f),
                                       0.26f, renderer_aspect(stage->renderer));
    moment.distance_m = 200.0f;
    Atmosphere atmosphere = weather_over(&moment, 0.0f);
    renderer_begin_scene(stage->renderer, &moment.camera, &atmosphere, 0.0f);
    renderer_light(stage->renderer, &(Light){{1.0f, 3.0f, -4.0f}, RGB(0xffd8a0), 0.8f, 16.0f});
    kit_place(kit, MODEL_BLOCK, (RaftPose){{0.0f, -0.05f, 0.0f}, QUAT_IDENTITY},
              (Vec3){9.0f, 0.1f, 5.0f}, RGB(0x846848));
    for (int avatar = 0; avatar < RAFT_AVATARS; avatar++) {
        draw_one(kit, moment, avatar);
    }
    renderer_end_scene(stage->renderer);
    Picture picture = stage_picture(stage);
    kit_destroy(kit);
    world_release(world);
    return picture;
}
