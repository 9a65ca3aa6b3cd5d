#include "client/views/hover/signs.h"

#include "client/render/stencil.h"
#include "client/views/hover/glyph_sheet.h"
#include "shared/core/memory.h"

enum { WALLS = 4 };
#define LIT_GLOW 3.2f
#define UNLIT_GLOW 0.12f

struct Signs {
    GlyphSheet sheet;
    Stencil stencil;
    Mesh *square;
    Material *material;
};

/* It faces +z, with the top left of its picture at the top left. */
static Mesh *build_square(void) {
    MeshBuilder builder = mesh_builder();
    Paint paint = matt(COLOUR_WHITE);
    Corner corners[] = {{{-0.5f, 0.5f, 0.0f}, paint, 0.0f, 0.0f},
                        {{0.5f, 0.5f, 0.0f}, paint, 1.0f, 0.0f},
                        {{0.5f, -0.5f, 0.0f}, paint, 1.0f, 1.0f},
                        {{-0.5f, -0.5f, 0.0f}, paint, 0.0f, 1.0f}};
    mesh_face(&builder, corners, COUNT_OF(corners));
    return mesh_finish(&builder);
}

Signs *signs_create(Renderer *renderer, Error *error) {
    Signs *signs = NEW(Signs);
    signs->material = material_create(renderer, "shaders/hover_sign.glsl", error);
    if (signs->material == NULL || !glyph_sheet_load(&signs->sheet, error)) {
        signs_destroy(signs);
        return NULL;
    }
    signs->stencil = stencil_create(signs->sheet.size, signs->sheet.ink);
    signs->square = build_square();
    return signs;
}

void signs_destroy(Signs *signs) {
    if (signs == NULL) {
        return;
    }
    stencil_destroy(&signs->stencil);
    mesh_destroy(signs->square);
    material_destroy(signs->material);
    free(signs->sheet.ink);
    free(signs);
}

static Colour sign_colour(const Sign *sign, bool second) {
    const Colour colours[] = {NEON_CYAN,     NEON_MAGENTA,  NEON_AMBER,
                              RGB(0x50ff90), RGB(0xff4838), RGB(0xb088ff)};
    return colours[(sign->message % COUNT_OF(colours) + second) % COUNT_OF(colours)];
}

static void show_glyph(Instance *square, const GlyphSheet *sheet, const Sign *sign,
                       SignGlyph shown) {
    int cell = sheet->cells[shown.glyph % (uint32_t)sheet->glyph_count];
    int row = cell / SHEET_COLUMNS;
    square->tint = sign_colour(sign, shown.second_colour);
    square->glow = shown.lit ? LIT_GLOW : UNLIT_GLOW;
    square->extra[0] = (float)(cell % SHEET_COLUMNS) / SHEET_COLUMNS;
    square->extra[1] = (float)row / (float)sheet->rows;
    square->extra[2] = 1.0f / SHEET_COLUMNS;
    square->extra[3] = 1.0f / (float)sheet->rows;
}

void signs_draw(const Signs *signs, Renderer *renderer, const Tower *tower, Vec3 eye, int step) {
    float glyph_m = SIGN_WIDTH_SHARE * tower->size.x;
    stencil_show(&signs->stencil);
    for (int wall = 0; wall < WALLS; wall++) {
        Quat facing = quat_about(VEC3_UP, tower->turn + TAU * (float)wall / WALLS);
        Vec3 outward = quat_rotate(facing, (Vec3){.z = 1.0f});
        Instance square =
            instance_at(vec3_step(tower->base, outward, 0.5f * tower->size.x), facing);
        if (vec3_dot(outward, vec3_sub(eye, square.position)) <= 0.0f) {
            continue;
        }
        square.scale = (Vec3){glyph_m, glyph_m, glyph_m};
        square.position.y += SIGN_TOP_SHARE * tower->size.y - 0.5f * glyph_m;
        for (int i = 0; i < tower->sign.length; i++) {
            show_glyph(&square, &signs->sheet, &tower->sign, sign_glyph(&tower->sign, i, step));
            renderer_draw_with(renderer, signs->square, signs->material, &square);
            square.position.y -= glyph_m;
        }
    }
}
