#include "client/render/renderer_data.h"
#include "shared/core/memory.h"

Material *material_create(Renderer *renderer, const char *path, Error *error) {
    return material_create_given(renderer, path, NULL, error);
}

Material *material_create_given(Renderer *renderer, const char *path, const char *definitions,
                                Error *error) {
    ProgramDef def = {"shaders/mesh.vert", "shaders/mesh.frag", path, definitions};
    GLuint program = gl_program(&def, renderer->quality, error);
    if (program == 0) {
        return NULL;
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "sheet"), SHEET_TEXTURE_UNIT);
    glUniform1i(glGetUniformLocation(program, "stencil"), STENCIL_TEXTURE_UNIT);
    Material *material = NEW(Material);
    *material = (Material){program, renderer, renderer->materials};
    renderer->materials = material;
    return material;
}

void material_destroy(Material *material) {
    if (material == NULL) {
        return;
    }
    Material **link = &material->renderer->materials;
    while (*link != material) {
        link = &(*link)->next;
    }
    *link = material->next;
    glDeleteProgram(material->program);
    free(material);
}
