#include "client/render/mesh_data.h"

#include <assert.h>

/* Where a shape starts in the builder. */
typedef struct {
    uint32_t vertex;
    size_t triangle;
} Mark;

static Mark mark_of(const MeshBuilder *builder) {
    return (Mark){(uint32_t)(builder->vertices.size / sizeof(Vertex)),
                  builder->triangles.size / sizeof(Triangle)};
}

static Vertex *vertices_of(MeshBuilder *builder) {
    return (Vertex *)builder->vertices.data;
}

static Triangle *triangles_of(MeshBuilder *builder) {
    return (Triangle *)builder->triangles.data;
}

static void add_corner(MeshBuilder *builder, const Corner *corner) {
    Vertex vertex = {
        .position = vec3_add(builder->origin, quat_rotate(builder->rotation, corner->position)),
        .colour = corner->paint.colour,
        .u = corner->u,
        .v = corner->v,
        .glow = corner->paint.glow,
        .tinted = corner->paint.untinted ? 0.0f : 1.0f,
    };
    buffer_append(&builder->vertices, &vertex, sizeof vertex);
}

static void add_point(MeshBuilder *builder, Vec3 point) {
    add_corner(builder, &(Corner){.position = point, .paint = builder->paint});
}

/* Makes a face of the corners added since `first`, leaving out triangles that have no area. */
static void close_face(MeshBuilder *builder, uint32_t first) {
    uint32_t end = mark_of(builder).vertex;
    Vertex *vertices = vertices_of(builder);
    Vec3 area = VEC3_ZERO;
    for (uint32_t i = first + 2; i < end; i++) {
        Vec3 part = vec3_cross(vec3_sub(vertices[i - 1].position, vertices[first].position),
                               vec3_sub(vertices[i].position, vertices[first].position));
        if (vec3_length(part) > VEC3_TINY) {
            area = vec3_add(area, part);
            buffer_append(&builder->triangles, &(Triangle){{first, i - 1, i}}, sizeof(Triangle));
        }
    }
    for (uint32_t i = first; i < end; i++) {
        vertices[i].normal = vec3_unit(area, VEC3_UP);
    }
}

static Triangle reversed(Triangle triangle, uint32_t shift) {
    const uint32_t *corners = triangle.corners;
    return (Triangle){{corners[0] + shift, corners[2] + shift, corners[1] + shift}};
}

/* A closed shape that is inside out has a negative volume. */
static void turn_outward(MeshBuilder *builder, Mark start) {
    const Vertex *vertices = vertices_of(builder);
    Triangle *triangles = triangles_of(builder);
    size_t end = mark_of(builder).triangle;
    float volume = 0.0f;
    for (size_t i = start.triangle; i < end; i++) {
        Vec3 legs[3];
        for (int corner = 0; corner < 3; corner++) {
            legs[corner] = vec3_sub(vertices[triangles[i].corners[corner]].position,
                                    vertices[start.vertex].position);
        }
        volume += vec3_dot(legs[0], vec3_cross(legs[1], legs[2]));
    }
    for (size_t i = start.triangle; volume < 0.0f && i < end; i++) {
        triangles[i] = reversed(triangles[i], 0);
    }
}

static void mirror(MeshBuilder *builder, Mark start) {
    if (!builder->mirrored) {
        return;
    }
    Mark end = mark_of(builder);
    for (uint32_t i = start.vertex; i < end.vertex; i++) {
        Vertex vertex = vertices_of(builder)[i];
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
        buffer_append(&builder->vertices, &vertex, sizeof vertex);
    }
    for (size_t i = start.triangle; i < end.triangle; i++) {
        Triangle triangle = reversed(triangles_of(builder)[i], end.vertex - start.vertex);
        buffer_append(&builder->triangles, &triangle, sizeof triangle);
    }
}

static void end_open_face(MeshBuilder *builder, Mark start) {
    close_face(builder, start.vertex);
    mirror(builder, start);
    for (size_t i = start.triangle; !builder->one_sided && i < mark_of(builder).triangle; i++) {
        Triangle back = reversed(triangles_of(builder)[i], 0);
        buffer_append(&builder->backs, &back, sizeof back);
    }
}

void mesh_face(MeshBuilder *builder, const Corner *corners, int count) {
    Mark start = mark_of(builder);
    for (int i = 0; i < count; i++) {
        add_corner(builder, &corners[i]);
    }
    end_open_face(builder, start);
}

void mesh_polygon(MeshBuilder *builder, const Vec3 *points, int count) {
    Mark start = mark_of(builder);
    for (int i = 0; i < count; i++) {
        add_point(builder, points[i]);
    }
    end_open_face(builder, start);
}

void mesh_triangle(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c) {
    mesh_polygon(builder, (Vec3[]){a, b, c}, 3);
}

void mesh_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    mesh_polygon(builder, (Vec3[]){a, b, c, d}, 4);
}

static void add_lid(MeshBuilder *builder, const Vec3 *ring, int ring_size, bool backward) {
    uint32_t first = mark_of(builder).vertex;
    for (int i = 0; i < ring_size; i++) {
        add_point(builder, ring[backward ? ring_size - 1 - i : i]);
    }
    close_face(builder, first);
}

void mesh_loft(MeshBuilder *builder, const Vec3 *points, int ring_count, int ring_size) {
    assert(ring_count >= 2 && ring_size >= 2);
    Mark start = mark_of(builder);
    for (int ring = 0; ring + 1 < ring_count; ring++) {
        const Vec3 *near = points + ring * ring_size;
        const Vec3 *far = near + ring_size;
        for (int i = 0; i < ring_size; i++) {
            int next = (i + 1) % ring_size;
            uint32_t first = mark_of(builder).vertex;
            add_point(builder, near[i]);
            add_point(builder, near[next]);
            add_point(builder, far[next]);
            add_point(builder, far[i]);
            close_face(builder, first);
        }
    }
    add_lid(builder, points, ring_size, true);
    add_lid(builder, points + (ring_count - 1) * ring_size, ring_size, false);
    turn_outward(builder, start);
    mirror(builder, start);
}

static Vec3 *points_for_shape(MeshBuilder *builder, int count) {
    buffer_truncate(&builder->points, 0);
    return (Vec3 *)buffer_extend(&builder->points, (size_t)count * sizeof(Vec3));
}

void mesh_prism(MeshBuilder *builder, const Vec3 *outline, int count, Vec3 depth) {
    Vec3 *points = points_for_shape(builder, 2 * count);
    for (int i = 0; i < count; i++) {
        points[i] = outline[i];
        points[count + i] = vec3_add(outline[i], depth);
    }
    mesh_loft(builder, points, 2, count);
}

void mesh_box(MeshBuilder *builder, Vec3 centre, Vec3 size) {
    Vec3 low = vec3_step(centre, size, -0.5f);
    Vec3 high = vec3_step(centre, size, 0.5f);
    Vec3 base[] = {low, {high.x, low.y, low.z}, {high.x, low.y, high.z}, {low.x, low.y, high.z}};
    mesh_prism(builder, base, COUNT_OF(base), (Vec3){0.0f, size.y, 0.0f});
}

static void fill_ring(Vec3 *ring, int sides, Vec3 centre, Vec3 radius_a, Vec3 radius_b) {
    for (int i = 0; i < sides; i++) {
        float angle = TAU * (float)i / (float)sides;
        ring[i] = vec3_step(vec3_step(centre, radius_a, cosf(angle)), radius_b, sinf(angle));
    }
}

void mesh_cylinder(MeshBuilder *builder, Vec3 from, Vec3 to, float from_radius, float to_radius,
                   int sides) {
    Vec3 axis = vec3_unit(vec3_sub(to, from), VEC3_UP);
    Vec3 a = vec3_unit(vec3_cross(axis, VEC3_UP), VEC3_RIGHT);
    Vec3 b = vec3_cross(axis, a);
    Vec3 *points = points_for_shape(builder, 2 * sides);
    fill_ring(points, sides, from, vec3_scale(a, from_radius), vec3_scale(b, from_radius));
    fill_ring(points + sides, sides, to, vec3_scale(a, to_radius), vec3_scale(b, to_radius));
    mesh_loft(builder, points, 2, sides);
}

void mesh_sphere(MeshBuilder *builder, Vec3 centre, Vec3 radii, int sides) {
    int bands = max_int(2, (sides + 1) / 2);
    Vec3 *points = points_for_shape(builder, (bands + 1) * sides);
    for (int ring = 0; ring <= bands; ring++) {
        float angle = PI * (float)ring / (float)bands;
        float girth = ring == bands ? 0.0f : sinf(angle);
        fill_ring(points + ring * sides, sides, vec3_step(centre, VEC3_UP, radii.y * cosf(angle)),
                  vec3_scale(VEC3_RIGHT, radii.x * girth),
                  vec3_scale(VEC3_FORWARD, radii.z * girth));
    }
    mesh_loft(builder, points, bands + 1, sides);
}

void mesh_hull(MeshBuilder *builder, const Rib *ribs, int rib_count, int sides) {
    Vec3 *points = points_for_shape(builder, rib_count * sides);
    for (int i = 0; i < rib_count; i++) {
        fill_ring(points + i * sides, sides, ribs[i].centre,
                  vec3_scale(VEC3_RIGHT, ribs[i].half_width),
                  vec3_scale(VEC3_UP, ribs[i].half_height));
    }
    mesh_loft(builder, points, rib_count, sides);
}
