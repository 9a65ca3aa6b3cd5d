#include "client/views/raft/noises.h"
#include "client/views/raft/wings.h"
#include "shared/core/memory.h"
#include "tests/support/raft_script.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

static const Deck deck = {4, 5};

static Audio *open_audio(void) {
    Error error;
    return stage_require(audio_open_loopback(&error), &error);
}

/* Lets the sound settle, and the last of what went before die away. */
static void gather(Audio *audio, Wings *wings, Vec3 place, int bats) {
    WingCensus census = {0};
    for (int i = 0; i < bats; i++) {
        wings_count(&census, &deck, place);
    }
    wings_sound(wings, &census, 1.0f, 5.0f);
    audio_hear(audio, 0.05f);
}

TEST(bats_fall_into_four_slices_and_those_overhead) {
    WingCensus census = {0};
    const Vec3 bats[] = {{1, 3, -9}, {-3, 5, -11}, {8, 2, 1},   {0, 2, 7},
                         {-6, 2, 2}, {1, 4, 1},    {2.5f, 2, 0}};
    for (int i = 0; i < COUNT_OF(bats); i++) {
        wings_count(&census, &deck, bats[i]);
    }
    assert_memory_equal(census.counts, ((int[]){2, 1, 1, 1, 2}), sizeof census.counts);
    assert_near(vec3_distance(census.means[WINGS_AHEAD], (Vec3){-1, 4, -10}), 0, 1e-5);
    assert_near(vec3_distance(census.means[WINGS_OVERHEAD], (Vec3){1.75f, 3, 0.5f}), 0, 1e-5);
}

TEST(a_swarm_is_heard_on_its_own_side_and_turns_with_the_head) {
    Audio *audio = open_audio();
    Wings *wings = wings_create(audio);
    gather(audio, wings, (Vec3){-8, 2, 0}, 40);
    Hearing port = audio_hear(audio, 0.09f);
    gather(audio, wings, (Vec3){8, 2, 0}, 40);
    Hearing starboard = audio_hear(audio, 0.09f);
    audio_set_listener(audio, VEC3_ZERO, quat_about(VEC3_UP, PI), VEC3_ZERO);
    audio_hear(audio, 0.05f);
    Hearing turned = audio_hear(audio, 0.09f);
    assert_true(port.left > 2 * port.right && port.left > 0.003f);
    assert_true(starboard.right > 2 * starboard.left);
    assert_true(turned.left > 2 * turned.right);
    wings_destroy(wings);
    audio_close(audio);
}

/* The share of a second, in pieces of 10 ms, that is nearly silent; and its loudness. */
static float gaps_in(Audio *audio, float *loudness) {
    enum { PIECES = 100 };
    float levels[PIECES];
    float power = 0.0f;
    for (int i = 0; i < PIECES; i++) {
        levels[i] = audio_hear(audio, 0.01f).left;
        power += levels[i] * levels[i] / PIECES;
    }
    *loudness = sqrtf(power);
    int gaps = 0;
    for (int i = 0; i < PIECES; i++) {
        gaps += levels[i] < 0.2f * *loudness;
    }
    return (float)gaps / PIECES;
}

TEST(a_group_thickens_from_one_pair_of_wings_to_a_swarm) {
    Audio *audio = open_audio();
    Wings *wings = wings_create(audio);
    const int counts[] = {1, 4, 64};
    float gaps[3];
    float loudness[3];
    for (int i = 0; i < COUNT_OF(counts); i++) {
        gather(audio, wings, (Vec3){0, 2, -6}, counts[i]);
        gaps[i] = gaps_in(audio, &loudness[i]);
        test_figure("%d bats: silent for %.0f%% of the time, %.0f dBFS", counts[i], 100 * gaps[i],
                    20 * log10f(loudness[i]));
    }
    assert_true(gaps[0] > 0.5f && gaps[1] < gaps[0] - 0.15f && gaps[2] == 0.0f);
    assert_true(loudness[1] > 1.3f * loudness[0] && loudness[2] > 1.3f * loudness[1]);
    wings_destroy(wings);
    audio_close(audio);
}

static int free_voices(Audio *audio) {
    Sound sound = audio_add(audio, synth_loop(&(Tone){WAVE_SINE, 1, 440}, 1, 0.01f));
    Voice voices[256];
    int count = 0;
    while ((voices[count] = audio_start(audio, sound)).slot != 0) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        audio_stop(audio, voices[i]);
    }
    audio_remove(audio, sound);
    return count;
}

TEST(five_sources_serve_any_number_of_bats_and_an_empty_group_is_silent) {
    Audio *audio = open_audio();
    int before = free_voices(audio);
    Wings *wings = wings_create(audio);
    const int counts[] = {0, 2000, 0, 3};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        gather(audio, wings, (Vec3){0, 2, 0}, counts[i]);
        float loudness;
        gaps_in(audio, &loudness);
        assert_true(counts[i] > 0 ? loudness > 0.002f : loudness < 1e-5f);
        assert_int_equal(free_voices(audio), before - WING_GROUPS);
    }
    wings_destroy(wings);
    assert_int_equal(free_voices(audio), before);
    audio_close(audio);
}

typedef struct {
    Audio *audio;
    World *world;
    Noises *noises;
    Moment moment;
} Booth;

static Booth open_booth(void) {
    Booth booth = {open_audio(), raft_world_from(NULL, NULL)};
    booth.noises = noises_create(booth.audio);
    booth.moment = moment_create(booth.world->data);
    return booth;
}

static void close_booth(Booth *booth) {
    noises_destroy(booth->noises);
    world_release(booth->world);
    audio_close(booth->audio);
}

static void pass_time(Booth *booth, float seconds) {
    moment_read(&booth->moment, NULL, seconds);
    noises_follow(booth->noises, &booth->moment, 1.0f);
}

/* In pieces too short for audio_hear to look for a pitch. */
static Hearing loudest_in(Audio *audio, float seconds) {
    Hearing loudest = {0};
    for (long i = 0; i < lroundf(seconds / 0.05f); i++) {
        Hearing piece = audio_hear(audio, 0.05f);
        loudest = piece.peak > loudest.peak ? piece : loudest;
    }
    return loudest;
}

TEST(every_placed_noise_is_heard_from_its_side) {
    Booth booth = open_booth();
    for (Noise noise = NOISE_NONE + 1; noise < NOISE_COUNT; noise++) {
        const NoiseRecipe *recipe = &noise_bank[noise];
        if (recipe->range_m == 0.0f || recipe->loop_s > 0.0f) {
            continue;
        }
        float side = noise % 2 ? 1.0f : -1.0f;
        pass_time(&booth, 3.0f);
        audio_hush(booth.audio);
        noises_play(booth.noises, noise, (Vec3){side * recipe->range_m, 1, 0});
        Hearing heard = loudest_in(booth.audio, 3.0f);
        float near = side > 0 ? heard.right : heard.left;
        float far = side > 0 ? heard.left : heard.right;
        assert_that(near > 2 * far && heard.peak > 0.02f, "noise %d: %g against %g, peak %g", noise,
                    near, far, heard.peak);
    }
    close_booth(&booth);
}

TEST(a_fire_is_heard_where_it_burns_over_the_water) {
    Booth booth = open_booth();
    pass_time(&booth, 1.0f);
    Hearing water = loudest_in(booth.audio, 1.0f);
    assert_true(water.left > 0.001f && water.right > 0.001f);
    booth.moment.things.sections[5].fire = 1.0f;
    noises_follow(booth.noises, &booth.moment, 1.0f);
    Hearing fire = loudest_in(booth.audio, 1.0f);
    assert_true(fire.right > 2 * water.right && fire.right > 1.5f * fire.left);
    close_booth(&booth);
}

TEST(everything_at_once_does_not_clip) {
    Booth booth = open_booth();
    Wings *wings = wings_create(booth.audio);
    gather(booth.audio, wings, (Vec3){1, 2, 0}, 500);
    float peak = 0.0f;
    for (int frame = 0; frame < 120; frame++) {
        moment_read(&booth.moment, NULL, TICK_S);
        for (int section = 0; section < DECK_SECTIONS; section++) {
            booth.moment.things.sections[section].fire = 1.0f;
        }
        noises_follow(booth.noises, &booth.moment, 1.0f);
        for (Noise noise = NOISE_NONE; noise < NOISE_FIRE; noise++) {
            if (frame % (noise <= NOISE_RIFLE ? 5 : 40) == 0) {
                noises_play(booth.noises, noise, (Vec3){1, 1, 0});
            }
        }
        peak = fmaxf(peak, audio_hear(booth.audio, TICK_S).peak);
    }
    assert_between(peak, 0.3, 1.0);
    test_figure("every noise at once, from one side, peaks at %.2f of full scale", peak);
    wings_destroy(wings);
    close_booth(&booth);
}
