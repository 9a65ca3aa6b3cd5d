#include "client/views/raft/noises.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"

enum {
    VOICE_NIGHT,
    VOICE_DREAD,
    VOICE_WATER,                                 /* one on each side of the bow */
    VOICE_FIRE = VOICE_WATER + 2,                /* one for each column and half of the deck */
    VOICE_SPRAY = VOICE_FIRE + 2 * DECK_COLUMNS, /* one for each seat */
    VOICE_COUNT = VOICE_SPRAY + RAFT_SEATS,
};

/* As loud as the mix can be and never clip. */
static const float MIX_GAIN = 1.35f;
static const float PITCH_SPREAD = 0.06f;
/* A noise is not started again this soon: a blast that kills thirty bats is one squeak. */
static const float REPEAT_S = 0.03f;
/* When the noises just started add up to more than this gain, new ones are turned down. */
static const float LOAD_MAX = 0.7f;
static const float LOAD_S = 0.12f;
static const float DREAD_FADE_S = 2.0f;

struct Noises {
    Audio *audio;
    Sound sounds[NOISE_COUNT];
    float started_s[NOISE_COUNT];
    Voice voices[VOICE_COUNT];
    Random random;
    Vec3 listener;
    float time_s;
    float volume;
    float load;
    float dread;
};

static Noise noise_of_voice(int voice) {
    if (voice >= VOICE_FIRE) {
        return voice >= VOICE_SPRAY ? NOISE_SPRAY : NOISE_FIRE;
    }
    if (voice >= VOICE_WATER) {
        return NOISE_WATER;
    }
    return voice == VOICE_NIGHT ? NOISE_NIGHT : NOISE_DREAD;
}

static Samples synthesise(const NoiseRecipe *recipe) {
    int count = 0;
    while (count < NOISE_TONES_MAX && recipe->tones[count].gain > 0.0f) {
        count++;
    }
    return recipe->loop_s > 0.0f ? synth_loop(recipe->tones, count, recipe->loop_s)
                                 : synth_once(recipe->tones, count);
}

Noises *noises_create(Audio *audio) {
    Noises *noises = NEW(Noises);
    noises->audio = audio;
    for (int noise = NOISE_NONE + 1; noise < NOISE_COUNT && !audio_is_silent(audio); noise++) {
        noises->sounds[noise] = audio_add(audio, synthesise(&noise_bank[noise]));
        noises->started_s[noise] = -REPEAT_S;
    }
    for (int voice = 0; voice < VOICE_COUNT; voice++) {
        noises->voices[voice] = audio_start(audio, noises->sounds[noise_of_voice(voice)]);
    }
    return noises;
}

void noises_destroy(Noises *noises) {
    for (int voice = 0; voice < VOICE_COUNT; voice++) {
        audio_stop(noises->audio, noises->voices[voice]);
    }
    for (int noise = 0; noise < NOISE_COUNT; noise++) {
        audio_remove(noises->audio, noises->sounds[noise]);
    }
    free(noises);
}

void noises_play(Noises *noises, Noise noise, Vec3 position) {
    if (noise == NOISE_NONE || noises->time_s - noises->started_s[noise] < REPEAT_S) {
        return;
    }
    const NoiseRecipe *recipe = &noise_bank[noise];
    bool placed = recipe->range_m > 0.0f;
    float distance_m = max_float(vec3_distance(position, noises->listener), recipe->range_m);
    noises->load += recipe->gain * (placed ? recipe->range_m / distance_m : 1.0f);
    noises->started_s[noise] = noises->time_s;
    float spread = placed ? PITCH_SPREAD : 0.0f;
    Emitter emitter = {.gain =
                           recipe->gain * noises->volume * min_float(LOAD_MAX / noises->load, 1.0f),
                       .pitch = 1.0f + random_between(&noises->random, -spread, spread),
                       .range_m = recipe->range_m,
                       .position = position};
    audio_play(noises->audio, noises->sounds[noise], &emitter);
}

/* Voices of one loop differ in pitch, or they would add up as one. */
static void steer(const Noises *noises, int voice, Vec3 position, float level) {
    const NoiseRecipe *recipe = &noise_bank[noise_of_voice(voice)];
    Emitter emitter = {.gain = recipe->gain * noises->volume * level,
                       .pitch = 0.85f + 0.025f * (float)voice,
                       .range_m = recipe->range_m,
                       .position = position};
    audio_steer(noises->audio, noises->voices[voice], &emitter);
}

static void steer_fires(const Noises *noises, const Moment *moment) {
    for (int voice = 0; voice < 2 * DECK_COLUMNS; voice++) {
        int fore = voice % DECK_COLUMNS + voice / DECK_COLUMNS * DECK_SECTIONS / 2;
        int aft = fore + DECK_COLUMNS;
        const RaftSection *sections = moment->things.sections;
        int worse = sections[aft].fire > sections[fore].fire ? aft : fore;
        steer(noises, VOICE_FIRE + voice, deck_section_centre(moment->deck, worse),
              sqrtf(max_float(sections[worse].fire, 0.0f)) * (1.0f - moment->doom));
    }
}

static void steer_sprays(const Noises *noises, const Moment *moment) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        Vec3 position = VEC3_ZERO;
        bool spraying = false;
        for (int index = 0; index < DECK_ITEMS; index++) {
            const RaftItem *item = &moment->things.items[index];
            if (item->spraying && item->seat == seat) {
                position = item->pose.position;
                spraying = true;
            }
        }
        steer(noises, VOICE_SPRAY + seat, position, spraying);
    }
}

void noises_follow(Noises *noises, const Moment *moment, float volume) {
    const RaftVoyage *voyage = &moment->things.voyage;
    bool fighting = voyage->boss_phase != BOSS_ABSENT && voyage->fate == VOYAGE_UNDER_WAY;
    noises->volume = MIX_GAIN * volume;
    noises->time_s = moment->time_s;
    noises->listener = moment->camera.position;
    noises->load *= 1.0f - ease_share(moment->dt_s, LOAD_S);
    noises->dread = approach(noises->dread, fighting, moment->dt_s / DREAD_FADE_S);
    audio_set_listener(noises->audio, moment->camera.position, moment->camera.rotation, VEC3_ZERO);
    steer(noises, VOICE_NIGHT, VEC3_ZERO, 1.0f - noises->dread);
    steer(noises, VOICE_DREAD, VEC3_ZERO, noises->dread);
    for (int side = 0; side < 2; side++) {
        Vec3 bow = deck_beyond(moment->deck, side ? PI / 4 : -PI / 4, 0.0f);
        steer(noises, VOICE_WATER + side, bow, 0.5f + min_float(moment->drift.z, 2.0f) / 4);
    }
    steer_fires(noises, moment);
    steer_sprays(noises, moment);
}
