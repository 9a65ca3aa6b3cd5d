#include "proto/console/columns.h"

#include "shared/core/text.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#define LEFT_TO_RIGHT_MARK "\xE2\x80\x8E"

enum { KEY_SIZE = 64, SKIN_TONE_FIRST = 0x1F3FB, SKIN_TONE_LAST = 0x1F3FF };
enum { JOINER = 0x200D, TEXT_STYLE = 0xFE0E, EMOJI_STYLE = 0xFE0F };

typedef struct {
    Bytes bytes;
    int width;
    bool right_to_left;
} Glyph;

/* Terminals disagree on how wide an emoji is once these have changed it. */
static bool alters_emoji(int32_t character) {
    return character == JOINER || character == TEXT_STYLE || character == EMOJI_STYLE ||
           (character >= SKIN_TONE_FIRST && character <= SKIN_TONE_LAST);
}

static Glyph next_glyph(const char **text) {
    const char *start = *text;
    int32_t character = text_next_character(text);
    if (alters_emoji(character)) {
        return (Glyph){bytes_of_text(""), 0, false};
    }
    int width = character < 0 ? -1 : wcwidth(character);
    if (width < 0) {
        return (Glyph){bytes_of_text("?"), 1, false};
    }
    int direction = utf8proc_get_property(character)->bidi_class;
    return (Glyph){{(const uint8_t *)start, (size_t)(*text - start)},
                   width,
                   direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL ||
                       direction == UTF8PROC_BIDI_CLASS_AN};
}

int columns_width(const char *text) {
    int width = 0;
    while (*text) {
        width += next_glyph(&text).width;
    }
    return width;
}

static bool has_right_to_left(const char *text) {
    bool found = false;
    while (*text && !found) {
        found = next_glyph(&text).right_to_left;
    }
    return found;
}

/* Returns how many of the `room` columns it took. */
static int append_glyphs(Buffer *out, const char *text, int room) {
    const char *fence = has_right_to_left(text) ? LEFT_TO_RIGHT_MARK : "";
    int used = 0;
    buffer_printf(out, "%s", fence);
    while (*text) {
        Glyph glyph = next_glyph(&text);
        if (used + glyph.width > room) {
            break;
        }
        buffer_append(out, glyph.bytes.data, glyph.bytes.size);
        used += glyph.width;
    }
    buffer_printf(out, "%s", fence);
    return used;
}

void columns_fit(Buffer *out, const char *text, int width, Align align) {
    int spare = width - columns_width(text);
    if (spare >= 0) {
        buffer_printf(out, "%*s", align == ALIGN_RIGHT ? spare : 0, "");
        append_glyphs(out, text, width);
        buffer_printf(out, "%*s", align == ALIGN_LEFT ? spare : 0, "");
    } else if (width > 0) {
        int used = append_glyphs(out, text, width - 1);
        buffer_printf(out, "%-*s", width - used, "~");
    }
}

Cell cell_of(const cJSON *value) {
    Cell cell = {"-"};
    if (cJSON_IsBool(value)) {
        text_copy(cell.text, CELL_SIZE, cJSON_IsTrue(value) ? "yes" : "no");
    } else if (cJSON_IsNumber(value)) {
        text_format(cell.text, CELL_SIZE, "%.15g", value->valuedouble);
    } else if (cJSON_IsString(value) && value->valuestring[0]) {
        text_copy_printable(cell.text, CELL_SIZE, value->valuestring);
    } else if (cJSON_IsArray(value)) {
        size_t used = 0;
        for (const cJSON *item = value->child; item; item = item->next) {
            text_format(cell.text + used, CELL_SIZE - used, "%s%s", used ? ", " : "",
                        cell_of(item).text);
            used = strlen(cell.text);
        }
    }
    return cell;
}

const cJSON *value_at(const cJSON *object, const char *path) {
    while (object && *path) {
        char key[KEY_SIZE];
        size_t length = strcspn(path, ".");
        text_format(key, sizeof key, "%.*s", (int)length, path);
        object = cJSON_GetObjectItemCaseSensitive(object, key);
        path += length + (path[length] == '.');
    }
    return object;
}

double number_at(const cJSON *object, const char *path) {
    const cJSON *value = value_at(object, path);
    return value && cJSON_IsNumber(value) ? value->valuedouble : 0.0;
}

const char *text_at(const cJSON *object, const char *path) {
    const cJSON *value = value_at(object, path);
    return value && cJSON_IsString(value) ? value->valuestring : "";
}
