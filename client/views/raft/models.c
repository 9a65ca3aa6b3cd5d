#include "client/views/raft/models.h"

enum { RIBS_MAX = 12, HOOP_SIDES = 12, WIRE_SIDES = 4 };

static Vec3 vector_at(const Shape *shape, int first) {
    return (Vec3){shape->values[first], shape->values[first + 1], shape->values[first + 2]};
}

static int sides_at(const Model *model, const Shape *shape, int index) {
    return shape->values[index] > 0.0f ? (int)shape->values[index] : model->sides;
}

/* Returns how many shapes it used. */
static int add_hull(MeshBuilder *builder, const Model *model, int first) {
    Rib ribs[RIBS_MAX];
    int count = 0;
    for (; count < RIBS_MAX && first + count < model->shape_count; count++) {
        const Shape *shape = &model->shapes[first + count];
        if (shape->kind != SHAPE_RIB || shape->paint != model->shapes[first].paint) {
            break;
        }
        const float *values = shape->values;
        ribs[count] = (Rib){{0.0f, values[0], values[1]}, values[2], values[3]};
    }
    mesh_hull(builder, ribs, count, model->sides);
    return count;
}

static Vec3 hoop_point(const Shape *shape, int index) {
    float angle = TAU * (float)index / HOOP_SIDES;
    return vec3_step(vector_at(shape, 0), (Vec3){cosf(angle), sinf(angle), 0.0f}, shape->values[3]);
}

static void add_hoop(MeshBuilder *builder, const Shape *shape) {
    float wire_m = shape->values[4];
    for (int i = 0; i < HOOP_SIDES; i++) {
        mesh_cylinder(builder, hoop_point(shape, i), hoop_point(shape, i + 1), wire_m, wire_m,
                      WIRE_SIDES);
    }
}

/* Returns how many shapes it used. */
static int add_shape(MeshBuilder *builder, const Model *model, int index) {
    const Shape *shape = &model->shapes[index];
    Vec3 first = vector_at(shape, 0);
    Vec3 second = vector_at(shape, 3);
    builder->paint = *shape->paint;
    builder->mirrored = shape->mirrored;
    switch (shape->kind) {
    case SHAPE_BOX:
        mesh_box(builder, first, second);
        break;
    case SHAPE_BALL:
        mesh_sphere(builder, first, second, sides_at(model, shape, 6));
        break;
    case SHAPE_ROD:
        mesh_cylinder(builder, first, second, shape->values[6], shape->values[7],
                      sides_at(model, shape, 8));
        break;
    case SHAPE_FIN:
        mesh_triangle(builder, first, second, vector_at(shape, 6));
        break;
    case SHAPE_HOOP:
        add_hoop(builder, shape);
        break;
    case SHAPE_RIB:
        return add_hull(builder, model, index);
    }
    return 1;
}

Mesh *model_build(const Model *model) {
    MeshBuilder builder = mesh_builder();
    for (int index = 0; index < model->shape_count;) {
        index += add_shape(&builder, model, index);
    }
    return mesh_finish(&builder);
}
