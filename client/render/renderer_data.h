/* renderer_data.h: the renderer's insides. Only client/render includes this. */
#pragma once

#include "client/render/batches.h"
#include "client/render/film.h"
#include "client/render/scene_block.h"

struct Material {
    GLuint program;
    Renderer *renderer;
    Material *next;
};

struct Renderer {
    Quality quality;
    Film *film;
    Canvas *canvas;
    Batches *batches;
    Stream decals;
    Stream sprites;
    Material *plain;
    Material *materials; /* all that there are */
    Mesh *speck;
    GLuint sky_program;
    GLuint blob_program;
    GLuint block_buffer;

    unsigned framebuffer; /* where frames go */
    PixelSize size;
    bool holds_scene;
    bool has_scene;
    Camera camera;
    float bloom;
    SceneBlock block;
    RenderStats stats;
    RenderStats last_stats;
};

/* Draws what is queued, and keeps it queued. */
void renderer_shoot(Renderer *renderer, Film *film, const Sheet *sheet);
void renderer_empty_queues(Renderer *renderer);
