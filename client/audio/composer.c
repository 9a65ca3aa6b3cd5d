#include "client/audio/composer.h"

#include "client/audio/tunes.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"

enum { BLOCK = COMPOSER_BLOCK_FRAMES, PLAYERS_MAX = 40, ECHO_FRAMES = SAMPLE_HZ / 3 };
enum { CHORD_NOTES = 3, OCTAVE_SEMITONES = 12, PHRASE_BARS = 4 };
/* The melody's range, in places of the scale above the chord's root. */
enum { MELODY_LOW = -2, MELODY_HIGH = 7 };
/* One verse in this many begins without drums, for relief. */
enum { VERSES_PER_BREAK = 4 };
#define SOFT_HIT 0.5f
#define ORNAMENT_CHANCE 0.55f
#define ECHO_FEEDBACK 0.4f
/* Far too quiet to hear. It keeps the echo from decaying into denormals, which are slow. */
#define ECHO_FLOOR 1e-12f
/* What is left of the last tune fades by this much each sample. */
#define HANDOVER_FADE (1.0f / (0.6f * SAMPLE_HZ))

typedef struct {
    Note note;
    const Part *part;
    float level;
    bool leaving;
} Player;

typedef struct {
    int place; /* in the scale, above the chord's root */
    bool ornamented;
} MelodyStep;

struct Composer {
    Tune tune;
    int step;          /* the next, counted from the start of the tune */
    float wait_frames; /* until that */
    uint64_t verse;    /* counts on through changes of tune, so no race has the last one's melody */
    MelodyStep melody[BAR_STEPS];
    Random noise;
    Player players[PLAYERS_MAX];
    float echoes[ECHO_FRAMES][2];
    int echo_at;
};

typedef struct {
    float sides[BLOCK][2];
    float to_echo[BLOCK];
} Mix;

Composer *composer_create(void) {
    return NEW(Composer);
}

/* `place` may be up to an octave below the key. */
static float scale_hz(const Style *style, int place) {
    int octave = (place + SCALE_NOTES) / SCALE_NOTES - 1;
    int semitones = octave * OCTAVE_SEMITONES + style->scale[place - octave * SCALE_NOTES];
    return style->key_hz * exp2f((float)semitones / OCTAVE_SEMITONES);
}

static int chord_place(int note) {
    return note / CHORD_NOTES * SCALE_NOTES + note % CHORD_NOTES * 2;
}

static int nearest_in_chord(int place) {
    return place >= MELODY_HIGH - 1 ? SCALE_NOTES : max_int(place, 0) / 2 * 2;
}

/* A verse has one motif, which follows the chords. Every second bar answers it, and the last of a
 * phrase answers differently. Notes move by small steps, and land on the chord on each beat. */
static void compose_bar(Composer *composer, int bar) {
    int variation = bar % 2 == 0 ? 0 : bar % PHRASE_BARS;
    Random random = random_seeded(composer->verse, (uint64_t)variation);
    int place = chord_place(random_below(&random, CHORD_NOTES));
    for (int step = 0; step < BAR_STEPS; step++) {
        place = clamp_int(place + random_below(&random, 5) - 2, MELODY_LOW, MELODY_HIGH);
        place = step % BEAT_STEPS == 0 ? nearest_in_chord(place) : place;
        composer->melody[step] = (MelodyStep){place, random_chance(&random, ORNAMENT_CHANCE)};
    }
}

/* With every player busy the note is left out, for cutting one short would click. */
static void strike(Composer *composer, const Part *part, float hz_scale, float level) {
    for (Player *player = composer->players; player < composer->players + PLAYERS_MAX; player++) {
        if (note_is_over(&player->note) || player->level <= 0.0f) {
            *player = (Player){.note = {.tone = part->tone}, .part = part, .level = level};
            player->note.tone.hz *= hz_scale;
            player->note.oscillator.noise = random_seeded(random_next(&composer->noise), 0);
            return;
        }
    }
}

static void play_part(Composer *composer, const Style *style, const Part *part) {
    int step = composer->step % BAR_STEPS;
    int root = style->chords[composer->step / BAR_STEPS % VERSE_BARS];
    char mark = part->steps[step];
    if (mark == '.') {
        return;
    }
    switch (part->role) {
    case ROLE_DRUM:
        strike(composer, part, 1.0f, mark == 'o' ? SOFT_HIT : 1.0f);
        break;
    case ROLE_CHORD:
        strike(composer, part, scale_hz(style, root + chord_place(mark - '0')), 1.0f);
        break;
    case ROLE_PAD:
        for (int note = 0; note < CHORD_NOTES; note++) {
            strike(composer, part, scale_hz(style, (root + chord_place(note)) % SCALE_NOTES), 1.0f);
        }
        break;
    case ROLE_MELODY:
        if (mark == 'x' || composer->melody[step].ornamented) {
            strike(composer, part, scale_hz(style, root + composer->melody[step].place), 1.0f);
        }
        break;
    }
}

static void change_tune(Composer *composer, Tune tune) {
    composer->tune = tune;
    composer->step = 0;
    for (int i = 0; i < PLAYERS_MAX; i++) {
        composer->players[i].leaving = true;
    }
}

static void take_step(Composer *composer, Music music) {
    if (music.tune != composer->tune && composer->step % BEAT_STEPS == 0) {
        change_tune(composer, music.tune);
    }
    const Style *style = tune_style(composer->tune);
    int bar = composer->step / BAR_STEPS;
    if (composer->step % BAR_STEPS == 0) {
        composer->verse += bar % VERSE_BARS == 0;
        compose_bar(composer, bar);
    }
    bool in_break = bar / VERSE_BARS == VERSES_PER_BREAK - 1 && bar % VERSE_BARS < PHRASE_BARS &&
                    music.energy != ENERGY_CLIMAX;
    for (int i = 0; i < PARTS_MAX && style->parts[i].steps != NULL; i++) {
        const Part *part = &style->parts[i];
        if (part->joins_at <= music.energy && !(in_break && part->role == ROLE_DRUM)) {
            play_part(composer, style, part);
        }
    }
    float step_frames = SAMPLE_HZ * 60.0f / (style->beats_per_minute * BEAT_STEPS);
    composer->wait_frames +=
        step_frames * (1.0f + (composer->step % 2 ? -style->swing : style->swing));
    composer->step = (composer->step + 1) % (VERSES_PER_BREAK * VERSE_BARS * BAR_STEPS);
}

static void mix_player(Player *player, Mix *mix) {
    float samples[BLOCK];
    note_play(&player->note, samples, BLOCK);
    float fade = player->leaving ? HANDOVER_FADE : 0.0f;
    for (int i = 0; i < BLOCK; i++) {
        player->level = max_float(player->level - fade, 0.0f);
        float sample = samples[i] * player->level;
        mix->sides[i][0] += sample * (1.0f - player->part->pan);
        mix->sides[i][1] += sample * (1.0f + player->part->pan);
        mix->to_echo[i] += sample * player->part->echo;
    }
}

/* Adds an echo that bounces from side to side, and rounds off the peaks. */
static void finish_block(Composer *composer, const Mix *mix, float *frames) {
    for (int i = 0; i < BLOCK; i++) {
        float *echo = composer->echoes[composer->echo_at];
        for (int side = 0; side < 2; side++) {
            float sample = mix->sides[i][side] + echo[side];
            frames[2 * i + side] = MUSIC_PEAK * sample / sqrtf(1.0f + sample * sample);
        }
        float left = echo[0];
        echo[0] = ECHO_FEEDBACK * (mix->to_echo[i] + echo[1]) + ECHO_FLOOR;
        echo[1] = left;
        composer->echo_at = (composer->echo_at + 1) % ECHO_FRAMES;
    }
}

void composer_play(Composer *composer, Music music, float *frames, int block_count) {
    for (int block = 0; block < block_count; block++) {
        if (composer->wait_frames <= 0.0f) {
            take_step(composer, music);
        }
        composer->wait_frames -= BLOCK;
        Mix mix = {0};
        for (int i = 0; i < PLAYERS_MAX; i++) {
            if (!note_is_over(&composer->players[i].note)) {
                mix_player(&composer->players[i], &mix);
            }
        }
        finish_block(composer, &mix, frames + (ptrdiff_t)block * 2 * BLOCK);
    }
}
