/* tunes.h: the rules that each piece of music is improvised from. */
#pragma once

#include "client/audio/music.h"
#include "client/audio/synth.h"

enum { SCALE_NOTES = 7, VERSE_BARS = 8, BAR_STEPS = 16, BEAT_STEPS = 4, PARTS_MAX = 12 };

/* What a character of Part.steps means. A dot is always a rest. */
typedef enum {
    ROLE_DRUM,   /* x is a hit, and o a soft one */
    ROLE_CHORD,  /* a digit is a note of the bar's chord, upward from its root at 0 */
    ROLE_PAD,    /* x is the whole chord */
    ROLE_MELODY, /* x is an improvised note, and o is one that may be left out */
} Role;

typedef struct {
    Role role;
    Energy joins_at;
    const char *steps; /* one bar; NULL ends the parts */
    Tone tone;         /* but for a drum's, its `hz` is a multiple of the note's */
    float pan;         /* -1 is left, and 1 right */
    float echo;        /* 0 to 1 */
} Part;

typedef struct {
    float beats_per_minute;
    float swing; /* the share of a step by which every second one is late */
    float key_hz;
    int scale[SCALE_NOTES]; /* in semitones */
    int chords[VERSE_BARS]; /* each bar's root, as a place in the scale */
    Part parts[PARTS_MAX];
} Style;

const Style *tune_style(Tune tune);
