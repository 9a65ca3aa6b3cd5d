#include "client/render/gl.h"
#include "client/render/mesh_data.h"
#include "shared/core/memory.h"

/* Of one shape, in a builder with room. */
enum { SHAPE_POINTS = 256 };

MeshBuilder mesh_builder(void) {
    return (MeshBuilder){.paint = {.colour = COLOUR_WHITE}, .rotation = QUAT_IDENTITY};
}

static Buffer emptied(Buffer buffer) {
    buffer_truncate(&buffer, 0);
    return buffer;
}

static Buffer buffer_with_room(size_t size) {
    Buffer buffer = {0};
    buffer_extend(&buffer, size);
    return emptied(buffer);
}

/* Every face has vertices of its own, so there are fewer triangles than vertices, on each side. */
static size_t room_for_triangles(int vertex_count) {
    return 2 * (size_t)vertex_count * sizeof(Triangle);
}

MeshBuilder mesh_builder_with_room(int vertex_count) {
    MeshBuilder builder = mesh_builder();
    builder.vertices = buffer_with_room((size_t)vertex_count * sizeof(Vertex));
    builder.triangles = buffer_with_room(room_for_triangles(vertex_count));
    builder.backs = buffer_with_room(room_for_triangles(vertex_count));
    builder.points = buffer_with_room(SHAPE_POINTS * sizeof(Vec3));
    return builder;
}

void mesh_builder_free(MeshBuilder *builder) {
    buffer_free(&builder->vertices);
    buffer_free(&builder->triangles);
    buffer_free(&builder->backs);
    buffer_free(&builder->points);
    *builder = mesh_builder();
}

static void find_bounds(Mesh *mesh, const Vertex *vertices, size_t count) {
    Vec3 low = vertices[0].position;
    Vec3 high = low;
    for (size_t i = 0; i < count; i++) {
        Vec3 at = vertices[i].position;
        low = (Vec3){min_float(low.x, at.x), min_float(low.y, at.y), min_float(low.z, at.z)};
        high = (Vec3){max_float(high.x, at.x), max_float(high.y, at.y), max_float(high.z, at.z)};
    }
    mesh->centre = vec3_lerp(low, high, 0.5f);
    mesh->radius_m = 0.0f;
    for (size_t i = 0; i < count; i++) {
        float reach_m = vec3_distance(mesh->centre, vertices[i].position);
        mesh->radius_m = max_float(mesh->radius_m, reach_m);
    }
}

static Mesh *mesh_create(size_t vertices_size, size_t triangles_size, GLenum usage) {
    Mesh *mesh = NEW(Mesh);
    mesh->room[0] = vertices_size;
    mesh->room[1] = triangles_size;
    glGenVertexArrays(1, &mesh->vertex_array);
    glBindVertexArray(mesh->vertex_array);
    mesh->buffers[0] = gl_buffer(GL_ARRAY_BUFFER, vertices_size, usage);
    mesh->buffers[1] = gl_buffer(GL_ELEMENT_ARRAY_BUFFER, triangles_size, usage);
    gl_floats(ATTRIBUTE_POSITION, 3, sizeof(Vertex), offsetof(Vertex, position));
    gl_floats(ATTRIBUTE_NORMAL, 3, sizeof(Vertex), offsetof(Vertex, normal));
    gl_floats(ATTRIBUTE_COLOUR, 4, sizeof(Vertex), offsetof(Vertex, colour));
    gl_floats(ATTRIBUTE_FINISH, 4, sizeof(Vertex), offsetof(Vertex, u));
    for (GLuint i = ATTRIBUTE_INSTANCE_POSITION; i < ATTRIBUTE_COUNT; i++) {
        glVertexAttribDivisor(i, 1);
    }
    glBindVertexArray(0);
    return mesh;
}

Mesh *mesh_with_room(int vertex_count) {
    return mesh_create((size_t)vertex_count * sizeof(Vertex), room_for_triangles(vertex_count),
                       GL_DYNAMIC_DRAW);
}

static void fill(GLuint buffer, size_t *room, const Buffer *content) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (content->size > *room) {
        *room = content->size;
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)*room, NULL, GL_DYNAMIC_DRAW);
    }
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)content->size, content->data);
}

/* A few loose faces, such as moss on a tree, get backs of their own. All that faces away from the
 * eye can then be skipped, which is half of the rest. */
static void close_if_cheaper(MeshBuilder *builder) {
    if (builder->backs.size <= builder->triangles.size / 2) {
        buffer_append(&builder->triangles, builder->backs.data, builder->backs.size);
        buffer_truncate(&builder->backs, 0);
    }
}

static void upload(Mesh *mesh, const MeshBuilder *builder) {
    mesh->triangle_count = (int)(builder->triangles.size / sizeof(Triangle));
    mesh->closed = builder->backs.size == 0;
    if (mesh->triangle_count > 0) {
        find_bounds(mesh, (const Vertex *)builder->vertices.data,
                    builder->vertices.size / sizeof(Vertex));
        fill(mesh->buffers[0], &mesh->room[0], &builder->vertices);
        fill(mesh->buffers[1], &mesh->room[1], &builder->triangles);
    }
}

void mesh_refill(Mesh *mesh, MeshBuilder *builder) {
    close_if_cheaper(builder);
    upload(mesh, builder);
    MeshBuilder next = mesh_builder();
    next.vertices = emptied(builder->vertices);
    next.triangles = emptied(builder->triangles);
    next.backs = emptied(builder->backs);
    next.points = builder->points;
    *builder = next;
}

Mesh *mesh_finish(MeshBuilder *builder) {
    close_if_cheaper(builder);
    Mesh *mesh = mesh_create(builder->vertices.size, builder->triangles.size, GL_STATIC_DRAW);
    upload(mesh, builder);
    mesh_builder_free(builder);
    return mesh;
}

void mesh_destroy(Mesh *mesh) {
    if (mesh == NULL) {
        return;
    }
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    free(mesh);
}
