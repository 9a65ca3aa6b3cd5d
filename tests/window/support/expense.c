#include "tests/window/support/expense.h"

#include <SDL_ttf.h>
#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A wrapped function has no argument to carry it in. */
static Expense *counts(void) {
    static _Thread_local Expense expense;
    return &expense;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define COUNT_ALLOCATOR(type, name, parameters, arguments)                                         \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        counts()->allocations++;                                                                   \
        return __real_##name arguments;                                                            \
    }

/* libepoxy calls each GL function through a pointer, which can be made to point here. */
#define COUNT_GL(counter, name, parameters, arguments)                                             \
    static void counted_##name parameters {                                                        \
        counts()->counter++;                                                                       \
        ((void(*) parameters)SDL_GL_GetProcAddress(#name)) arguments;                              \
    }

// clang-format off
COUNT_ALLOCATOR(void *, malloc, (size_t size), (size))
COUNT_ALLOCATOR(void *, calloc, (size_t count, size_t size), (count, size))
COUNT_ALLOCATOR(void *, realloc, (void *block, size_t size), (block, size))
COUNT_ALLOCATOR(void, qsort,
                (void *items, size_t count, size_t size, int (*order)(const void *, const void *)),
                (items, count, size, order))
COUNT_ALLOCATOR(SDL_Surface *, TTF_RenderUTF8_Blended,
                (TTF_Font *font, const char *text, SDL_Color colour), (font, text, colour))

COUNT_GL(compiles, glCompileShader, (GLuint shader), (shader))
COUNT_GL(compiles, glLinkProgram, (GLuint program), (program))
COUNT_GL(gl_storage, glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage),
         (target, size, data, usage))
COUNT_GL(gl_storage, glRenderbufferStorageMultisample,
         (GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height),
         (target, samples, format, width, height))
COUNT_GL(gl_storage, glTexImage2D,
         (GLenum target, GLint level, GLint kept_as, GLsizei width, GLsizei height, GLint border,
          GLenum format, GLenum type, const void *pixels),
         (target, level, kept_as, width, height, border, format, type, pixels))
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

void expense_watch_gl(void) {
    // clang-format on
    epoxy_glCompileShader = counted_glCompileShader;
    epoxy_glLinkProgram = counted_glLinkProgram;
    epoxy_glBufferData = counted_glBufferData;
    epoxy_glRenderbufferStorageMultisample = counted_glRenderbufferStorageMultisample;
    epoxy_glTexImage2D = counted_glTexImage2D;
}

Expense expense_now(void) {
    return *counts();
}

Expense expense_since(Expense before) {
    Expense now = expense_now();
    return (Expense){now.allocations - before.allocations, now.gl_storage - before.gl_storage,
                     now.compiles - before.compiles};
}

void expense_add(Expense *sum, Expense more) {
    sum->allocations += more.allocations;
    sum->gl_storage += more.gl_storage;
    sum->compiles += more.compiles;
}

/* It is in the mappings that can be run, and that no file is behind. */
long expense_generated_code_bytes(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    if (maps == NULL) {
        return 0;
    }
    long bytes = 0;
    for (char line[BUFSIZ]; fgets(line, sizeof line, maps) != NULL;) {
        char *rest;
        unsigned long start = strtoul(line, &rest, 16);
        unsigned long end = strtoul(rest + 1, &rest, 16);
        bytes += strstr(rest, "xp ") && !strpbrk(rest, "/[") ? (long)(end - start) : 0;
    }
    fclose(maps);
    return bytes;
}
