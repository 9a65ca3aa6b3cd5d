/* gl.h: OpenGL's chores. Only client/render includes this. */
#pragma once

#include "client/render/renderer.h"

#include <epoxy/gl.h>

/* The binding point of the Scene block in shaders/common.glsl. */
enum { SCENE_BLOCK_BINDING = 0 };
enum { STENCIL_TEXTURE_UNIT = 6, SHEET_TEXTURE_UNIT = 7 };

/* Paths under client/assets. Each stage is common.glsl, the material if any, and its own file. */
typedef struct {
    const char *vertex;
    const char *fragment;
    const char *material;
    const char *definitions; /* GLSL itself, which goes before the material; may be NULL */
} ProgramDef;

/* 0 on failure. */
GLuint gl_program(const ProgramDef *def, Quality quality, Error *error);
/* Storage that is made once, to be filled by glBufferSubData. Leaves it bound. */
GLuint gl_buffer(GLenum target, size_t size, GLenum usage);
/* Feeds an attribute from the bound array buffer. */
void gl_floats(GLuint attribute, int count, size_t stride, size_t offset);
/* The bound 2D texture is filtered, and does not repeat. */
void gl_smooth_texture(void);

/* Vertices and triangles that are made anew for each frame. */
typedef struct {
    GLuint vertex_array;
    GLuint buffers[2];
    size_t vertex_size;
    int vertices_max;
    int vertex_count;
    int index_count;
    uint8_t *vertices;
    uint32_t *indices;
} Stream;

/* Leaves it bound, for the caller to describe its attributes. */
Stream stream_create(size_t vertex_size, int vertices_max);
void stream_destroy(Stream *stream);
/* Adds `rows` of `columns` vertices, joined by quads, for the caller to fill. NULL if full. */
void *stream_add_grid(Stream *stream, int rows, int columns);
/* Adds the corners of a convex polygon. */
void *stream_add_polygon(Stream *stream, int count);
/* With the program in use. */
void stream_draw(const Stream *stream, RenderStats *stats);
void stream_empty(Stream *stream);
/* Both. */
void stream_flush(Stream *stream, RenderStats *stats);
