#include "shared/core/wire.h"

#include "shared/core/text.h"

#include <assert.h>
#include <endian.h>
#include <limits.h>
#include <string.h>

enum { WORD_BITS = 32, WINDOW_BITS = 64, LENGTH_ORDER = 7 };

static size_t bytes_for(size_t bits) {
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

static int width_of(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

Wire wire_reader(Bytes bytes) {
    return (Wire){.source = bytes.data, .capacity_bits = bytes.size * CHAR_BIT, .reading = true};
}

Wire wire_writer(uint8_t *target, size_t capacity) {
    return (Wire){.target = target, .capacity_bits = capacity * CHAR_BIT};
}

Wire wire_appender(Buffer *buffer) {
    size_t bits = buffer->size * CHAR_BIT;
    return (Wire){
        .target = buffer->data, .growing = buffer, .capacity_bits = bits, .position_bits = bits};
}

bool wire_ok(const Wire *wire) {
    return !wire->failed;
}

bool wire_finished(const Wire *wire) {
    return !wire->failed && (!wire->reading || wire_size(wire) == bytes_for(wire->capacity_bits));
}

size_t wire_size(const Wire *wire) {
    return bytes_for(wire->position_bits);
}

void wire_require(Wire *wire, bool condition) {
    wire->failed |= !condition;
}

void wire_rewind(Wire *wire, size_t position_bits) {
    wire->failed = false;
    wire->position_bits = position_bits;
    if (position_bits % CHAR_BIT) {
        wire->target[position_bits / CHAR_BIT] &= (uint8_t)((1U << position_bits % CHAR_BIT) - 1);
    }
}

static bool make_room(Wire *wire, size_t bits) {
    size_t end_bits = wire->position_bits + bits;
    if (wire->growing && !wire->failed && end_bits > wire->capacity_bits) {
        buffer_extend(wire->growing, bytes_for(end_bits) - wire->growing->size);
        wire->target = wire->growing->data;
        wire->capacity_bits = wire->growing->size * CHAR_BIT;
    }
    wire_require(wire, end_bits <= wire->capacity_bits);
    return !wire->failed;
}

/* Away from the end, which is nearly always, one load or store of a whole window does. */
static inline bool window_fits(const Wire *wire) {
    return !wire->failed && wire->position_bits + WINDOW_BITS <= wire->capacity_bits;
}

static void put_bytewise(Wire *wire, uint32_t value, int count) {
    if (count == 0 || !make_room(wire, (size_t)count)) {
        return;
    }
    size_t first = wire->position_bits / CHAR_BIT;
    size_t shift = wire->position_bits % CHAR_BIT;
    uint64_t window = ((uint64_t)value << shift) | (shift ? wire->target[first] : 0U);
    wire->position_bits += (size_t)count;
    for (size_t i = first; i < wire_size(wire); i++) {
        wire->target[i] = (uint8_t)window;
        window >>= CHAR_BIT;
    }
}

static inline void put_bits(Wire *wire, uint32_t value, int count) {
    wire_require(wire, (uint64_t)value >> count == 0);
    if (!window_fits(wire)) {
        put_bytewise(wire, value, count);
        return;
    }
    uint8_t *first = wire->target + wire->position_bits / CHAR_BIT;
    size_t shift = wire->position_bits % CHAR_BIT;
    uint64_t window = htole64(((uint64_t)value << shift) | (shift ? *first : 0U));
    memcpy(first, &window, sizeof window);
    wire->position_bits += (size_t)count;
}

static uint32_t take_bytewise(Wire *wire, int count) {
    if (count == 0 || !make_room(wire, (size_t)count)) {
        return 0;
    }
    size_t first = wire->position_bits / CHAR_BIT;
    size_t shift = wire->position_bits % CHAR_BIT;
    uint64_t window = 0;
    wire->position_bits += (size_t)count;
    for (size_t i = wire_size(wire); i > first; i--) {
        window = (window << CHAR_BIT) | wire->source[i - 1];
    }
    return (uint32_t)((window >> shift) & ((UINT64_C(1) << count) - 1));
}

static inline uint32_t take_bits(Wire *wire, int count) {
    if (!window_fits(wire)) {
        return take_bytewise(wire, count);
    }
    uint64_t window = 0;
    size_t shift = wire->position_bits % CHAR_BIT;
    memcpy(&window, wire->source + wire->position_bits / CHAR_BIT, sizeof window);
    wire->position_bits += (size_t)count;
    return (uint32_t)((le64toh(window) >> shift) & ((UINT64_C(1) << count) - 1));
}

void wire_splice(Wire *wire, Bytes written, size_t bits) {
    Wire piece = wire_reader(written);
    while (piece.position_bits < bits && wire_ok(&piece)) {
        size_t left = bits - piece.position_bits;
        int count = left < WORD_BITS ? (int)left : WORD_BITS;
        put_bits(wire, take_bits(&piece, count), count);
    }
    wire_require(wire, wire_ok(&piece));
}

void wire_bits(Wire *wire, uint32_t *value, int count) {
    if (wire->reading) {
        *value = take_bits(wire, count);
    } else {
        put_bits(wire, *value, count);
    }
}

void wire_align(Wire *wire) {
    uint32_t padding = 0;
    wire_bits(wire, &padding, (int)(wire_size(wire) * CHAR_BIT - wire->position_bits));
    wire_require(wire, padding == 0);
}

void wire_bool(Wire *wire, bool *value) {
    if (wire->reading) {
        *value = take_bits(wire, 1);
    } else {
        put_bits(wire, *value, 1);
    }
}

void wire_u16(Wire *wire, uint16_t *value) {
    if (wire->reading) {
        *value = (uint16_t)take_bits(wire, WORD_BITS / 2);
    } else {
        put_bits(wire, *value, WORD_BITS / 2);
    }
}

void wire_u32(Wire *wire, uint32_t *value) {
    wire_bits(wire, value, WORD_BITS);
}

void wire_u64(Wire *wire, uint64_t *value) {
    if (wire->reading) {
        uint64_t low = take_bits(wire, WORD_BITS);
        *value = ((uint64_t)take_bits(wire, WORD_BITS) << WORD_BITS) | low;
    } else {
        put_bits(wire, (uint32_t)*value, WORD_BITS);
        put_bits(wire, (uint32_t)(*value >> WORD_BITS), WORD_BITS);
    }
}

void wire_i64(Wire *wire, int64_t *value) {
    wire_u64(wire, (uint64_t *)value);
}

void wire_int(Wire *wire, int32_t *value, int32_t min, int32_t max) {
    uint32_t span = (uint32_t)max - (uint32_t)min;
    uint32_t offset = wire->reading ? 0 : (uint32_t)*value - (uint32_t)min;
    wire_bits(wire, &offset, width_of(span));
    wire_require(wire, offset <= span);
    if (wire->reading) {
        *value = wire->failed ? min : (int32_t)((uint32_t)min + offset);
    }
}

/* value + 2^order has order + extra + 1 bits. They go as `extra` zeroes, a one, and then that
 * number without its top bit. */
static void put_small(Wire *wire, uint32_t value, int order) {
    uint64_t biased = value + (UINT64_C(1) << order);
    int width = width_of(biased >> 1);
    int extra = width - order;
    uint64_t rest = biased - (UINT64_C(1) << width);
    if (extra + 1 + width <= WORD_BITS) {
        put_bits(wire, (uint32_t)((rest << 1 | 1) << extra), extra + 1 + width);
        return;
    }
    put_bits(wire, 0, extra);
    put_bits(wire, 1, 1);
    put_bits(wire, (uint32_t)rest, width);
}

static uint32_t take_small(Wire *wire, int order) {
    int width = order;
    while (!take_bits(wire, 1) && !wire->failed) {
        wire_require(wire, width < WORD_BITS);
        width += width < WORD_BITS;
    }
    uint64_t number = ((UINT64_C(1) << width) | take_bits(wire, width)) - (UINT64_C(1) << order);
    wire_require(wire, number <= UINT32_MAX);
    return wire->failed ? 0 : (uint32_t)number;
}

void wire_small(Wire *wire, uint32_t *value, int order) {
    assert(order >= 0 && order < WORD_BITS);
    if (wire->reading) {
        *value = take_small(wire, order);
    } else {
        put_small(wire, *value, order);
    }
}

void wire_small_signed(Wire *wire, int32_t *value, int order) {
    uint32_t folded = 0;
    if (!wire->reading) {
        folded = ((uint32_t)*value << 1) ^ (*value < 0 ? UINT32_MAX : 0);
    }
    wire_small(wire, &folded, order);
    if (wire->reading) {
        *value = (int32_t)((folded >> 1) ^ ((folded & 1) ? UINT32_MAX : 0));
    }
}

void wire_float(Wire *wire, float *value, float min, float max) {
    float number = wire->reading ? 0.0f : *value;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    wire_u32(wire, &bits);
    memcpy(&number, &bits, sizeof bits);
    wire_require(wire, number >= min && number <= max);
    if (wire->reading) {
        *value = wire->failed ? min : number;
    }
}

/* Writes `bytes`, or points them at as many bytes of the source. */
static void wire_span(Wire *wire, Bytes *bytes) {
    wire_align(wire);
    if (bytes->size == 0 || !make_room(wire, bytes->size * CHAR_BIT)) {
        return;
    }
    if (wire->reading) {
        bytes->data = wire->source + wire_size(wire);
    } else {
        memcpy(wire->target + wire_size(wire), bytes->data, bytes->size);
    }
    wire->position_bits += bytes->size * CHAR_BIT;
}

void wire_bytes(Wire *wire, uint8_t *bytes, size_t size) {
    Bytes span = {bytes, size};
    wire_span(wire, &span);
    if (wire->reading && wire->failed) {
        memset(bytes, 0, size);
    } else if (wire->reading) {
        memmove(bytes, span.data, size);
    }
}

void wire_blob(Wire *wire, Bytes *blob, size_t size_max) {
    Bytes span = wire->reading ? (Bytes){0} : *blob;
    uint32_t size = (uint32_t)span.size;
    wire_align(wire);
    wire_small(wire, &size, LENGTH_ORDER);
    wire_require(wire, size <= size_max);
    span.size = size;
    wire_span(wire, &span);
    if (wire->reading) {
        *blob = wire->failed ? (Bytes){0} : span;
    }
}

void wire_text(Wire *wire, char *text, size_t size) {
    Bytes blob = wire->reading ? (Bytes){0} : bytes_of_text(text);
    wire_blob(wire, &blob, size - 1);
    if (wire->reading) {
        if (blob.data) {
            memcpy(text, blob.data, blob.size);
        }
        text[blob.size] = '\0';
    }
    wire_require(wire, strlen(text) == blob.size && text_is_printable(text));
    if (wire->reading && wire->failed) {
        text[0] = '\0';
    }
}
