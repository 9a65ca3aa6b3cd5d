#include "client/views/raft/wings.h"

#include "client/render/camera.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"

/* Loop n has 2^n pairs of wings: those of loop n - 1, and as many again. */
enum { THICKNESSES = 7, LOOP_SAMPLES = 2 * SAMPLE_HZ, BEATS_MIN = 11, BEATS_MAX = 17 };

/* Beyond the deck's edge, that still counts as overhead. */
static const float OVERHEAD_M = 1.0f;
/* A group keeps its loop until its count is this many doublings from it, so as not to dither. */
static const float STICKINESS = 0.7f;
static const float FADE_S = 0.12f;
static const float SILENCE = 1e-3f;
static const float RANGE_M = 5.0f;
static const float LOOP_PEAK = 0.9f;
static const float ONE_BAT_GAIN = 0.2f;
static const float GAIN_PER_DOUBLING = 0.035f;

static const Tone wingbeat[] = {
    {WAVE_NOISE, 0.9f, .attack_s = 0.012f, .length_s = 0.07f, .cutoff_hz = 2600,
     .end_cutoff_hz = 500},
    {WAVE_SINE, 0.2f, 170, 90, .attack_s = 0.008f, .length_s = 0.05f},
};
static const Tone squeak[] = {{WAVE_SINE, 0.12f, 7200, 4300, .length_s = 0.06f}};

typedef struct {
    Voice voice;
    int thickness;
    Emitter emitter;
} Group;

struct Wings {
    Audio *audio;
    Sound loops[THICKNESSES];
    Group groups[WING_GROUPS];
};

static WingGroup group_of(const Deck *deck, Vec3 bat) {
    if (vec3_distance(deck_clamp(deck, bat, 0.0f), bat) <= OVERHEAD_M) {
        return WINGS_OVERHEAD;
    }
    if (fabsf(bat.x) > fabsf(bat.z)) {
        return bat.x > 0.0f ? WINGS_STARBOARD : WINGS_PORT;
    }
    return bat.z > 0.0f ? WINGS_ASTERN : WINGS_AHEAD;
}

void wings_count(WingCensus *census, const Deck *deck, Vec3 bat) {
    WingGroup group = group_of(deck, bat);
    census->counts[group]++;
    census->means[group] =
        vec3_lerp(census->means[group], bat, 1.0f / (float)census->counts[group]);
}

static void mix_in(float *loop, Samples sound, int start, float gain) {
    for (int i = 0; i < sound.count; i++) {
        loop[(start + i) % LOOP_SAMPLES] += gain * sound.samples[i];
    }
}

static void add_pair(float *loop, Samples beat, Samples cry, Random *random) {
    int beats = BEATS_MIN + random_below(random, BEATS_MAX - BEATS_MIN + 1);
    int start = random_below(random, LOOP_SAMPLES);
    for (int i = 0; i < beats; i++) {
        mix_in(loop, beat, start + i * LOOP_SAMPLES / beats, random_between(random, 0.7f, 1.0f));
    }
    mix_in(loop, cry, random_below(random, LOOP_SAMPLES), 1.0f);
}

static Samples levelled(const float *loop) {
    Samples sound = {NEW_ARRAY(float, LOOP_SAMPLES), LOOP_SAMPLES};
    float peak = SILENCE;
    for (int i = 0; i < LOOP_SAMPLES; i++) {
        peak = max_float(peak, fabsf(loop[i]));
    }
    for (int i = 0; i < LOOP_SAMPLES; i++) {
        sound.samples[i] = loop[i] * LOOP_PEAK / peak;
    }
    return sound;
}

static void make_loops(Wings *wings) {
    Samples beat = synth_once(wingbeat, COUNT_OF(wingbeat));
    Samples cry = synth_once(squeak, COUNT_OF(squeak));
    float *loop = NEW_ARRAY(float, LOOP_SAMPLES);
    Random random = random_seeded(0, 0);
    int pairs = 0;
    for (int thickness = 0; thickness < THICKNESSES; thickness++) {
        for (; pairs < 1 << thickness; pairs++) {
            add_pair(loop, beat, cry, &random);
        }
        wings->loops[thickness] = audio_add(wings->audio, levelled(loop));
    }
    free(loop);
    free(cry.samples);
    free(beat.samples);
}

Wings *wings_create(Audio *audio) {
    Wings *wings = NEW(Wings);
    wings->audio = audio;
    make_loops(wings);
    for (int i = 0; i < WING_GROUPS; i++) {
        /* Each at a pitch of its own, or they would beat as one. */
        Emitter emitter = {.pitch = 0.9f + 0.05f * (float)i, .range_m = RANGE_M};
        wings->groups[i] = (Group){audio_start(audio, wings->loops[0]), 0, emitter};
    }
    return wings;
}

void wings_destroy(Wings *wings) {
    for (int i = 0; i < WING_GROUPS; i++) {
        audio_stop(wings->audio, wings->groups[i].voice);
    }
    for (int thickness = 0; thickness < THICKNESSES; thickness++) {
        audio_remove(wings->audio, wings->loops[thickness]);
    }
    free(wings);
}

/* Returns the gain for so many bats. */
static float thicken(Wings *wings, Group *group, int count) {
    float doublings = min_float(log2f((float)count), THICKNESSES - 1);
    if (fabsf(doublings - (float)group->thickness) > STICKINESS) {
        group->thickness = (int)lroundf(doublings);
        audio_exchange(wings->audio, group->voice, wings->loops[group->thickness]);
    }
    return ONE_BAT_GAIN + GAIN_PER_DOUBLING * doublings;
}

void wings_sound(Wings *wings, const WingCensus *census, float volume, float dt_s) {
    for (int i = 0; i < WING_GROUPS; i++) {
        Group *group = &wings->groups[i];
        float gain = 0.0f;
        if (census->counts[i] > 0) {
            gain = thicken(wings, group, census->counts[i]);
            group->emitter.position = census->means[i];
        }
        group->emitter.gain = lerp(group->emitter.gain, gain, ease_share(dt_s, FADE_S));
        Emitter heard = group->emitter;
        heard.gain = heard.gain > SILENCE ? heard.gain * volume : 0.0f;
        audio_steer(wings->audio, group->voice, &heard);
    }
}
