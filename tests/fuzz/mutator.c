/* Most of libFuzzer's mutations move bytes, which few formats survive. These keep the shape of an
 * input, and take turns with those. */
#include "shared/core/random.h"
#include "tests/fuzz/fuzz.h"

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

typedef struct {
    uint8_t *data;
    size_t size;
    size_t size_max;
    Random random;
} Mutant;

typedef struct {
    size_t start;
    size_t end;
} Stretch;

static size_t anywhere(Mutant *mutant) {
    return random_next(&mutant->random) % mutant->size;
}

/* False if there is no room. */
static bool replace(Mutant *mutant, Stretch old, Bytes bytes) {
    size_t size = mutant->size - (old.end - old.start) + bytes.size;
    if (size > mutant->size_max || size == 0) {
        return false;
    }
    memmove(mutant->data + old.start + bytes.size, mutant->data + old.end, mutant->size - old.end);
    memmove(mutant->data + old.start, bytes.data, bytes.size);
    mutant->size = size;
    return true;
}

static bool change_a_byte(Mutant *mutant) {
    uint8_t *byte = &mutant->data[anywhere(mutant)];
    uint64_t bits = random_next(&mutant->random);
    *byte = bits & 1 ? *byte ^ (1 << (bits >> 1) % 8) : to_an_end(bits >> 1);
    return true;
}

static bool change_a_number(Mutant *mutant) {
    static const char *const numbers[] = {"0",
                                          "1",
                                          "2",
                                          "8",
                                          "0.001",
                                          "0.5",
                                          "59",
                                          "255",
                                          "1000",
                                          "65536",
                                          "2147483647",
                                          "1e-40",
                                          "1e39",
                                          "1e999",
                                          "-1",
                                          "-0",
                                          "4294967296",
                                          "9223372036854775807",
                                          "-9223372036854775808"};
    Stretch number = {anywhere(mutant)};
    while (number.start < mutant->size && !isdigit(mutant->data[number.start])) {
        number.start++;
    }
    while (number.start > 0 && isdigit(mutant->data[number.start - 1])) {
        number.start--;
    }
    number.end = number.start;
    while (number.end < mutant->size &&
           (isdigit(mutant->data[number.end]) || mutant->data[number.end] == '.')) {
        number.end++;
    }
    const char *other = numbers[random_below(&mutant->random, COUNT_OF(numbers))];
    return number.end > number.start && replace(mutant, number, bytes_of_text(other));
}

/* From one mark to the next. False if no mark follows the place chosen. */
static bool choose_part(Mutant *mutant, Stretch *part) {
    size_t from = anywhere(mutant);
    const uint8_t *end = mutant->data + mutant->size;
    const uint8_t *mark = memmem(mutant->data + from, mutant->size - from, MARK, MARK_BYTES);
    if (!mark) {
        return false;
    }
    const uint8_t *next = memmem(mark + 1, (size_t)(end - mark - 1), MARK, MARK_BYTES);
    *part = (Stretch){(size_t)(mark - mutant->data), (size_t)((next ? next : end) - mutant->data)};
    return true;
}

static bool copy_or_drop_a_part(Mutant *mutant) {
    Stretch part;
    Stretch place;
    if (!choose_part(mutant, &part)) {
        return false;
    }
    if (!choose_part(mutant, &place) || random_below(&mutant->random, 3) == 0) {
        return replace(mutant, part, bytes_of_text(""));
    }
    Buffer copy = {0};
    buffer_append(&copy, mutant->data + part.start, part.end - part.start);
    bool copied = replace(mutant, (Stretch){place.end, place.end}, buffer_bytes(&copy));
    buffer_free(&copy);
    return copied;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    static bool (*const ways[])(Mutant *) = {change_a_byte, change_a_byte, change_a_number,
                                             copy_or_drop_a_part};
    Mutant mutant = {data, size, size_max, random_seeded(seed, 0)};
    int way = random_below(&mutant.random, COUNT_OF(ways) + 2);
    bool changed = size > 0 && size <= size_max && way < COUNT_OF(ways) && ways[way](&mutant);
    return changed ? mutant.size : LLVMFuzzerMutate(data, size, size_max);
}
