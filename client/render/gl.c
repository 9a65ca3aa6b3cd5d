#include "client/render/gl.h"

#include "shared/core/assets.h"
#include "shared/core/memory.h"

/* A vertex of a grid starts at most two triangles. */
enum { INDICES_PER_VERTEX_MAX = 6 };

extern const AssetSet client_assets;

static bool append_source(Buffer *source, const char *path, Error *error) {
    if (path == NULL) {
        return true;
    }
    const Asset *asset = assets_find(&client_assets, path);
    if (asset == NULL) {
        return error_set(error, "%s: there is no such shader", path);
    }
    buffer_printf(source, "\n#line 1\n%s", (const char *)asset->bytes.data);
    return true;
}

static bool compile(GLuint program, GLenum stage, const char *source, Error *error) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[ERROR_TEXT_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, "%s", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool add_stage(GLuint program, GLenum stage, const ProgramDef *def, Quality quality,
                      Error *error) {
    bool vertex = stage == GL_VERTEX_SHADER;
    const char *path = vertex ? def->vertex : def->fragment;
    Buffer source = {0};
    buffer_printf(&source, "#version 330 core\n#define %s\nconst bool HIGH_QUALITY = %s;",
                  vertex ? "VERTEX_STAGE" : "FRAGMENT_STAGE",
                  quality == QUALITY_HIGH ? "true" : "false");
    buffer_printf(&source, "\n%s", def->definitions ? def->definitions : "");
    bool added = append_source(&source, "shaders/common.glsl", error) &&
                 append_source(&source, def->material, error) &&
                 append_source(&source, path, error) &&
                 (compile(program, stage, buffer_text(&source), error) ||
                  error_prefix(error, "%s", def->material ? def->material : path));
    buffer_free(&source);
    return added;
}

static bool link_stages(GLuint program, const ProgramDef *def, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[ERROR_TEXT_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return error_set(error, "%s: %s", def->material ? def->material : def->fragment, log);
    }
    GLuint block = glGetUniformBlockIndex(program, "Scene");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, SCENE_BLOCK_BINDING);
    }
    return true;
}

GLuint gl_program(const ProgramDef *def, Quality quality, Error *error) {
    GLuint program = glCreateProgram();
    if (!add_stage(program, GL_VERTEX_SHADER, def, quality, error) ||
        !add_stage(program, GL_FRAGMENT_SHADER, def, quality, error) ||
        !link_stages(program, def, error)) {
        glDeleteProgram(program);
        return 0;
    }
    return program;
}

GLuint gl_buffer(GLenum target, size_t size, GLenum usage) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, NULL, usage);
    return buffer;
}

void gl_floats(GLuint attribute, int count, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          (const void *)offset);
}

void gl_smooth_texture(void) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Stream stream_create(size_t vertex_size, int vertices_max) {
    Stream stream = {
        .vertex_size = vertex_size,
        .vertices_max = vertices_max,
        .vertices = memory_new((size_t)vertices_max, vertex_size),
        .indices = NEW_ARRAY(uint32_t, vertices_max * INDICES_PER_VERTEX_MAX),
    };
    glGenVertexArrays(1, &stream.vertex_array);
    glBindVertexArray(stream.vertex_array);
    stream.buffers[0] =
        gl_buffer(GL_ARRAY_BUFFER, (size_t)vertices_max * vertex_size, GL_DYNAMIC_DRAW);
    stream.buffers[1] = gl_buffer(GL_ELEMENT_ARRAY_BUFFER,
                                  (size_t)vertices_max * INDICES_PER_VERTEX_MAX * sizeof(uint32_t),
                                  GL_DYNAMIC_DRAW);
    return stream;
}

void stream_destroy(Stream *stream) {
    glDeleteVertexArrays(1, &stream->vertex_array);
    glDeleteBuffers(COUNT_OF(stream->buffers), stream->buffers);
    free(stream->vertices);
    free(stream->indices);
}

static void add_triangle(Stream *stream, int a, int b, int c) {
    stream->indices[stream->index_count++] = (uint32_t)(stream->vertex_count + a);
    stream->indices[stream->index_count++] = (uint32_t)(stream->vertex_count + b);
    stream->indices[stream->index_count++] = (uint32_t)(stream->vertex_count + c);
}

static void *add_vertices(Stream *stream, int count) {
    void *first = stream->vertices + (size_t)stream->vertex_count * stream->vertex_size;
    stream->vertex_count += count;
    return first;
}

void *stream_add_grid(Stream *stream, int rows, int columns) {
    if (rows * columns > stream->vertices_max - stream->vertex_count) {
        return NULL;
    }
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            int corner = row * columns + column;
            add_triangle(stream, corner, corner + 1, corner + columns);
            add_triangle(stream, corner + 1, corner + columns + 1, corner + columns);
        }
    }
    return add_vertices(stream, rows * columns);
}

void *stream_add_polygon(Stream *stream, int count) {
    if (count > stream->vertices_max - stream->vertex_count) {
        return NULL;
    }
    /* Cutting off every other corner, again and again, makes none of the long slivers that a fan
     * would, each of which a software renderer shades a whole row of blocks for. */
    for (int stride = 1; 2 * stride < count; stride *= 2) {
        for (int i = 0; i + stride < count; i += 2 * stride) {
            add_triangle(stream, i, i + stride, i + 2 * stride < count ? i + 2 * stride : 0);
        }
    }
    return add_vertices(stream, count);
}

void stream_draw(const Stream *stream, RenderStats *stats) {
    if (stream->index_count > 0) {
        glBindVertexArray(stream->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, stream->buffers[0]);
        glBufferSubData(GL_ARRAY_BUFFER, 0, stream->vertex_count * (GLsizeiptr)stream->vertex_size,
                        stream->vertices);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0,
                        stream->index_count * (GLsizeiptr)sizeof(uint32_t), stream->indices);
        glDrawElements(GL_TRIANGLES, stream->index_count, GL_UNSIGNED_INT, NULL);
        stats->draw_calls++;
        stats->triangles += stream->index_count / 3;
    }
}

void stream_empty(Stream *stream) {
    stream->vertex_count = 0;
    stream->index_count = 0;
}

void stream_flush(Stream *stream, RenderStats *stats) {
    stream_draw(stream, stats);
    stream_empty(stream);
}
