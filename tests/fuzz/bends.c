#include "tests/fuzz/bends.h"

#include "shared/core/random.h"
#include "shared/modes/hover/hover.h"
#include "shared/track/blueprint.h"

enum { NUMBERS_MAX = 4096, SEED_BYTES = 3, RIPPLE_M_MAX = 20 };

typedef struct {
    const SchemaRow *rows[NUMBERS_MAX];
    void *places[NUMBERS_MAX];
    int count;
} Numbers;

static void list_numbers(Numbers *numbers, const Schema *schema, char *object) {
    for (const SchemaRow *row = schema->rows; row < schema->rows + schema->count; row++) {
        char *member = object + row->offset;
        if (row->type == SCHEMA_TYPE_GROUP) {
            list_numbers(numbers, row->inner, member);
        } else if (row->type == SCHEMA_TYPE_LIST) {
            for (int i = 0; i < *(int32_t *)(object + row->count_offset); i++) {
                list_numbers(numbers, row->inner, member + (size_t)i * row->size);
            }
        } else if (row->type != SCHEMA_TYPE_TEXT && numbers->count < NUMBERS_MAX) {
            numbers->rows[numbers->count] = row;
            numbers->places[numbers->count++] = member;
        }
    }
}

static void move(const Numbers *numbers, int which, uint8_t where) {
    const SchemaRow *row = numbers->rows[which % numbers->count];
    void *place = numbers->places[which % numbers->count];
    if (row->type == SCHEMA_TYPE_FLOAT) {
        *(float *)place = (float)spread(where, row->min, row->max);
    } else if (row->type == SCHEMA_TYPE_BOOL) {
        *(bool *)place = where % 2;
    } else {
        *(int32_t *)place = (int32_t)spread(where, row->min, row->max);
    }
}

void bend_numbers(const Schema *schema, void *object, Bytes bends) {
    Numbers numbers;
    numbers.count = 0;
    list_numbers(&numbers, schema, object);
    int moves = take_byte(&bends);
    uint64_t seed = 0;
    for (int i = 0; i < SEED_BYTES; i++) {
        seed = seed << 8 | take_byte(&bends);
    }
    Random random = random_seeded(seed, 0);
    for (int i = 0; i < moves && numbers.count > 0; i++) {
        int which = random_below(&random, numbers.count);
        move(&numbers, which, to_an_end(random_next(&random)));
    }
    while (bends.size > 0 && numbers.count > 0) {
        int which = take_byte(&bends);
        which += take_byte(&bends) << 8;
        move(&numbers, which, take_byte(&bends));
    }
}

static float take_between(Bytes *bytes, float low, float high) {
    return (float)spread(take_byte(bytes), low, high);
}

void bend_road(Buffer *course, Bytes shape) {
    if (shape.size == 0) {
        return;
    }
    int count = (int)take_between(&shape, TRACK_SECTIONS_MIN, TRACK_SECTIONS_MAX);
    float section_m = take_between(&shape, SECTION_MIN_M, SECTION_MAX_M);
    int windings = 1 + take_byte(&shape) % 8;
    float ripple_m = take_between(&shape, 0, RIPPLE_M_MAX);
    int rolls = take_byte(&shape) % 4;
    float first_roll = take_between(&shape, 0, TAU);
    Quat tilt = quat_about(VEC3_RIGHT, take_between(&shape, 0, TAU));
    float widths_m[2] = {take_between(&shape, TRACK_WIDTH_MIN_M, TRACK_WIDTH_MAX_M)};
    widths_m[1] = take_between(&shape, TRACK_WIDTH_MIN_M, TRACK_WIDTH_MAX_M);
    float away_m = take_between(&shape, -TRACK_REACH_M, TRACK_REACH_M);
    int stride = 1 + take_byte(&shape);

    float radius_m = section_m * (float)count / TAU / (float)windings;
    Blueprint blueprint = blueprint_create(count);
    blueprint.scenery_seed = take_byte(&shape);
    for (int i = 0; i < count; i++) {
        float turn = TAU * (float)i / (float)count;
        Quat heading = quat_multiply(tilt, quat_about(VEC3_UP, turn * (float)windings));
        Quat roll = quat_about(VEC3_FORWARD, first_roll + turn * (float)rolls);
        Vec3 place = quat_rotate(heading, (Vec3){radius_m, ripple_m * maths_sin(3 * turn), 0});
        blueprint.points[i] =
            (RoadPoint){vec3_add(place, (Vec3){away_m, away_m, away_m}),
                        quat_rotate(quat_multiply(heading, roll), VEC3_UP),
                        widths_m[i / stride % 2], i / stride % SECTION_KIND_COUNT};
    }
    buffer_truncate(course, course->size > 0 && course->data[0] > HOVER_GAME_MARK);
    blueprint_pack(&blueprint, course);
    blueprint_destroy(&blueprint);
}
