/* A packed course and tuning, as a stranger's server or replay gives them. What loads is played.
 *
 *     mode seats seed length | course | tuning | bends of the tuning | bends of the course */
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "shared/modes/raft/raft.h"
#include "shared/modes/raft/world.h"
#include "shared/modes/tube/kit.h"
#include "tests/fuzz/bends.h"
#include "tests/fuzz/trial.h"
#include "tests/support/raft_script.h"

enum { HEAD, COURSE, TUNING, TUNING_BENDS, COURSE_BENDS };
enum { TICKS_PER_LENGTH = 8 };

static void wire_tuning(Wire *wire, const Mode *mode, void *object) {
    schema_wire(wire, mode->tuning_schema, object);
}

static void wire_course(Wire *wire, const Mode *mode, void *object) {
    if (mode == &raft_mode) {
        raft_script_wire(wire, object);
    } else {
        tube_kit_plan_wire(wire, object);
    }
}

typedef struct {
    const Schema *schema; /* NULL if no schema describes it */
    size_t size;
    void (*wire)(Wire *wire, const Mode *mode, void *object);
} Packing;

static Packing course_packing(const Mode *mode) {
    if (mode == &raft_mode) {
        return (Packing){&script_schema, sizeof(Script), wire_course};
    }
    bool is_tube = text_equal(mode->name, "tube");
    return (Packing){is_tube ? &tube_kit_schema : NULL, sizeof(KitPlan), wire_course};
}

/* What cannot be unpacked stays as it is. */
static Buffer bent(const Mode *mode, Packing packing, Bytes packed, Bytes bends) {
    Buffer result = {0};
    void *object = memory_new(1, packing.size);
    Wire reader = wire_reader(packed);
    wire_require(&reader, packing.schema != NULL);
    if (packing.schema) {
        packing.wire(&reader, mode, object);
    }
    if (packing.schema && wire_finished(&reader)) {
        Wire writer = wire_appender(&result);
        bend_numbers(packing.schema, object, bends);
        packing.wire(&writer, mode, object);
    } else {
        buffer_assign(&result, packed);
    }
    free(object);
    return result;
}

static bool run(void *shared, const Feed *feed) {
    const Stock *stock = shared;
    Bytes head = feed_part(feed, HEAD);
    const Mode *mode = stock->worlds[take_byte(&head) % STOCK_COURSES]->mode;
    int seats = 1 + take_byte(&head) % mode->seats_max;
    uint8_t seed = take_byte(&head);
    int ticks = GO_TICK + take_byte(&head) * TICKS_PER_LENGTH;

    Bytes given = feed_part(feed, TUNING);
    Packing tuning_packing = {mode->tuning_schema, mode->tuning_size, wire_tuning};
    Buffer tuning =
        bent(mode, tuning_packing, given.size ? given : library_tuning(stock->library, mode),
             feed_part(feed, TUNING_BENDS));
    Buffer course =
        bent(mode, course_packing(mode), feed_part(feed, COURSE), feed_part(feed, COURSE_BENDS));
    if (mode == &hover_mode) {
        bend_road(&course, feed_part(feed, COURSE_BENDS));
    }
    World *world = world_load(mode, buffer_bytes(&course), buffer_bytes(&tuning), &(Error){0});
    if (world) {
        trial_play(world, seats, seed, ticks);
    }
    world_release(world);
    buffer_free(&tuning);
    buffer_free(&course);
    return world != NULL;
}

/* Every creature, for long enough to strike a crew that only flails. */
static void seed_menagerie(const Stock *stock, Seeds *seeds) {
    static const char *const species[] = {"gourd", "gator", "wisp", "toad", "heron", "shellback"};
    Buffer script = {0};
    buffer_printf(&script, "{\"title\": \"All\", \"ending_s\": 1, \"legs\": [{\"title\": \"Boss\", "
                           "\"kind\": \"boss\", \"scenery\": \"lake\", \"duration_s\": 60, "
                           "\"speed_mps\": 0, \"heading_deg\": 0, \"width_m\": 60, \"waves\": [");
    for (int i = 0; i < COUNT_OF(species); i++) {
        buffer_printf(&script, "{\"at_s\": 0, \"for_s\": 1, \"species\": \"%s\", \"count\": 1},",
                      species[i]);
    }
    buffer_printf(&script, "]}]}");
    World *world = raft_world_from(buffer_text(&script), NULL);
    int course = 0;
    while (stock->worlds[course]->mode != &raft_mode) {
        course++;
    }
    seed_part(seeds, BYTES(course, 0, 2, UINT8_MAX));
    seed_part(seeds, buffer_bytes(&world->course));
    seed_part(seeds, (Bytes){0});
    seed_part(seeds, BYTES(0, 1, 2, 3));
    seed_end(seeds);
    world_release(world);
    buffer_free(&script);
}

static void seed(void *shared, Seeds *seeds) {
    enum { SHORT = 12, LONG = 60 };
    const Stock *stock = shared;
    seed_menagerie(stock, seeds);
    for (int i = 0; i < STOCK_COURSES; i++) {
        const World *world = stock->worlds[i];
        seed_part(seeds, BYTES(i, 1, 1, LONG));
        seed_part(seeds, buffer_bytes(&world->course));
        seed_part(seeds, buffer_bytes(&world->tuning));
        seed_end(seeds);

        bool is_road = world->mode == &hover_mode;
        seed_part(seeds, BYTES(i, 0, 2 + i % 2, SHORT));
        seed_part(seeds, (Bytes){world->course.data, is_road ? 1 : world->course.size});
        seed_part(seeds, (Bytes){0});
        seed_part(seeds, BYTES(0, 1, 2, 3, 0, 0, 127));
        seed_part(seeds, is_road ? BYTES(10, 127, 0, 30, 0, 0, 0, 40, 127, 127, 3) : BYTES(0, 1));
        seed_end(seeds);
    }
}

FUZZ_TARGET(content, stock_prepare, seed, run, .short_runs = 100);
