#include "client/render/stereo.h"

#include "client/render/renderer_data.h"
#include "shared/core/memory.h"

struct Stereo {
    Renderer *renderer;
    Film *film; /* its own, since a flat frame of another size may be drawn as well */
    GLuint periphery;
    GLint ahead_uniform;
    GLint alarm_uniform;
};

Stereo *stereo_create(Renderer *renderer, Error *error) {
    Stereo *stereo = NEW(Stereo);
    ProgramDef def = {.vertex = "shaders/screen.vert", .fragment = "shaders/periphery.frag"};
    stereo->renderer = renderer;
    stereo->film = film_create(renderer->quality, error);
    stereo->periphery = gl_program(&def, renderer->quality, error);
    if (stereo->film == NULL || stereo->periphery == 0) {
        stereo_destroy(stereo);
        return NULL;
    }
    stereo->ahead_uniform = glGetUniformLocation(stereo->periphery, "ahead");
    stereo->alarm_uniform = glGetUniformLocation(stereo->periphery, "alarm");
    return stereo;
}

void stereo_destroy(Stereo *stereo) {
    if (stereo != NULL) {
        film_destroy(stereo->film);
        glDeleteProgram(stereo->periphery);
        free(stereo);
    }
}

void stereo_hold_scene(Stereo *stereo, bool hold) {
    stereo->renderer->holds_scene = hold;
}

const Camera *stereo_head(const Stereo *stereo) {
    return &stereo->renderer->camera;
}

static void draw_periphery(const Stereo *stereo, const Periphery *periphery) {
    Vec3 ahead = quat_rotate(stereo_head(stereo)->rotation, VEC3_FORWARD);
    Vec3 way = periphery->alarm_way;
    glUseProgram(stereo->periphery);
    glUniform4f(stereo->ahead_uniform, ahead.x, ahead.y, ahead.z, periphery->vignette);
    glUniform4f(stereo->alarm_uniform, way.x, way.y, way.z, periphery->alarm);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    film_cover(stereo->film, &stereo->renderer->stats);
    glDisable(GL_BLEND);
}

void stereo_draw_eye(Stereo *stereo, const Camera *eye, const Periphery *periphery,
                     const Sheet *sheet) {
    scene_block_set_camera(&stereo->renderer->block, eye);
    renderer_shoot(stereo->renderer, stereo->film, sheet);
    if (periphery->vignette > 0.0f || periphery->alarm > 0.0f) {
        draw_periphery(stereo, periphery);
    }
}

void stereo_drop_scene(Stereo *stereo) {
    renderer_empty_queues(stereo->renderer);
}
