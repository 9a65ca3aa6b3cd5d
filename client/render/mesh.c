#include "client/render/gl.h"
#include "client/render/mesh_data.h"
#include "shared/core/memory.h"

MeshBuilder mesh_builder(void) {
    return (MeshBuilder){.paint = {.colour = COLOUR_WHITE}, .rotation = QUAT_IDENTITY};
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
    for (size_t i = 0; i < count; i++) {
        float reach_m = vec3_distance(mesh->centre, vertices[i].position);
        mesh->radius_m = max_float(mesh->radius_m, reach_m);
    }
}

static void upload(Mesh *mesh, const MeshBuilder *builder) {
    glGenVertexArrays(1, &mesh->vertex_array);
    glBindVertexArray(mesh->vertex_array);
    glGenBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)builder->vertices.size, builder->vertices.data,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)builder->triangles.size,
                 builder->triangles.data, GL_STATIC_DRAW);
    gl_floats(ATTRIBUTE_POSITION, 3, sizeof(Vertex), offsetof(Vertex, position));
    gl_floats(ATTRIBUTE_NORMAL, 3, sizeof(Vertex), offsetof(Vertex, normal));
    gl_floats(ATTRIBUTE_COLOUR, 4, sizeof(Vertex), offsetof(Vertex, colour));
    gl_floats(ATTRIBUTE_FINISH, 4, sizeof(Vertex), offsetof(Vertex, u));
    for (GLuint i = ATTRIBUTE_INSTANCE_POSITION; i < ATTRIBUTE_COUNT; i++) {
        glVertexAttribDivisor(i, 1);
    }
    glBindVertexArray(0);
}

Mesh *mesh_finish(MeshBuilder *builder) {
    Mesh *mesh = NEW(Mesh);
    mesh->triangle_count = (int)(builder->triangles.size / sizeof(Triangle));
    mesh->closed = !builder->has_open_faces;
    if (mesh->triangle_count > 0) {
        find_bounds(mesh, (const Vertex *)builder->vertices.data,
                    builder->vertices.size / sizeof(Vertex));
        upload(mesh, builder);
    }
    buffer_free(&builder->vertices);
    buffer_free(&builder->triangles);
    *builder = mesh_builder();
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
