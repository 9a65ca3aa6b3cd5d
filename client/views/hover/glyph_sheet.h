/* glyph_sheet.h: the letters of the city's signs, from a PNG of square cells, eight to a row.
 * Whatever is bright and opaque is neon. Empty cells are never used. */
#pragma once

#include "client/render/window.h"
#include "shared/core/buffer.h"

enum { SHEET_COLUMNS = 8, SHEET_ROWS_MAX = 32, SHEET_SIDE_MAX = 2048 };
/* In the user's folder named "art". */
#define GLYPH_SHEET_FILE "glyphs.png"

typedef struct {
    PixelSize size;
    uint8_t *ink; /* a byte for each pixel; release by free */
    int rows;
    int cells[SHEET_COLUMNS * SHEET_ROWS_MAX]; /* those that hold a glyph, in reading order */
    int glyph_count;
} GlyphSheet;

/* Errors begin with `file`. */
bool glyph_sheet_decode(Bytes png, const char *file, GlyphSheet *sheet, Error *error);
/* The user's own sheet, or else the built-in one. Says on stderr why it refused the user's. */
bool glyph_sheet_load(GlyphSheet *sheet, Error *error);
