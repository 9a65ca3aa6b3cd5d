/* glyphs.h: letters in one texture, as distance fields, which stay sharp at any size. ASCII and the
 * client's own symbols are made at the start, and anything else when it is prepared or first seen.
 * Only client/render includes this. */
#pragma once

#include "client/render/canvas.h"
#include "client/render/gl.h"
#include "client/render/typeface.h"

/* The field is 0.5 at a letter's edge, and 0 this far outside it. */
#define GLYPH_SPREAD_EM 0.125f

typedef struct Glyphs Glyphs;

typedef struct {
    Rect box;     /* in ems, from the pen on the baseline */
    Rect texture; /* 0 to 1 */
    float advance_em;
} Glyph;

/* NULL on failure. */
Glyphs *glyphs_create(Error *error);
/* Takes NULL. */
void glyphs_destroy(Glyphs *glyphs);
GLuint glyphs_texture(const Glyphs *glyphs);
Typeface *glyphs_typeface(const Glyphs *glyphs);
/* Call it between frames: a full texture forgets what was not made at the start. */
void glyphs_make_room(Glyphs *glyphs);
/* The glyph at the start of a text that is not empty, kerned against the next. Moves past it. */
Glyph glyphs_next(Glyphs *glyphs, const char **text, bool bold);
/* Makes those of a text, in both weights. */
void glyphs_prepare(Glyphs *glyphs, const char *text);
