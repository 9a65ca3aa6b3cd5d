#include "shared/modes/hover/author.h"

#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "shared/track/circuit.h"
#include "shared/track/generator.h"

static void pack_and_destroy(Blueprint *blueprint, Buffer *packed) {
    blueprint_pack(blueprint, packed);
    blueprint_destroy(blueprint);
}

static bool pack_circuit(const char *text, const char *file, Buffer *packed, Error *error) {
    Circuit circuit;
    if (!circuit_read(text, file, &circuit, error)) {
        return false;
    }
    Blueprint blueprint;
    bool built = circuit_build(&circuit, file, &blueprint, error);
    free(circuit.rows);
    if (built) {
        pack_and_destroy(&blueprint, packed);
    }
    return built;
}

static bool generate(const char *name, Buffer *packed) {
    Blueprint blueprint;
    bool built = generator_build(name, &blueprint);
    if (built) {
        pack_and_destroy(&blueprint, packed);
    }
    return built;
}

static const char *const game_suffixes[HOVER_GAME_COUNT] = {
    [HOVER_RACE] = "",
    [HOVER_TRIAL] = HOVER_TRIAL_SUFFIX,
    [HOVER_ARCADE] = HOVER_ARCADE_SUFFIX,
};

static void pack_game(int game, Bytes course, Buffer *packed) {
    *buffer_extend(packed, 1) = (uint8_t)(HOVER_GAME_MARK + game);
    buffer_append(packed, course.data, course.size);
}

const Author hover_author = {
    .mode = &hover_mode,
    .folder = "circuits",
    .ending = ".csv",
    .pack = pack_circuit,
    .generate = generate,
    .listed_count = GENERATOR_LISTED_COUNT,
    .listed_name = generator_listed_name,
    .game_suffixes = game_suffixes,
    .game_count = HOVER_GAME_COUNT,
    .pack_game = pack_game,
};
