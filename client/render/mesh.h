/* mesh.h: low-poly meshes, built from shapes at load time. Every face is flat, and the order of
 * its corners does not matter. A closed shape is cheaper than loose faces, and may be unseen from
 * inside.
 *
 *     MeshBuilder builder = mesh_builder();
 *     builder.paint = (Paint){.colour = RGB(0x8a5a2b)};
 *     mesh_box(&builder, centre, size);
 *     builder.paint = (Paint){.colour = RGB(0xffb030), .glow = 3.0f};
 *     mesh_sphere(&builder, centre, radii, 8);
 *     Mesh *lantern = mesh_finish(&builder); */
#pragma once

#include "client/render/colour.h"
#include "shared/core/buffer.h"
#include "shared/core/vector.h"

typedef struct Mesh Mesh;

typedef struct {
    Colour colour;
    float glow;    /* 0 is lit by the scene; 1 shows its own colour in the dark; more blooms */
    bool untinted; /* ignores an instance's tint: eyes, glass, flames */
} Paint;

/* Change the first five members between shapes. */
typedef struct {
    Paint paint;
    Vec3 origin; /* shapes are turned by `rotation`, and then moved here */
    Quat rotation;
    bool mirrored;  /* each shape also appears with its x negated, after it is placed */
    bool one_sided; /* a face is seen only from where its corners run anticlockwise: cheaper */
    Buffer vertices;
    Buffer triangles;
    Buffer backs;  /* the triangles that are seen from both sides, turned over */
    Buffer points; /* of the shape that is being made */
} MeshBuilder;

typedef struct {
    Vec3 position;
    Paint paint;
    float u, v; /* for a material's own use */
} Corner;

MeshBuilder mesh_builder(void);
/* Uploads the mesh, and leaves the builder as new. An empty mesh draws nothing. */
Mesh *mesh_finish(MeshBuilder *builder);
/* Takes NULL. */
void mesh_destroy(Mesh *mesh);

/* For scenery that is made as a game runs. Neither the builder nor the mesh allocates again, unless
 * it is given more than `vertex_count` vertices. The mesh starts empty. */
MeshBuilder mesh_builder_with_room(int vertex_count);
void mesh_builder_free(MeshBuilder *builder);
Mesh *mesh_with_room(int vertex_count);
/* Replaces what the mesh holds, and leaves the builder as new, but with its room. */
void mesh_refill(Mesh *mesh, MeshBuilder *builder);

/* A convex face whose corners each have their own paint: a gradient. */
void mesh_face(MeshBuilder *builder, const Corner *corners, int count);
void mesh_polygon(MeshBuilder *builder, const Vec3 *points, int count);
void mesh_triangle(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c);
void mesh_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void mesh_box(MeshBuilder *builder, Vec3 centre, Vec3 size);
/* With both ends closed. Unequal radii taper it, and a radius of 0 makes a cone. */
void mesh_cylinder(MeshBuilder *builder, Vec3 from, Vec3 to, float from_radius, float to_radius,
                   int sides);
void mesh_sphere(MeshBuilder *builder, Vec3 centre, Vec3 radii, int sides);
/* A convex outline made solid, by sweeping it along `depth`: a wing, a fin, a plank. */
void mesh_prism(MeshBuilder *builder, const Vec3 *outline, int count, Vec3 depth);
/* A skin over `ring_count` closed rings of `ring_size` points each, with both ends closed. */
void mesh_loft(MeshBuilder *builder, const Vec3 *points, int ring_count, int ring_size);

/* An ellipse across the z axis. */
typedef struct {
    Vec3 centre;
    float half_width;
    float half_height;
} Rib;

/* A loft over ribs: a hull, a fuselage, a creature's body. */
void mesh_hull(MeshBuilder *builder, const Rib *ribs, int rib_count, int sides);
