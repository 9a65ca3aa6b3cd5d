#include "client/views/hover/glyph_sheet.h"

#include "proto/host/files.h"
#include "shared/content/png.h"
#include "shared/core/assets.h"
#include "shared/core/memory.h"

#include <stdio.h>

/* A cell with nothing brighter than this is empty. */
enum { INK_MIN = 64 };

extern const AssetSet client_assets;

static bool cell_has_ink(const GlyphSheet *sheet, int cell) {
    int side = sheet->size.width / SHEET_COLUMNS;
    for (int i = 0; i < side * side; i++) {
        int x = cell % SHEET_COLUMNS * side + i % side;
        int y = cell / SHEET_COLUMNS * side + i / side;
        if (sheet->ink[y * sheet->size.width + x] >= INK_MIN) {
            return true;
        }
    }
    return false;
}

static bool cut_into_cells(const Image *image, const char *file, GlyphSheet *sheet, Error *error) {
    int side = image->width / SHEET_COLUMNS;
    if (side == 0 || image->width % SHEET_COLUMNS != 0 || image->height % side != 0 ||
        image->height / side > SHEET_ROWS_MAX) {
        return error_set(error, "%s: %dx%d pixels is not 1 to %d rows of %d square cells", file,
                         image->width, image->height, SHEET_ROWS_MAX, SHEET_COLUMNS);
    }
    int pixel_count = image->width * image->height;
    GlyphSheet cut = {.size = {image->width, image->height}, .rows = image->height / side};
    cut.ink = NEW_ARRAY(uint8_t, pixel_count);
    for (int i = 0; i < pixel_count; i++) {
        cut.ink[i] = (uint8_t)(pixel_brightness(image->pixels[i]) * image->pixels[i].a / UINT8_MAX);
    }
    for (int cell = 0; cell < cut.rows * SHEET_COLUMNS; cell++) {
        if (cell_has_ink(&cut, cell)) {
            cut.cells[cut.glyph_count++] = cell;
        }
    }
    if (cut.glyph_count == 0) {
        free(cut.ink);
        return error_set(error, "%s: every cell is empty: draw the glyphs in white", file);
    }
    *sheet = cut;
    return true;
}

bool glyph_sheet_decode(Bytes png, const char *file, GlyphSheet *sheet, Error *error) {
    const ImageLimit limit = {SHEET_SIDE_MAX, SHEET_SIDE_MAX, SHEET_SIDE_MAX * SHEET_SIDE_MAX};
    Image image;
    if (!png_decode(png, file, limit, &image, error)) {
        return false;
    }
    bool cut = cut_into_cells(&image, file, sheet, error);
    free(image.pixels);
    return cut;
}

static bool load_the_users(GlyphSheet *sheet) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    Error error;
    if (!files_user_folder(folder, "art", &error) ||
        !files_join(path, folder, GLYPH_SHEET_FILE, &error) || !source_exists(path)) {
        return false;
    }
    Buffer png = {0};
    bool loaded = source_read(path, SOURCE_BYTES_MAX, &png, &error) &&
                  glyph_sheet_decode(buffer_bytes(&png), path, sheet, &error);
    buffer_free(&png);
    if (!loaded) {
        fprintf(stderr, "slipwake: %s; the signs keep their own glyphs\n", error.text);
    }
    return loaded;
}

bool glyph_sheet_load(GlyphSheet *sheet, Error *error) {
    const Asset *built_in = assets_find(&client_assets, "hover/" GLYPH_SHEET_FILE);
    return load_the_users(sheet) ||
           glyph_sheet_decode(built_in->bytes, built_in->path, sheet, error);
}
