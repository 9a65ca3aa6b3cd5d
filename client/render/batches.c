#include "client/render/batches.h"

#include "client/render/mesh_data.h"
#include "shared/core/memory.h"

enum { BATCHES_MAX = 512, INSTANCES_MAX = 32768, RANGES = 128 };
/* About a millisecond of a software renderer's work on vertices. */
enum { TRIANGLES_PER_FLUSH = 4000 };
/* Instances are sorted into RANGES shells round the eye, which thicken with distance. */
#define RANGES_PER_ROOT_M 4.0f

typedef struct {
    const Mesh *mesh;
    GLuint program;
    bool see_through;
    int count;
    int first; /* in Batches.sorted */
} Batch;

struct Batches {
    GLuint buffer;
    bool in_software;
    Batch batches[BATCHES_MAX];
    int batch_count;
    int instance_count;
    Instance queued[INSTANCES_MAX];
    uint16_t batch_of[INSTANCES_MAX];
    uint8_t range_of[INSTANCES_MAX];
    uint16_t nearest_first[INSTANCES_MAX];
    Instance sorted[INSTANCES_MAX];
};

Batches *batches_create(bool in_software) {
    Batches *batches = NEW(Batches);
    batches->in_software = in_software;
    batches->buffer = gl_buffer(GL_ARRAY_BUFFER, sizeof batches->sorted, GL_DYNAMIC_DRAW);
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

bool batches_add(Batches *batches, const Mesh *mesh, GLuint program, const Instance *instance,
                 float distance_m) {
    Batch wanted = {.mesh = mesh, .program = program, .see_through = instance->tint.a < 1.0f};
    int index = batches->instance_count < INSTANCES_MAX ? find_batch(batches, wanted) : -1;
    if (index < 0) {
        return false;
    }
    batches->batches[index].count++;
    float range = wanted.see_through ? 0.0f : sqrtf(distance_m) * RANGES_PER_ROOT_M;
    batches->range_of[batches->instance_count] = (uint8_t)clamp_float(range, 0.0f, RANGES - 1);
    batches->batch_of[batches->instance_count] = (uint16_t)index;
    batches->queued[batches->instance_count++] = *instance;
    return true;
}

/* What is near hides what is far, whose pixels then fail the depth test and are never shaded. */
static void sort_by_range(Batches *batches) {
    int starts[RANGES + 1] = {0};
    for (int i = 0; i < batches->instance_count; i++) {
        starts[batches->range_of[i] + 1]++;
    }
    for (int range = 0; range < RANGES; range++) {
        starts[range + 1] += starts[range];
    }
    for (int i = 0; i < batches->instance_count; i++) {
        batches->nearest_first[starts[batches->range_of[i]]++] = (uint16_t)i;
    }
}

void batches_upload(Batches *batches) {
    sort_by_range(batches);
    int end = 0;
    for (int i = 0; i < batches->batch_count; i++) {
        end += batches->batches[i].count;
        batches->batches[i].first = end;
    }
    for (int place = batches->instance_count - 1; place >= 0; place--) {
        int i = batches->nearest_first[place];
        batches->sorted[--batches->batches[batches->batch_of[i]].first] = batches->queued[i];
    }
    glBindBuffer(GL_ARRAY_BUFFER, batches->buffer);
    glBufferSubData(GL_ARRAY_BUFFER, 0, end * (GLsizeiptr)sizeof(Instance), batches->sorted);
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
    int flushed = stats->triangles;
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
        /* llvmpipe works on vertices in this thread, and its other threads wait for a flush. */
        if (batches->in_software && stats->triangles - flushed > TRIANGLES_PER_FLUSH) {
            glFlush();
            flushed = stats->triangles;
        }
    }
    glDisable(GL_CULL_FACE);
}

void batches_clear(Batches *batches) {
    batches->batch_count = 0;
    batches->instance_count = 0;
}
