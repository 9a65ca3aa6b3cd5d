/* wire.h: a stream of bits, lowest first, that one function can both read and write:
 *
 *     void wire_lap(Wire *wire, Lap *lap) {
 *         wire_int(wire, &lap->number, 1, LAPS_MAX);
 *         wire_u32(wire, &lap->time_ms);
 *     }
 *
 * The first overrun or value out of range fails the stream. From then on writes do nothing and
 * reads give the lowest value allowed, so a count that was read is always safe to loop over.
 * Read into a temporary, and use it only if wire_finished. Writing never changes the values. */
#pragma once

#include "shared/core/buffer.h"

typedef struct {
    const uint8_t *source; /* when reading */
    uint8_t *target;       /* when writing */
    Buffer *growing;       /* when appending */
    size_t capacity_bits;
    size_t position_bits;
    bool reading;
    bool failed;
} Wire;

Wire wire_reader(Bytes bytes);
/* It may clear bytes past those it writes, within the capacity. */
Wire wire_writer(uint8_t *target, size_t capacity);
/* Writes after what the buffer holds, without limit. */
Wire wire_appender(Buffer *buffer);

bool wire_ok(const Wire *wire);
/* Nothing failed, and no whole byte is left unread. */
bool wire_finished(const Wire *wire);
/* Bytes read or written so far. */
size_t wire_size(const Wire *wire);
/* Fails the stream unless `condition` holds. */
void wire_require(Wire *wire, bool condition);
/* Takes back what a writer wrote after `position_bits`, along with any failure. */
void wire_rewind(Wire *wire, size_t position_bits);
void wire_align(Wire *wire);
/* Writes the first `bits` of what another writer wrote. */
void wire_splice(Wire *wire, Bytes written, size_t bits);

/* 0 to 32 bits. */
void wire_bits(Wire *wire, uint32_t *value, int count);
void wire_bool(Wire *wire, bool *value);
void wire_u16(Wire *wire, uint16_t *value);
void wire_u32(Wire *wire, uint32_t *value);
void wire_u64(Wire *wire, uint64_t *value);
void wire_i64(Wire *wire, int64_t *value);
/* As `value - min`, in the fewest bits that hold `max - min`. */
void wire_int(Wire *wire, int32_t *value, int32_t min, int32_t max);
/* The same for an enum or other small integer of any type. */
#define WIRE_ENUM(wire, value, count)                                                              \
    do {                                                                                           \
        int32_t wired = (int32_t)(value);                                                          \
        wire_int((wire), &wired, 0, (count)-1);                                                    \
        if ((wire)->reading) {                                                                     \
            (value) = (__typeof__(value))wired;                                                    \
        }                                                                                          \
    } while (0)
/* Small numbers in few bits: an exponential Golomb code of this order. */
void wire_small(Wire *wire, uint32_t *value, int order);
/* The same, with 0, -1, 1, -2... taken as 0, 1, 2, 3... */
void wire_small_signed(Wire *wire, int32_t *value, int order);
/* All 32 bits. NaN is out of every range. */
void wire_float(Wire *wire, float *value, float min, float max);

/* The next three start on a whole byte. */
void wire_bytes(Wire *wire, uint8_t *bytes, size_t size);
/* A length, then the bytes. What is read points into the source. */
void wire_blob(Wire *wire, Bytes *blob, size_t size_max);
/* A blob of printable UTF-8 (text_is_printable) that fits `size` with its NUL. */
void wire_text(Wire *wire, char *text, size_t size);
