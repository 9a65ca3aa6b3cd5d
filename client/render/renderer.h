/* renderer.h: draws a frame. Meshes, lights and effects are queued in any order between the two
 * scene calls; the renderer culls them, and draws all instances of a mesh in one call.
 *
 *     renderer_begin_frame(renderer, window_size(window));
 *     renderer_begin_scene(renderer, &camera, &atmosphere, time_s);
 *     renderer_draw(renderer, mesh, &instance);
 *     renderer_end_scene(renderer);                 sky, effects, bloom and tone mapping
 *     canvas_text(renderer_canvas(renderer), ...);  the canvas lies over all that
 *     renderer_end_frame(renderer);
 *     window_present(window);
 *
 * A frame need not have a scene. Queues have fixed sizes: what does not fit is counted and left
 * out. Solid meshes are drawn in the order of their first instances, so queue near things first. */
#pragma once

#include "client/render/camera.h"
#include "client/render/canvas.h"
#include "client/render/mesh.h"
#include "client/render/sheet.h"

enum { LIGHTS_MAX = 8 };

typedef struct Renderer Renderer;
typedef struct Material Material;

/* Low suits a software renderer: a smaller picture scaled up, lit by vertex, with no bloom. */
typedef enum { QUALITY_LOW, QUALITY_HIGH } Quality;

typedef struct {
    Colour zenith;
    Colour horizon;     /* also the colour of fog */
    Vec3 sun_direction; /* a unit vector toward the disc in the sky */
    Colour sun;
    float sun_radius;  /* in radians; 0 for no disc */
    float sun_stripes; /* 0 for a plain disc, 1 for a sunset cut into bands */
    float stars;       /* 0 to 1 */
    Colour ridge;
    float ridge_height; /* in radians; 0 for none */

    Vec3 light_direction; /* a unit vector toward the main light */
    Colour light;
    Colour ambient_above;
    Colour ambient_below;
    Colour rim; /* on faces seen edge-on */

    float fog_half_m;   /* the distance at which fog hides half; 0 for none */
    float mist_top_m;   /* below this height the fog thickens... */
    float mist_depth_m; /* ...and is densest this far down; 0 for no mist */
    float bloom;        /* about 1 */
} Atmosphere;

typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    Colour tint;    /* multiplies the paint. Alpha below 1 makes it see-through. */
    float glow;     /* added to the paint's: a flash */
    float extra[4]; /* for a material's own use */
} Instance;

/* Of scale 1, and untinted. */
Instance instance_at(Vec3 position, Quat rotation);

typedef struct {
    Vec3 position;
    Colour colour;
    float strength; /* about 1 to 5 */
    float reach_m;  /* where it has faded to nothing */
} Light;

/* A soft spot that faces the camera. */
typedef struct {
    Vec3 position;
    Vec3 stretch; /* from `position` to its tail: a spark, a tracer. Zero for a round one. */
    float radius_m;
    Colour colour;
    float glow;   /* brightness beyond its colour: 0 or more */
    bool blended; /* covers what is behind it, as smoke does, rather than adding light */
} Sprite;

typedef struct {
    Vec3 position;
    float radius_m;
    Colour colour;
} RibbonPoint;

typedef struct {
    int draw_calls;
    int triangles;
    int instances;
    int culled;
    int dropped; /* for want of room in a queue */
} RenderStats;

/* Needs an open window. NULL on failure. */
Renderer *renderer_create(Quality quality, Error *error);
/* Takes NULL. */
void renderer_destroy(Renderer *renderer);
/* Low where the open window's OpenGL is a software renderer. */
Quality renderer_suggested_quality(void);
Quality renderer_quality(const Renderer *renderer);
Canvas *renderer_canvas(Renderer *renderer);
/* Width over height, of this frame. */
float renderer_aspect(const Renderer *renderer);
/* Of the frame that last ended. */
RenderStats renderer_stats(const Renderer *renderer);

void renderer_begin_frame(Renderer *renderer, PixelSize size);
/* The same, for a frame that goes into a sheet. */
void renderer_begin_sheet(Renderer *renderer, const Sheet *sheet);
void renderer_end_frame(Renderer *renderer);
/* `time_s` animates materials. */
void renderer_begin_scene(Renderer *renderer, const Camera *camera, const Atmosphere *atmosphere,
                          float time_s);
void renderer_end_scene(Renderer *renderer);

void renderer_draw(Renderer *renderer, const Mesh *mesh, const Instance *instance);
void renderer_draw_with(Renderer *renderer, const Mesh *mesh, const Material *material,
                        const Instance *instance);
/* Of more than LIGHTS_MAX, the nearest shine. */
void renderer_light(Renderer *renderer, const Light *light);
/* A soft dark ellipse on the ground. The two radii are vectors in the ground's plane. */
void renderer_shadow(Renderer *renderer, Vec3 centre, Vec3 radius_a, Vec3 radius_b, float opacity);
/* The same shape, of added light. */
void renderer_light_pool(Renderer *renderer, Vec3 centre, Vec3 radius_a, Vec3 radius_b,
                         Colour colour);
void renderer_sprite(Renderer *renderer, const Sprite *sprite);
/* A band of light through the points, which faces the camera. */
void renderer_ribbon(Renderer *renderer, const RibbonPoint *points, int count, float glow);

/* A view's own shader: a file under client/assets, such as "shaders/water.glsl", that defines
 *
 *     void material_move(inout Surface surface);  for each vertex, in world space
 *     vec3 material_colour(inout Surface surface);  for each pixel: its light, before fog
 *
 * shaders/common.glsl has Surface and what the two may use; shaders/plain.glsl is the default.
 * Make materials at load time, and destroy them before their renderer. NULL on failure. */
Material *material_create(Renderer *renderer, const char *path, Error *error);
/* The same with some GLSL put before the file: constants that it must share with C. */
Material *material_create_given(Renderer *renderer, const char *path, const char *definitions,
                                Error *error);
/* Takes NULL. */
void material_destroy(Material *material);
/* A driver finishes compiling a shader only when it first draws with it, and again for each way of
 * blending. This draws a speck in every way, where nobody sees it. Call it outside a scene. */
void renderer_rehearse(Renderer *renderer);
