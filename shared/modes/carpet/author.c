#include "shared/modes/carpet/author.h"

#include "shared/content/json.h"
#include "shared/core/memory.h"
#include "shared/modes/carpet/carpet.h"

enum { TRAITS_VERSION = 1, LAYER_PIXELS_MAX = 1 << 22, HALF_OPAQUE = 128 };
#define PICTURE_ENDING ".png"
#define TRAITS_ENDING ".json"
#define SPRITES_FOLDER "sprites"

static const ImageLimit layer_limit = {LEVEL_COLUMNS_MAX, LEVEL_ROWS_MAX, LAYER_PIXELS_MAX};
static const ImageLimit strip_limit = {LEVEL_ROWS_MAX, LEVEL_ROWS_MAX, LAYER_PIXELS_MAX};
static const ImageLimit sprite_limit = {SPRITE_WIDTH_MAX, SPRITE_HEIGHT_MAX,
                                        (SPRITE_WIDTH_MAX * SPRITE_HEIGHT_MAX)};
static const Traits plain_traits = {.pixels_per_m = 8, .frames = 1, .frames_per_s = 8, .roam_s = 6};
static const Pixel noon_sky[SKY_BANDS] = {
    {22, 110, 190, 255}, {26, 132, 204, 255},  {34, 158, 214, 255},  {56, 184, 220, 255},
    {96, 206, 222, 255}, {150, 224, 220, 255}, {208, 234, 210, 255}, {255, 234, 190, 255},
};

typedef struct {
    const CourseFolder *course;
    Level *level;
    const FolderFile *first_layer;
    int sprite_pixels;
} Reading;

static bool read_image(const FolderFile *file, ImageLimit limit, Image *image, Error *error) {
    Buffer bytes = {0};
    bool done = folder_file_read(file, &bytes, error) &&
                png_decode(buffer_bytes(&bytes), file->path, limit, image, error);
    buffer_free(&bytes);
    return done;
}

/* --- Kinds --- */

static bool fail_unknown_kind(const Folder *sprites, const FolderFile *layer, Error *error) {
    Suggestion suggestion = {.word = layer->name};
    for (int i = 0; i < sprites->count; i++) {
        if (text_ends_with(sprites->files[i].name, PICTURE_ENDING)) {
            suggestion_offer(&suggestion, sprites->files[i].name);
        }
    }
    return error_set(error, "%s: unknown kind of thing; draw " SPRITES_FOLDER "/%s%s%s",
                     layer->path, layer->name, suggestion.best ? ", or rename this to " : "",
                     suggestion.best ? suggestion.best : "");
}

static bool read_traits(const FolderFile *file, Traits *traits, Error *error) {
    Buffer text = {0};
    bool read = folder_file_read_text(file, &text, error);
    cJSON *root = read ? json_parse(buffer_text(&text), file->path, error) : NULL;
    bool done = root && json_take_version(root, TRAITS_VERSION, file->path, error) &&
                json_bind(root, &traits_schema, traits, BIND_CHANGES, file->path, error);
    cJSON_Delete(root);
    buffer_free(&text);
    return done;
}

static bool add_kind(Reading *reading, const FolderFile *sprite, Error *error) {
    Level *level = reading->level;
    if (level->kind_count == LEVEL_KINDS_MAX) {
        return error_set(error, "%s: the limit is %d kinds of thing", reading->course->path,
                         LEVEL_KINDS_MAX);
    }
    char name[NAME_SIZE];
    folder_file_stem(sprite, name);
    const FolderFile *traits = folder_find(&reading->course->parts, name, TRAITS_ENDING);
    ThingKind *kind = &level->kinds[level->kind_count++];
    kind->traits = plain_traits;
    if ((traits && !read_traits(traits, &kind->traits, error)) ||
        !read_image(sprite, sprite_limit, &kind->sprite, error)) {
        return false;
    }
    if (kind->sprite.width % kind->traits.frames != 0) {
        return error_set(error, "%s: is %d pixels wide, which does not divide into %d frames",
                         sprite->path, kind->sprite.width, kind->traits.frames);
    }
    reading->sprite_pixels += kind->sprite.width * kind->sprite.height;
    return reading->sprite_pixels <= LEVEL_SPRITE_PIXELS_MAX ||
           error_set(error, "%s: with this, the level's sprites pass the limit of %d pixels",
                     sprite->path, LEVEL_SPRITE_PIXELS_MAX);
}

/* --- Layers --- */

static bool check_layer_size(Reading *reading, const FolderFile *file, const Image *layer,
                             Error *error) {
    Level *level = reading->level;
    if (!reading->first_layer) {
        reading->first_layer = file;
        level->columns = layer->width;
        level->rows = layer->height;
    }
    return (layer->width == level->columns && layer->height == level->rows) ||
           error_set(error, "%s: is %d x %d pixels, but %s is %d x %d; layers must be one size",
                     file->path, layer->width, layer->height,
                     source_base_name(reading->first_layer->path), level->columns, level->rows);
}

static bool place_things(Level *level, const FolderFile *file, const Image *layer, Error *error) {
    for (int i = 0; i < layer->width * layer->height; i++) {
        Pixel pixel = layer->pixels[i];
        if (pixel.a < HALF_OPAQUE || pixel_brightness(pixel) == 0) {
            continue;
        }
        if (level->thing_count == LEVEL_THINGS_MAX) {
            return error_set(error,
                             "%s: the limit is %d things; the background must be black or clear",
                             file->path, LEVEL_THINGS_MAX);
        }
        level->things[level->thing_count++] = (Thing){
            .row = layer->height - 1 - i / layer->width,
            .column = (int16_t)(i % layer->width),
            .brightness = (uint8_t)pixel_brightness(pixel),
            .kind = (uint8_t)level->kind_count,
        };
    }
    return true;
}

/* A layer with nothing on it means the same as none. */
static bool read_layer(Reading *reading, const FolderFile *file, Error *error) {
    const FolderFile *sprite = folder_find(&reading->course->parts, file->name, "");
    if (!sprite) {
        return fail_unknown_kind(&reading->course->parts, file, error);
    }
    Level *level = reading->level;
    int placed_before = level->thing_count;
    Image layer = {0};
    bool done = read_image(file, layer_limit, &layer, error) &&
                check_layer_size(reading, file, &layer, error) &&
                place_things(level, file, &layer, error);
    free(layer.pixels);
    return done && (level->thing_count == placed_before || add_kind(reading, sprite, error));
}

static int by_depth(const void *first, const void *second) {
    const Thing *a = first;
    const Thing *b = second;
    if (a->row != b->row) {
        return a->row - b->row;
    }
    return a->kind != b->kind ? a->kind - b->kind : a->column - b->column;
}

static bool sort_things(const Reading *reading, Error *error) {
    const Level *level = reading->level;
    qsort(level->things, (size_t)level->thing_count, sizeof(Thing), by_depth);
    for (int i = ROW_THINGS_MAX; i < level->thing_count; i++) {
        if (level->things[i].row == level->things[i - ROW_THINGS_MAX].row) {
            return error_set(error, "%s: the layers put more than %d things at y = %d",
                             reading->course->path, ROW_THINGS_MAX,
                             level->rows - 1 - level->things[i].row);
        }
    }
    return true;
}

/* --- The curve and the sky --- */

/* An upright strip starts at its bottom, as layers do, and a flat one at its left. */
static void stretch_curve(Level *level, const Image *strip) {
    int length = strip->width * strip->height;
    for (int row = 0; row < level->rows; row++) {
        int along = (int)((2 * (int64_t)row + 1) * length / (2 * level->rows));
        Pixel pixel = strip->pixels[strip->width == 1 ? length - 1 - along : along];
        level->curve[row] =
            (uint8_t)(pixel.a < HALF_OPAQUE ? STRAIGHT_BRIGHTNESS : pixel_brightness(pixel));
    }
}

static bool read_curve(Level *level, const FolderFile *file, Error *error) {
    level->curve = NEW_ARRAY(uint8_t, level->rows);
    if (!file) {
        stretch_curve(level, &(Image){1, 1, &(Pixel){0}});
        return true;
    }
    Image strip = {0};
    bool done = read_image(file, strip_limit, &strip, error);
    if (done && strip.width > 1 && strip.height > 1) {
        done = error_set(error, "%s: is %d x %d pixels; a curve is one pixel wide or one high",
                         file->path, strip.width, strip.height);
    }
    if (done) {
        stretch_curve(level, &strip);
    }
    free(strip.pixels);
    return done;
}

static bool read_sky(Level *level, const FolderFile *file, Error *error) {
    Image sky = {0};
    if (file && !read_image(file, layer_limit, &sky, error)) {
        return false;
    }
    for (int band = 0; band < SKY_BANDS; band++) {
        int y = band * (sky.height - 1) / (SKY_BANDS - 1);
        level->sky[band] = file ? sky.pixels[y * sky.width + sky.width / 2] : noon_sky[band];
    }
    free(sky.pixels);
    return true;
}

static bool read_level(Reading *reading, Error *error) {
    const Folder *files = &reading->course->files;
    const FolderFile *curve = folder_find(files, "curve", PICTURE_ENDING);
    const FolderFile *sky = folder_find(files, "sky", PICTURE_ENDING);
    for (int i = 0; i < files->count; i++) {
        const FolderFile *file = &files->files[i];
        bool is_layer = file != curve && file != sky && text_ends_with(file->name, PICTURE_ENDING);
        if (is_layer && !read_layer(reading, file, error)) {
            return false;
        }
    }
    if (!reading->first_layer) {
        return error_set(error, "%s: there is no layer here, such as tree.png",
                         reading->course->path);
    }
    return sort_things(reading, error) && read_curve(reading->level, curve, error) &&
           read_sky(reading->level, sky, error);
}

static bool pack_level(const CourseFolder *course, Buffer *packed, Error *error) {
    Reading reading = {.course = course, .level = NEW(Level)};
    reading.level->things = NEW_ARRAY(Thing, LEVEL_THINGS_MAX);
    bool read = read_level(&reading, error);
    if (read) {
        level_pack(reading.level, packed);
    }
    level_destroy(reading.level);
    return read;
}

const Author carpet_author = {
    .mode = &carpet_mode,
    .folder = "levels",
    .ending = PICTURE_ENDING,
    .pack_folder = pack_level,
    .parts_folder = SPRITES_FOLDER,
};
