#include "client/views/tube/water.h"

#include "shared/modes/tube/waves.h"

enum { COLUMNS = 6 };
/* It reaches under the flume's sloping sides, so that no wave opens a crack. */
#define OVERLAP_M 0.35f

Buffer tube_water_definitions(void) {
    Buffer text = {0};
    buffer_printf(&text,
                  "struct Wave { vec2 per_m; float per_s; float height_m; float sway_m; };\n");
    buffer_printf(&text, "const int WAVE_COUNT = %d;\nconst Wave WAVES[] = Wave[](", WAVE_COUNT);
    for (int i = 0; i < WAVE_COUNT; i++) {
        const GerstnerWave *wave = &tube_waves[i];
        buffer_printf(&text, "%sWave(vec2(%.9f, %.9f), %.9f, %.9f, %.9f)", i ? ", " : "",
                      wave->across_per_m, wave->along_per_m, wave->per_s, wave->height_m,
                      wave->sway_m);
    }
    buffer_printf(&text, ");\nconst float CALM_FROM = %f;\nconst float AT_SIDE = %f;\n",
                  WAVES_CALM_FROM, WAVES_AT_SIDE);
    buffer_printf(&text, "const float SECTION_M = %d.0;\nconst float PERIOD_S = %d.0;\n",
                  SLIDE_SECTION_M, WAVES_PERIOD_S);
    return text;
}

Material *tube_water_material(Renderer *renderer, Error *error) {
    Buffer definitions = tube_water_definitions();
    Material *material =
        material_create_given(renderer, TUBE_WATER_SHADER, buffer_text(&definitions), error);
    buffer_free(&definitions);
    return material;
}

/* The shader squares a colour, to make it linear. */
static float as_colour(float signed_share) {
    return sqrtf(max_float((signed_share + 1.0f) / 2.0f, 0.0f));
}

/* Water has no use for paint, so the paint carries the track's frame and half width instead. */
static Corner corner_at(const SplineFrame *frame, int column) {
    Quat axes = quat_look(frame->forward, frame->up);
    float half_width_m = frame->width_m / 2.0f;
    float across_m = (half_width_m + OVERLAP_M) * (2.0f * (float)column / COLUMNS - 1.0f);
    Colour packed = {as_colour(axes.x), as_colour(axes.y), as_colour(axes.z), axes.w};
    return (Corner){.position = vec3_step(frame->position, frame->right, across_m),
                    .paint = {.colour = packed, .glow = half_width_m, .untinted = true},
                    .u = across_m,
                    .v = frame->along_m};
}

void tube_water_strip(MeshBuilder *builder, const Kit *kit, const SlideSection *section,
                      float from_m, float to_m, float step_m) {
    int rows = (int)ceilf((to_m - from_m) / step_m);
    SplineFrame near = section_query(kit, section, 0.0f, from_m).frame;
    for (int row = 1; row <= rows; row++) {
        float along_m = lerp(from_m, to_m, (float)row / (float)rows);
        SplineFrame far = section_query(kit, section, 0.0f, along_m).frame;
        for (int column = 0; column < COLUMNS; column++) {
            Corner quad[] = {corner_at(&near, column), corner_at(&near, column + 1),
                             corner_at(&far, column + 1), corner_at(&far, column)};
            mesh_face(builder, quad, COUNT_OF(quad));
        }
        near = far;
    }
}
