/* film.h: where a scene is drawn, and its way from there to the window. At high quality that is a
 * multisampled float target, bloom and tone mapping; at low, a small picture scaled up.
 * Only client/render includes this. */
#pragma once

#include "client/render/gl.h"

typedef struct Film Film;

/* NULL on failure. */
Film *film_create(Quality quality, Error *error);
/* Takes NULL. */
void film_destroy(Film *film);
/* Binds the scene's target, which is made anew only when the window's size has changed. */
void film_expose(Film *film, PixelSize window);
/* Draws what was exposed into a framebuffer of the window's size. */
void film_develop(Film *film, float bloom, GLuint framebuffer, RenderStats *stats);
/* Runs the program in use, whose vertex stage is shaders/screen.vert, on every pixel. */
void film_cover(const Film *film, RenderStats *stats);
