/* fuzz.h: a target feeds bytes to one of the project's parsers and to the code behind it.
 * docs/testing.md says how to run them.
 *
 * An input is a list of parts with a mark between them, so that a mutation which changes the
 * length of one part spoils no other. Every byte string is some input. */
#pragma once

#include "tests/fuzz/stock.h"

#define MARK "<#>"
enum { MARK_BYTES = sizeof MARK - 1, PARTS_MAX = 1024 };

/* Each part is an allocation of its own, so ASan sees a read past its end. */
typedef struct {
    Bytes parts[PARTS_MAX];
    int count;
} Feed;

/* Empty past the last. */
Bytes feed_part(const Feed *feed, int index);
/* Takes a byte off the front; 0 once there is none. */
uint8_t take_byte(Bytes *bytes);
/* A C string, which ends at the first NUL. Release it by free. */
char *text_of(Bytes bytes);
/* In a folder that is emptied after each input. */
Path write_bytes(const Path *folder, const char *name, Bytes bytes);
/* 0 gives `low`, 255 gives `high`, and the bytes near those give values very near them. */
double spread(uint8_t byte, double low, double high);
/* Such a byte from random bits: half of them are 0 or 255. */
uint8_t to_an_end(uint64_t bits);

/* Valid inputs, which a target makes with the project's own code. */
typedef struct {
    const char *folder;
    Buffer input;
    int part_count;
    int count;
} Seeds;

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

void seed_part(Seeds *seeds, Bytes part);
/* A part that opens with a byte. */
void seed_tagged(Seeds *seeds, uint8_t tag, Bytes rest);
/* The parts so far are one input. */
void seed_end(Seeds *seeds);

typedef struct {
    const char *name;
    /* Optional. Makes what every input shares and none changes: `run` and `seed` get it. */
    void *(*prepare)(void);
    void (*seed)(void *shared, Seeds *seeds);
    /* True if the input got past every check to the code behind. Every seed must. */
    bool (*run)(void *shared, const Feed *feed);
    int short_runs; /* after the seeds, in the short form */
} FuzzTarget;

/* A target lists itself, as a TEST does. */
#define FUZZ_TARGET(id, ...)                                                                       \
    static const FuzzTarget id##_target = {.name = #id, __VA_ARGS__};                              \
    static const FuzzTarget *const id##_entry __attribute__((used, section("fuzz_targets"))) =     \
        &id##_target

/* For driver.c. */
void feed_open(Feed *feed, Bytes input);
void feed_close(Feed *feed);
