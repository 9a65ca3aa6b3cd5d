#include "client/render/batches.h"

#include "client/render/mesh_data.h"
#include "shared/core/memory.h"

enum { BATCHES_MAX = 512, INSTANCES_MAX = 32768 };

typedef struct {
    const Mesh *mesh;
    GLuint program;
    bool see_through;
    int count;
    int first; /* in Batches.sorted */
} Batch;

struct Batches {
    GLuint buffer;
    Batch batches[BATCHES_MAX];
    int batch_count;
    int instance_count;
    Instance queued[INSTANCES_MAX];
    uint16_t batch_of[INSTANCES_MAX];
    Instance sorted[INSTANCES_MAX];
};

Batches *batches_create(void) {
    Batches *batches = NEW(Batches);
    glGenBuffers(1, &batches->buffer);
    return batches;
}

void batches_destroy(Batches *batches) {
    glDeleteBuffers(1, &batches->buffer);
    free(batches);
}

/* The newest batch is the likeliest, so the search runs backward. -1 if there is no room. */
static int find_batch(Batches *batches, Batch wanted) {
    for (int i = batches->batch_count - 1; i >= 0; i--) {
        const Batch *batch = &batches->batches[i];
        if (batch->mesh == wanted.mesh && batch->program == wanted.program &&
            batch->see_through == wanted.see_through) {
            return i;
        }
    }
    if (batches->batch_count == BATCHES_MAX) {
        return -1;
    }
    batches->batches[batches->batch_count] = wanted;
    return batches->batch_count++;
}

bool batches_add(Batches *batches, const Mesh *mesh, GLuint program, const Instance *instance) {
    Batch wanted = {.mesh = mesh, .program = program, .see_through = instance->tint.a < 1.0f};
    int index = batches->instance_count < INSTANCES_MAX ? find_batch(batches, wanted) : -1;
    if (index < 0) {
        return false;
    }
    batches->batches[index].count++;
    batches->batch_of[batches->instance_count] = (uint16_t)index;
    batches->queued[batches->instance_count++] = *instance;
    return true;
}

void batches_upload(Batches *batches) {
    int end = 0;
    for (int i = 0; i < batches->batch_count; i++) {
        end += batches->batches[i].count;
        batches->batches[i].first = end;
    }
    for (int i = batches->instance_count - 1; i >= 0; i--) {
        batches->sorted[--batches->batches[batches->batch_of[i]].first] = batches->queued[i];
    }
    glBindBuffer(GL_ARRAY_BUFFER, batches->buffer);
    glBufferData(GL_ARRAY_BUFFER, end * (GLsizeiptr)sizeof(Instance), batches->sorted,
                 GL_STREAM_DRAW);
}

/* OpenGL 3.3 cannot start a draw at an instance, so the attributes point there instead. */
static void point_at_instance(int first) {
    size_t size = sizeof(Instance);
    size_t start = (size_t)first * size;
    gl_floats(ATTRIBUTE_INSTANCE_POSITION, 3, size, start + offsetof(Instance, position));
    gl_floats(ATTRIBUTE_INSTANCE_ROTATION, 4, size, start + offsetof(Instance, rotation));
    gl_floats(ATTRIBUTE_INSTANCE_SCALE, 3, size, start + offsetof(Instance, scale));
    gl_floats(ATTRIBUTE_INSTANCE_TINT, 4, size, start + offsetof(Instance, tint));
    gl_floats(ATTRIBUTE_INSTANCE_GLOW, 1, size, start + offsetof(Instance, glow));
    gl_floats(ATTRIBUTE_INSTANCE_EXTRA, 4, size, start + offsetof(Instance, extra));
}

void batches_draw(const Batches *batches, bool see_through, RenderStats *stats) {
    glBindBuffer(GL_ARRAY_BUFFER, batches->buffer);
    for (int i = 0; i < batches->batch_count; i++) {
        const Batch *batch = &batches->batches[i];
        if (batch->see_through != see_through) {
            continue;
        }
        if (batch->mesh->closed) {
            glEnable(GL_CULL_FACE);
        } else {
            glDisable(GL_CULL_FACE);
        }
        glUseProgram(batch->program);
        glBindVertexArray(batch->mesh->vertex_array);
        point_at_instance(batch->first);
        glDrawElementsInstanced(GL_TRIANGLES, 3 * batch->mesh->triangle_count, GL_UNSIGNED_INT,
                                NULL, batch->count);
        stats->draw_calls++;
        stats->instances += batch->count;
        stats->triangles += batch->count * batch->mesh->triangle_count;
    }
    glDisable(GL_CULL_FACE);
}

void batches_clear(Batches *batches) {
    batches->batch_count = 0;
    batches->instance_count = 0;
}
