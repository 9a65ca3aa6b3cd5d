/* kit.h: the meshes and materials of the swamp, and short ways to draw with them. */
#pragma once

#include "client/render/renderer.h"
#include "client/views/raft/models.h"

#define COLOUR_AMBER RGB(0xffb648)
#define COLOUR_FLAME RGB(0xff7a1e)
#define COLOUR_FOAM RGB(0xd8f4ec)
/* Of everything that is worth shooting at just now. */
#define COLOUR_WEAK_POINT RGB(0xffd23c)

/* What the actor finish makes of Instance.extra. */
enum { EXTRA_MENACE, EXTRA_FLASH };

typedef struct {
    Renderer *renderer;
    bool detailed; /* false at low quality */
    Mesh *meshes[MODEL_COUNT];
    Finish finishes[MODEL_COUNT];
    Material *materials[FINISH_COUNT];
} Kit;

/* NULL on failure. */
Kit *kit_create(Renderer *renderer, Error *error);
void kit_destroy(Kit *kit);

void kit_draw(const Kit *kit, ModelId model, const Instance *instance);
void kit_place(const Kit *kit, ModelId model, RaftPose pose, Vec3 scale, Colour tint);
/* A model that runs along -z, stretched between two points. */
Instance kit_span(Vec3 from, Vec3 to, float radius_m, Colour tint);
void kit_limb(const Kit *kit, Vec3 from, Vec3 to, float radius_m, Colour tint);
/* A shining ball in a halo. */
void kit_orb(const Kit *kit, Vec3 centre, float radius_m, Colour colour, float glow);
void kit_halo(const Kit *kit, Vec3 centre, float radius_m, Colour colour);
/* A flickering tongue of fire that stands on `root`, and whose tip is `reach` from there. */
void kit_flame(const Kit *kit, Vec3 root, Vec3 reach, float radius_m, float phase);
/* Round and level. */
void kit_shadow(const Kit *kit, Vec3 centre, float radius_m, float opacity);
void kit_light_pool(const Kit *kit, Vec3 centre, float radius_m, Colour colour);

static inline Vec3 vec3_all(float value) {
    return (Vec3){value, value, value};
}

static inline Vec3 vec3_at_height(Vec3 point, float y) {
    return (Vec3){point.x, y, point.z};
}

/* A part that hinges at `joint` in its parent's frame. */
static inline RaftPose pose_hinged(RaftPose parent, Vec3 joint, Vec3 axis, float radians) {
    return (RaftPose){raft_pose_apply(parent, joint),
                      quat_multiply(parent.rotation, quat_about(axis, radians))};
}

/* From 0 to 1, and always the same for the same two numbers. */
float kit_luck(int index, int salt);
