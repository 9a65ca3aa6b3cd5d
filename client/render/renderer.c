#include "client/render/renderer.h"

#include "client/render/blobs.h"
#include "client/render/canvas_data.h"
#include "client/render/mesh_data.h"
#include "client/render/renderer_data.h"
#include "shared/core/memory.h"

#include <string.h>

enum { DECAL_VERTICES_MAX = 16384, SPRITE_VERTICES_MAX = 65536 };
/* Draws what lies on the ground a little toward the eye, so that the ground does not cut it. */
#define DECAL_DEPTH_BIAS (-2.0f)

Instance instance_at(Vec3 position, Quat rotation) {
    return (Instance){.position = position,
                      .rotation = rotation,
                      .scale = {1.0f, 1.0f, 1.0f},
                      .tint = COLOUR_WHITE};
}

static bool load_programs(Renderer *renderer, Error *error) {
    ProgramDef sky = {.vertex = "shaders/screen.vert", .fragment = "shaders/sky.frag"};
    ProgramDef blob = {.vertex = "shaders/blob.vert", .fragment = "shaders/blob.frag"};
    renderer->sky_program = gl_program(&sky, renderer->quality, error);
    renderer->blob_program = gl_program(&blob, renderer->quality, error);
    renderer->plain = material_create(renderer, "shaders/plain.glsl", error);
    renderer->film = film_create(renderer->quality, error);
    return renderer->sky_program != 0 && renderer->blob_program != 0 && renderer->plain != NULL &&
           renderer->film != NULL;
}

static Mesh *make_speck(void) {
    MeshBuilder builder = mesh_builder();
    mesh_triangle(&builder, VEC3_ZERO, VEC3_RIGHT, VEC3_UP);
    return mesh_finish(&builder);
}

static bool is_software(void) {
    static const char *const software[] = {"llvmpipe", "softpipe", "swrast", "SwiftShader"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (int i = 0; name != NULL && i < COUNT_OF(software); i++) {
        if (strstr(name, software[i]) != NULL) {
            return true;
        }
    }
    return false;
}

Renderer *renderer_create(Quality quality, Error *error) {
    Renderer *renderer = NEW(Renderer);
    renderer->quality = quality;
    renderer->size = (PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT};
    renderer->batches = batches_create(is_software());
    renderer->speck = make_speck();
    renderer->decals = blobs_create(DECAL_VERTICES_MAX);
    renderer->sprites = blobs_create(SPRITE_VERTICES_MAX);
    renderer->block_buffer = gl_buffer(GL_UNIFORM_BUFFER, sizeof renderer->block, GL_DYNAMIC_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, SCENE_BLOCK_BINDING, renderer->block_buffer);
    renderer->canvas = canvas_create(&renderer->stats, error);
    if (renderer->canvas == NULL || !load_programs(renderer, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    canvas_destroy(renderer->canvas);
    film_destroy(renderer->film);
    material_destroy(renderer->plain);
    mesh_destroy(renderer->speck);
    glDeleteProgram(renderer->sky_program);
    glDeleteProgram(renderer->blob_program);
    glDeleteBuffers(1, &renderer->block_buffer);
    stream_destroy(&renderer->decals);
    stream_destroy(&renderer->sprites);
    batches_destroy(renderer->batches);
    free(renderer);
}

Quality renderer_suggested_quality(void) {
    return is_software() ? QUALITY_LOW : QUALITY_HIGH;
}

Quality renderer_quality(const Renderer *renderer) {
    return renderer->quality;
}

Canvas *renderer_canvas(Renderer *renderer) {
    return renderer->canvas;
}

float renderer_aspect(const Renderer *renderer) {
    return (float)renderer->size.width / (float)renderer->size.height;
}

RenderStats renderer_stats(const Renderer *renderer) {
    return renderer->last_stats;
}

void renderer_begin_frame(Renderer *renderer, PixelSize size) {
    renderer->framebuffer = 0;
    renderer->size = (PixelSize){max_int(size.width, 1), max_int(size.height, 1)};
    renderer->stats = (RenderStats){0};
    renderer->has_scene = false;
    canvas_begin(renderer->canvas, renderer->size);
}

void renderer_begin_sheet(Renderer *renderer, const Sheet *sheet) {
    renderer_begin_frame(renderer, sheet->size);
    renderer->framebuffer = sheet->framebuffer;
}

void renderer_end_frame(Renderer *renderer) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    glViewport(0, 0, renderer->size.width, renderer->size.height);
    if (!renderer->has_scene) {
        glClearColor(0.0f, 0.0f, 0.0f, renderer->holds_scene ? 0.0f : 1.0f);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    canvas_flush(renderer->canvas);
    renderer->last_stats = renderer->stats;
}

void renderer_begin_scene(Renderer *renderer, const Camera *camera, const Atmosphere *atmosphere,
                          float time_s) {
    renderer->camera = *camera;
    renderer->bloom = atmosphere->bloom;
    renderer->block = scene_block(camera, atmosphere, time_s);
}

/* The sky comes last, so that only the pixels that show it pay for it. */
static void draw_solid(Renderer *renderer, const Film *film) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    batches_draw(renderer->batches, false, &renderer->stats);
    glDepthMask(GL_FALSE);
    glUseProgram(renderer->sky_program);
    film_cover(film, &renderer->stats);
}

static void draw_see_through(Renderer *renderer) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    batches_draw(renderer->batches, true, &renderer->stats);

    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(renderer->blob_program);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(DECAL_DEPTH_BIAS, DECAL_DEPTH_BIAS);
    stream_draw(&renderer->decals, &renderer->stats);
    glDisable(GL_POLYGON_OFFSET_FILL);
    stream_draw(&renderer->sprites, &renderer->stats);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}

static void expose(Renderer *renderer, Film *film, PixelSize size) {
    glBindBufferBase(GL_UNIFORM_BUFFER, SCENE_BLOCK_BINDING, renderer->block_buffer);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof renderer->block, &renderer->block);
    batches_upload(renderer->batches);
    film_expose(film, size);
    draw_solid(renderer, film);
    draw_see_through(renderer);
}

void renderer_shoot(Renderer *renderer, Film *film, const Sheet *sheet) {
    expose(renderer, film, sheet->size);
    film_develop(film, renderer->bloom, sheet->framebuffer, &renderer->stats);
}

void renderer_empty_queues(Renderer *renderer) {
    batches_clear(renderer->batches);
    stream_empty(&renderer->decals);
    stream_empty(&renderer->sprites);
}

void renderer_end_scene(Renderer *renderer) {
    if (!renderer->holds_scene) {
        Sheet sheet = {.framebuffer = renderer->framebuffer, .size = renderer->size};
        renderer_shoot(renderer, renderer->film, &sheet);
        renderer_empty_queues(renderer);
        renderer->has_scene = true;
    }
}

static void queue_specks(Renderer *renderer) {
    Instance solid = instance_at(VEC3_ZERO, QUAT_IDENTITY);
    Instance see_through = solid;
    see_through.tint.a = 0.0f;
    for (const Material *each = renderer->materials; each != NULL; each = each->next) {
        batches_add(renderer->batches, renderer->speck, each->program, &solid, 0.0f);
        batches_add(renderer->batches, renderer->speck, each->program, &see_through, 0.0f);
    }
    blobs_add_ellipse(&renderer->decals, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO, (Vec4){0});
    blobs_add_ellipse(&renderer->sprites, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO, (Vec4){0});
}

void renderer_rehearse(Renderer *renderer) {
    RenderStats stats = renderer->stats;
    queue_specks(renderer);
    expose(renderer, renderer->film, (PixelSize){1, 1});
    renderer_empty_queues(renderer);
    renderer->stats = stats;
}

static bool in_sight(Renderer *renderer, Vec3 centre, float radius_m) {
    bool seen = camera_sees(&renderer->camera, centre, radius_m);
    renderer->stats.culled += !seen;
    return seen;
}

void renderer_draw_with(Renderer *renderer, const Mesh *mesh, const Material *material,
                        const Instance *instance) {
    Vec3 scale = instance->scale;
    Vec3 offset = {mesh->centre.x * scale.x, mesh->centre.y * scale.y, mesh->centre.z * scale.z};
    Vec3 centre = vec3_add(instance->position, quat_rotate(instance->rotation, offset));
    float stretch = max_float(fabsf(scale.x), max_float(fabsf(scale.y), fabsf(scale.z)));
    if (mesh->triangle_count > 0 && in_sight(renderer, centre, mesh->radius_m * stretch)) {
        renderer->stats.dropped +=
            !batches_add(renderer->batches, mesh, material->program, instance,
                         vec3_distance(centre, renderer->camera.position));
    }
}

void renderer_draw(Renderer *renderer, const Mesh *mesh, const Instance *instance) {
    renderer_draw_with(renderer, mesh, renderer->plain, instance);
}

void renderer_light(Renderer *renderer, const Light *light) {
    if (in_sight(renderer, light->position, light->reach_m)) {
        scene_block_add_light(&renderer->block, light);
    }
}

static void add_decal(Renderer *renderer, Vec3 centre, Vec3 radius_a, Vec3 radius_b, Vec4 light) {
    if (in_sight(renderer, centre, vec3_length(radius_a) + vec3_length(radius_b))) {
        renderer->stats.dropped +=
            !blobs_add_ellipse(&renderer->decals, centre, radius_a, radius_b, light);
    }
}

void renderer_shadow(Renderer *renderer, Vec3 centre, Vec3 radius_a, Vec3 radius_b, float opacity) {
    add_decal(renderer, centre, radius_a, radius_b, (Vec4){VEC3_ZERO, opacity});
}

void renderer_light_pool(Renderer *renderer, Vec3 centre, Vec3 radius_a, Vec3 radius_b,
                         Colour colour) {
    Vec4 light = {vec3_scale(colour_to_linear(colour), colour.a), 0.0f};
    add_decal(renderer, centre, radius_a, radius_b, light);
}

void renderer_sprite(Renderer *renderer, const Sprite *sprite) {
    if (in_sight(renderer, sprite->position, sprite->radius_m + vec3_length(sprite->stretch))) {
        renderer->stats.dropped += !blobs_add_sprite(&renderer->sprites, &renderer->camera, sprite);
    }
}

void renderer_ribbon(Renderer *renderer, const RibbonPoint *points, int count, float glow) {
    if (count >= 2) {
        renderer->stats.dropped +=
            !blobs_add_ribbon(&renderer->sprites, &renderer->camera, points, count, glow);
    }
}
