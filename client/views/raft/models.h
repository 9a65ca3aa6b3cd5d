/* models.h: everything solid in the swamp is a table of shapes, in metres. A model looks along -z
 * with +y up. The plural of each shape adds its mirror image in x. */
#pragma once

#include "client/render/mesh.h"
#include "shared/modes/raft/things.h"

typedef enum {
    /* White and of unit size, to be stretched and tinted. A limb runs from 0 to -1 along z. */
    MODEL_BALL,
    MODEL_BLOCK,
    MODEL_LIMB,
    MODEL_FLAME,

    /* Scenery, whose origin is at the waterline. Trees have trunks of radius 1. */
    MODEL_CYPRESS_TRUNK,
    MODEL_CYPRESS_CROWN,
    MODEL_MANGROVE,
    MODEL_WILLOW,
    MODEL_SNAG,
    MODEL_REEDS,
    MODEL_BUSH,
    MODEL_LILIES,
    MODEL_KNEES,
    MODEL_TOADSTOOLS,
    MODEL_HUT,
    MODEL_JETTY,
    MODEL_ARCH,
    MODEL_COTTAGE,
    MODEL_BELFRY,
    MODEL_IDOL,

    MODEL_LANTERN,
    MODEL_PEDESTAL,
    MODEL_GRENADE,
    MODEL_WEAPON, /* plus a Weapon */

    MODEL_HEAD = MODEL_WEAPON + WEAPON_COUNT,
    MODEL_CHEST,
    MODEL_HIPS,
    MODEL_HAND,
    MODEL_BOOT,
    MODEL_HEADGEAR, /* plus an avatar */

    MODEL_GOURD = MODEL_HEADGEAR + RAFT_AVATARS,
    MODEL_GATOR,
    MODEL_GATOR_SNOUT,
    MODEL_GATOR_TAIL,
    MODEL_WISP,
    MODEL_TOAD,
    MODEL_TOAD_PAD,
    MODEL_HERON,
    MODEL_HERON_NECK,
    MODEL_HERON_WING,
    MODEL_SHELLBACK,
    MODEL_SHELLBACK_HEAD,
    MODEL_BAT,
    MODEL_FAR_BAT,
    MODEL_TENTACLE,
    MODEL_KING,
    MODEL_KING_HEAD,
    MODEL_KING_JAW,
    MODEL_COUNT,
} ModelId;

/* How a model is shaded: one of client/assets/shaders/raft_*.glsl. */
typedef enum { FINISH_ACTOR, FINISH_SCENERY, FINISH_BAT, FINISH_WATER, FINISH_COUNT } Finish;

typedef enum { SHAPE_BOX, SHAPE_BALL, SHAPE_ROD, SHAPE_FIN, SHAPE_RIB, SHAPE_HOOP } ShapeKind;

typedef struct {
    ShapeKind kind;
    bool mirrored;
    const Paint *paint;
    float values[9];
} Shape;

// clang-format off
/* Centre, size. */
#define BOX(paint, ...) {SHAPE_BOX, false, &(paint), {__VA_ARGS__}}
#define BOXES(paint, ...) {SHAPE_BOX, true, &(paint), {__VA_ARGS__}}
/* Centre, radii, and sides if they are not the model's. */
#define BALL(paint, ...) {SHAPE_BALL, false, &(paint), {__VA_ARGS__}}
#define BALLS(paint, ...) {SHAPE_BALL, true, &(paint), {__VA_ARGS__}}
/* From, to, the radius at each, and sides if they are not the model's. */
#define ROD(paint, ...) {SHAPE_ROD, false, &(paint), {__VA_ARGS__}}
#define RODS(paint, ...) {SHAPE_ROD, true, &(paint), {__VA_ARGS__}}
/* The three corners of a flat triangle. */
#define FIN(paint, ...) {SHAPE_FIN, false, &(paint), {__VA_ARGS__}}
#define FINS(paint, ...) {SHAPE_FIN, true, &(paint), {__VA_ARGS__}}
/* The y and z of its centre, half width, half height. Ribs in a row, of one paint, make a hull. */
#define RIB(paint, ...) {SHAPE_RIB, false, &(paint), {__VA_ARGS__}}
/* A ring round a line along z: centre, radius, and the radius of its wire. */
#define HOOP(paint, ...) {SHAPE_HOOP, false, &(paint), {__VA_ARGS__}}

#define MODEL(id, finish, sides, shapes) {(ModelId)(id), finish, sides, shapes, COUNT_OF(shapes)}
/* A paint that takes an instance's tint, one that does not, and one that shines. */
#define DYED(hex) {RGB_INIT(hex), 0.0f, false}
#define FAST(hex) {RGB_INIT(hex), 0.0f, true}
#define GLOWING(hex, glow) {RGB_INIT(hex), glow, true}
// clang-format on

typedef struct {
    ModelId id;
    Finish finish;
    int sides; /* of its round shapes */
    const Shape *shapes;
    int shape_count;
} Model;

/* Each ends with a model that has no shapes. */
extern const Model scenery_models[];
extern const Model gear_models[];
extern const Model avatar_models[];
extern const Model beast_models[];

Mesh *model_build(const Model *model);
