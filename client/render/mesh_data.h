/* mesh_data.h: what a mesh is made of. Only client/render includes this. */
#pragma once

#include "client/render/mesh.h"

/* The locations in shaders/mesh.vert. */
typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOUR,
    ATTRIBUTE_FINISH,
    ATTRIBUTE_INSTANCE_POSITION,
    ATTRIBUTE_INSTANCE_ROTATION,
    ATTRIBUTE_INSTANCE_SCALE,
    ATTRIBUTE_INSTANCE_TINT,
    ATTRIBUTE_INSTANCE_GLOW,
    ATTRIBUTE_INSTANCE_EXTRA,
    ATTRIBUTE_COUNT,
} Attribute;

typedef struct {
    Vec3 position;
    Vec3 normal;
    Colour colour;
    float u, v, glow, tinted;
} Vertex;

typedef struct {
    uint32_t corners[3]; /* of a closed shape: anticlockwise, seen from outside */
} Triangle;

struct Mesh {
    unsigned vertex_array;
    unsigned buffers[2];
    size_t room[2]; /* in each buffer, in bytes */
    int triangle_count;
    bool closed;
    Vec3 centre; /* of a sphere that holds it */
    float radius_m;
};
