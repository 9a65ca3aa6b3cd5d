#include "client/render/typeface.h"

#include "shared/core/maths.h"
#include "shared/core/memory.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <utf8proc.h>

#define FAMILY "DejaVu Sans"
enum { WEIGHTS = 2, ASCII_END = 0x80, ALPHA_SHIFT = 24 };

typedef struct {
    FcFontSet *candidates; /* the best match first, then those that cover more */
    TTF_Font **fonts;      /* by candidate, opened when first needed */
} Weight;

struct Typeface {
    FcConfig *config;
    Weight weights[WEIGHTS];
};

/* A script whose letters change with their neighbours. */
typedef struct {
    int32_t first;
    int32_t last;
    const char *tag; /* ISO 15924 */
    bool right_to_left;
} Script;

static const Script scripts[] = {
    {0x0590, 0x05ff, "Hebr", true},  {0x0600, 0x06ff, "Arab", true},
    {0x0700, 0x074f, "Syrc", true},  {0x0750, 0x077f, "Arab", true},
    {0x0780, 0x07bf, "Thaa", true},  {0x07c0, 0x07ff, "Nkoo", true},
    {0x08a0, 0x08ff, "Arab", true},  {0x0900, 0x097f, "Deva", false},
    {0x0980, 0x09ff, "Beng", false}, {0x0a00, 0x0a7f, "Guru", false},
    {0x0a80, 0x0aff, "Gujr", false}, {0x0b00, 0x0b7f, "Orya", false},
    {0x0b80, 0x0bff, "Taml", false}, {0x0c00, 0x0c7f, "Telu", false},
    {0x0c80, 0x0cff, "Knda", false}, {0x0d00, 0x0d7f, "Mlym", false},
    {0x0d80, 0x0dff, "Sinh", false}, {0x0e00, 0x0e7f, "Thai", false},
    {0x0e80, 0x0eff, "Laoo", false}, {0x0f00, 0x0fff, "Tibt", false},
    {0x1000, 0x109f, "Mymr", false}, {0x1780, 0x17ff, "Khmr", false},
    {0xfb50, 0xfdff, "Arab", true},  {0xfe70, 0xfefc, "Arab", true},
};

/* NULL for a character of any other script. */
static const Script *script_of(int32_t character) {
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        if (character >= scripts[i].first && character <= scripts[i].last) {
            return &scripts[i];
        }
    }
    return NULL;
}

static int32_t first_character(const char *text) {
    return text_next_character(&text);
}

static bool continues_phrase(const Script *script, const char *text) {
    while (script != NULL && script->right_to_left && *text == ' ') {
        text++;
    }
    const Script *next = script != NULL && *text != '\0' ? script_of(first_character(text)) : NULL;
    return next != NULL && text_equal(next->tag, script->tag);
}

size_t typeface_cluster_length(const char *text) {
    if ((uint8_t)text[0] < ASCII_END && (uint8_t)text[1] < ASCII_END) {
        return 1;
    }
    const char *end = text;
    int32_t previous = text_next_character(&end);
    const Script *script = script_of(previous);
    utf8proc_int32_t state = 0;
    while (previous >= 0 && *end != '\0') {
        const char *after = end;
        int32_t next = text_next_character(&after);
        if (next < 0 || after - text >= CLUSTER_SIZE ||
            (utf8proc_grapheme_break_stateful(previous, next, &state) &&
             !continues_phrase(script, end))) {
            break;
        }
        previous = next;
        end = after;
    }
    return (size_t)(end - text);
}

static TTF_Font *open_candidate(Weight *weight, int index) {
    FcPattern *candidate = weight->candidates->fonts[index];
    FcChar8 *path = NULL;
    int face = 0;
    FcBool coloured = FcFalse; /* pictures, which have no outline to draw */
    FcPatternGetBool(candidate, FC_COLOR, 0, &coloured);
    FcPatternGetInteger(candidate, FC_INDEX, 0, &face);
    if (weight->fonts[index] == NULL && !coloured &&
        FcPatternGetString(candidate, FC_FILE, 0, &path) == FcResultMatch) {
        weight->fonts[index] = TTF_OpenFontIndex((const char *)path, TYPEFACE_EM_PX, face);
    }
    return weight->fonts[index];
}

/* NULL if no font has the character. */
static TTF_Font *font_with(Weight *weight, int32_t character) {
    for (int i = 0; weight->candidates != NULL && i < weight->candidates->nfont; i++) {
        FcCharSet *covered = NULL;
        FcPatternGetCharSet(weight->candidates->fonts[i], FC_CHARSET, 0, &covered);
        if (covered != NULL && FcCharSetHasChar(covered, (FcChar32)character) &&
            open_candidate(weight, i) != NULL) {
            return weight->fonts[i];
        }
    }
    return NULL;
}

static bool open_weight(Weight *weight, FcConfig *config, bool bold) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)FAMILY ":scalable=true");
    FcPatternAddInteger(wanted, FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    weight->candidates = FcFontSort(config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    if (weight->candidates != NULL) {
        weight->fonts = NEW_ARRAY(TTF_Font *, weight->candidates->nfont + 1);
    }
    return font_with(weight, 'A') != NULL;
}

Typeface *typeface_open(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    Typeface *typeface = NEW(Typeface);
    typeface->config = FcInitLoadConfigAndFonts();
    if (typeface->config == NULL || !open_weight(&typeface->weights[0], typeface->config, false) ||
        !open_weight(&typeface->weights[1], typeface->config, true)) {
        error_set(error, "cannot find a font: install " FAMILY " (fonts-dejavu-core)");
        typeface_close(typeface);
        return NULL;
    }
    return typeface;
}

static void close_weight(Weight *weight) {
    if (weight->candidates == NULL) {
        return;
    }
    for (int i = 0; i < weight->candidates->nfont; i++) {
        TTF_CloseFont(weight->fonts[i]);
    }
    free(weight->fonts);
    FcFontSetDestroy(weight->candidates);
}

void typeface_close(Typeface *typeface) {
    if (typeface == NULL) {
        return;
    }
    for (int i = 0; i < WEIGHTS; i++) {
        close_weight(&typeface->weights[i]);
    }
    if (typeface->config != NULL) {
        FcConfigDestroy(typeface->config);
    }
    TTF_Quit();
    free(typeface);
}

static uint8_t alpha_at(const SDL_Surface *surface, int x, int y) {
    const uint8_t *row = (const uint8_t *)surface->pixels + y * surface->pitch;
    return (uint8_t)(((const uint32_t *)row)[x] >> ALPHA_SHIFT);
}

static Ink crop(const SDL_Surface *surface) {
    Ink ink = {.left = surface->w, .top = surface->h};
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (alpha_at(surface, x, y) > 0) {
                ink.left = min_int(ink.left, x);
                ink.top = min_int(ink.top, y);
                right = max_int(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    ink.width = max_int(0, right - ink.left);
    ink.height = max_int(0, bottom - ink.top);
    ink.coverage = NEW_ARRAY(uint8_t, ink.width * ink.height + 1);
    for (int y = 0; y < ink.height; y++) {
        for (int x = 0; x < ink.width; x++) {
            ink.coverage[y * ink.width + x] = alpha_at(surface, ink.left + x, ink.top + y);
        }
    }
    return ink;
}

Ink typeface_ink(Typeface *typeface, const char *cluster, bool bold) {
    Weight *weight = &typeface->weights[bold];
    int32_t character = first_character(cluster);
    TTF_Font *font = font_with(weight, character);
    if (font == NULL) {
        font = font_with(weight, 'A'); /* which draws its box for a missing letter */
    }
    const Script *script = script_of(character);
    TTF_SetFontScriptName(font, script ? script->tag : "Zyyy");
    TTF_SetFontDirection(font,
                         script && script->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, cluster, (SDL_Color){255, 255, 255, 255});
    if (surface == NULL) {
        return (Ink){0};
    }
    Ink ink = crop(surface);
    ink.advance = surface->w;
    /* The surface grows to hold what reaches left of the pen, or above the ascent. */
    int min_x = 0;
    int max_y = 0;
    int advance = 0;
    TTF_GlyphMetrics32(font, (Uint32)character, &min_x, NULL, NULL, &max_y, &advance);
    ink.top -= max_int(TTF_FontAscent(font), max_y);
    if (cluster[1] == '\0') {
        ink.left += min_int(min_x, 0);
        ink.advance = advance;
    }
    SDL_FreeSurface(surface);
    return ink;
}

int typeface_kerning_px(Typeface *typeface, char before, char after, bool bold) {
    TTF_Font *font = font_with(&typeface->weights[bold], 'A');
    return TTF_GetFontKerningSizeGlyphs32(font, (Uint32)before, (Uint32)after);
}
