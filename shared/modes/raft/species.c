#include "shared/modes/raft/species.h"

const char *const species_names[SPECIES_COUNT] = {
    "gourd", "gator", "wisp", "toad", "heron", "shellback", "fireball", "tentacle", "boss", "bat",
};

/* Each sphere is a little larger than what is drawn in it. */
static const Anatomy anatomies[SPECIES_COUNT] = {
    [SPECIES_GOURD] = {.body_count = 1, .body = {{{0, 0, 0}, 0.4f}}},
    [SPECIES_GATOR] = {.body_count = 3,
                       .body = {{{0, 0.2f, 0}, 0.65f},
                                {{0, 0.2f, -1.1f}, 0.55f},
                                {{0, 0.1f, 1.1f}, 0.5f}},
                       .weak_count = 1,
                       .weak = {{{0, 0.7f, -1.3f}, 0.5f}}}, /* the open mouth */
    [SPECIES_WISP] = {.body_count = 1,
                      .body = {{{0, 0, 0}, 0.42f}},
                      .weak_count = 1,
                      .weak = {{{0, 0, 0}, 0.55f}}}, /* all of it, when swollen */
    [SPECIES_TOAD] = {.body_count = 1,
                      .body = {{{0, 0.65f, 0}, 0.8f}},
                      .weak_count = 1,
                      .weak = {{{0, 0.55f, -0.65f}, 0.45f}}}, /* the throat */
    [SPECIES_HERON] = {.body_count = 3,
                       .body = {{{0, 0, 0}, 0.65f},
                                {{-1.0f, 0.1f, 0}, 0.5f},
                                {{1.0f, 0.1f, 0}, 0.5f}},
                       .weak_count = 1,
                       .weak = {{{0, 0, -0.3f}, 0.5f}}}, /* the breast */
    [SPECIES_SHELLBACK] = {.body_count = 1,
                           .body = {{{0, 0.3f, 0}, 1.5f}},
                           .weak_count = 2,
                           .weak = {{{0, 0.8f, -1.9f}, 0.45f}, /* the head */
                                    {{0, 0.9f, 0}, 1.0f}}},    /* the belly, when overturned */
    [SPECIES_FIREBALL] = {.body_count = 1, .body = {{{0, 0, 0}, 0.38f}}},
    [SPECIES_TENTACLE] = {.body_count = 3,
                          .body = {{{0, 0.7f, 0}, 0.7f},
                                   {{0, 2.0f, 0}, 0.6f},
                                   {{0, 4.2f, 0}, 0.45f}},
                          .weak_count = 1,
                          .weak = {{{0, 3.1f, -0.2f}, 0.55f}}}, /* a swollen sucker */
    [SPECIES_BOSS] = {.body_count = 3,
                      .body = {{{0, 4.5f, 0}, 4.0f},
                               {{-3.0f, 1.0f, 0.5f}, 3.0f},
                               {{3.0f, 1.0f, 0.5f}, 3.0f}},
                      .weak_count = 3,
                      .weak = {{{-1.9f, 6.0f, -3.1f}, 0.85f},
                               {{1.9f, 6.0f, -3.1f}, 0.85f},
                               {{0, 3.2f, -3.6f}, 1.2f}}},
    [SPECIES_BAT] = {.body_count = 1, .body = {{{0, 0, 0}, 0.28f}}},
};

const Anatomy *species_anatomy(Species species) {
    return &anatomies[species];
}
