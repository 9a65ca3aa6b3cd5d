#include "shared/modes/raft/picture.h"

enum {
    STEPS_PER_M = 64,
    RANGE_M = 64,
    /* Coarser, for there are many. */
    BAT_STEPS_PER_M = 32,
    HEIGHT_MIN_M = -16,
    HEIGHT_MAX_M = 48,
    BAT_HEIGHT_MAX_M = 16,
    SPEED_MAX_MPS = 16,
    BEARING_STEPS = 256,
    SHARE_STEPS = 63,
    FINE_SHARE_STEPS = 1023,
    SCORE_MAX = 1 << 30,
    TALLY_MAX = 1 << 20,
    TICKS_MAX = 2 * GAME_TICKS_MAX,
};

#define WHOLE(name, max, bits)                                                                     \
    { name, 0, max, BLEND_STEP, bits }
#define SHARE(name, steps)                                                                         \
    { name, 0, steps, BLEND_LINEAR, 1 }
#define AXIS(name, steps, low_m, high_m, bits)                                                     \
    { name, (low_m) * (steps), (high_m) * (steps)-1, BLEND_LINEAR, bits }
#define POSITION(bits)                                                                             \
    AXIS("x", STEPS_PER_M, -RANGE_M, RANGE_M, bits),                                               \
        AXIS("y", STEPS_PER_M, HEIGHT_MIN_M, HEIGHT_MAX_M, (bits)-2),                              \
        AXIS("z", STEPS_PER_M, -RANGE_M, RANGE_M, bits)
#define SPEED(name) AXIS(name, STEPS_PER_M, -SPEED_MAX_MPS, SPEED_MAX_MPS, 6)
#define PLACE(name)                                                                                \
    { name, -POSE_STEPS_MAX, POSE_STEPS_MAX, BLEND_LINEAR, 6 }
#define TURN(name, blend)                                                                          \
    { name, -POSE_QUAT_STEPS, POSE_QUAT_STEPS, blend, 6 }
#define POSE(part)                                                                                 \
    PLACE(part "x"), PLACE(part "y"), PLACE(part "z"), TURN(part "qx", BLEND_ROTATION),            \
        TURN(part "qy", BLEND_LINEAR), TURN(part "qz", BLEND_LINEAR),                              \
        TURN(part "qw", BLEND_LINEAR)

/* Each kind has its fields, a writer and a reader, which take them in the same order. */
typedef struct {
    int32_t *next;
} Writer;

typedef struct {
    double values[ENTITY_FIELDS_MAX];
    int next;
} Reader;

static void put(Writer *writer, int32_t value) {
    *writer->next++ = value;
}

static double take(Reader *reader) {
    return reader->values[reader->next++];
}

static int32_t take_whole(Reader *reader) {
    return (int32_t)floor(take(reader) + 0.5);
}

/* Only none rounds to none, and only all to all: a fire that is lit is seen to be. */
static void put_share(Writer *writer, float share, int steps) {
    put(writer, round_within(share * (float)steps, share > 0.0f, steps - (share < 1.0f)));
}

static float take_share(Reader *reader, int steps) {
    return clamp_float((float)take(reader) / (float)steps, 0.0f, 1.0f);
}

static void put_position(Writer *writer, Vec3 position, float steps_per_m) {
    put(writer, round_within(position.x * steps_per_m, INT16_MIN, INT16_MAX));
    put(writer, round_within(position.y * steps_per_m, INT16_MIN, INT16_MAX));
    put(writer, round_within(position.z * steps_per_m, INT16_MIN, INT16_MAX));
}

static Vec3 take_position(Reader *reader, float steps_per_m) {
    Vec3 steps;
    steps.x = (float)take(reader);
    steps.y = (float)take(reader);
    steps.z = (float)take(reader);
    return vec3_scale(steps, 1.0f / steps_per_m);
}

static void put_pose(Writer *writer, RaftPose pose) {
    raft_pose_pack(pose, writer->next);
    writer->next += POSE_VALUES;
}

static RaftPose take_pose(Reader *reader) {
    reader->next += POSE_VALUES;
    return raft_pose_unpack(reader->values + reader->next - POSE_VALUES);
}

static const Field voyage_fields[] = {
    {"clock", 0, GAME_TICKS_MAX, BLEND_LINEAR, 3},
    WHOLE("fate", VOYAGE_FATE_COUNT - 1, 0),
    WHOLE("ending_tick", TICKS_MAX, 12),
    WHOLE("team_score", SCORE_MAX, 7),
    WHOLE("party", RAFT_SEATS, 0),
    WHOLE("boss_phase", BOSS_PHASE_COUNT - 1, 0),
    SHARE("hull", FINE_SHARE_STEPS),
    SHARE("stagger", SHARE_STEPS),
};

static void write_voyage(Writer writer, const RaftVoyage *voyage) {
    put(&writer, (int32_t)voyage->clock);
    put(&writer, (int32_t)voyage->fate);
    put(&writer, (int32_t)voyage->ending_tick);
    put(&writer, voyage->team_score);
    put(&writer, voyage->party);
    put(&writer, (int32_t)voyage->boss_phase);
    put_share(&writer, voyage->hull, FINE_SHARE_STEPS);
    put_share(&writer, voyage->stagger, SHARE_STEPS);
}

static void read_voyage(Reader *reader, RaftVoyage *voyage) {
    voyage->clock = take(reader);
    voyage->fate = (VoyageFate)take_whole(reader);
    voyage->ending_tick = (uint32_t)take_whole(reader);
    voyage->team_score = take_whole(reader);
    voyage->party = take_whole(reader);
    voyage->boss_phase = (BossPhase)take_whole(reader);
    voyage->hull = take_share(reader, FINE_SHARE_STEPS);
    voyage->stagger = take_share(reader, SHARE_STEPS);
}

static const Field player_fields[] = {
    POSE("head_"),
    POSE("left_"),
    WHOLE("left_trigger", 1, 0),
    WHOLE("left_grip", 1, 0),
    POSE("right_"),
    WHOLE("right_trigger", 1, 0),
    WHOLE("right_grip", 1, 0),
    WHOLE("avatar", RAFT_AVATARS - 1, 1),
    WHOLE("face", FACE_COUNT - 1, 1),
    WHOLE("score", SCORE_MAX, 7),
    WHOLE("kills", TALLY_MAX, 1),
    WHOLE("fires_out", TALLY_MAX, 0),
    {"multiplier", 1, RAFT_MULTIPLIER_MAX, BLEND_STEP, 0},
};

static void write_player(Writer writer, const RaftPlayer *player) {
    put_pose(&writer, player->controls.head);
    for (int side = 0; side < RAFT_HANDS; side++) {
        put_pose(&writer, player->controls.hands[side].pose);
        put(&writer, player->controls.hands[side].trigger);
        put(&writer, player->controls.hands[side].grip);
    }
    put(&writer, player->avatar);
    put(&writer, (int32_t)player->face);
    put(&writer, player->score);
    put(&writer, player->kills);
    put(&writer, player->fires_out);
    put(&writer, player->multiplier);
}

static void read_player(Reader *reader, RaftPlayer *player) {
    player->present = true;
    player->controls.head = take_pose(reader);
    for (int side = 0; side < RAFT_HANDS; side++) {
        player->controls.hands[side].pose = take_pose(reader);
        player->controls.hands[side].trigger = take_whole(reader);
        player->controls.hands[side].grip = take_whole(reader);
    }
    player->avatar = take_whole(reader);
    player->face = (RaftFace)take_whole(reader);
    player->score = take_whole(reader);
    player->kills = take_whole(reader);
    player->fires_out = take_whole(reader);
    player->multiplier = take_whole(reader);
}

static const Field item_fields[] = {
    WHOLE("place", ITEM_PLACE_COUNT - 1, 0),
    {"seat", RAFT_NOBODY, RAFT_SEATS - 1, BLEND_STEP, 1},
    WHOLE("side", RAFT_HANDS - 1, 0),
    WHOLE("shots", RAFT_SHOTS_WRAP - 1, 1),
    WHOLE("spraying", 1, 0),
    WHOLE("ready_tick", TICKS_MAX, 4),
    POSE(""),
    SPEED("vx"),
    SPEED("vy"),
    SPEED("vz"),
};

/* A held item's pose follows from the hand's, so it is left at zero and costs nothing. */
static void write_item(Writer writer, const RaftItem *item) {
    put(&writer, (int32_t)item->place);
    put(&writer, item->seat);
    put(&writer, item->side);
    put(&writer, item->shots);
    put(&writer, item->spraying);
    put(&writer, (int32_t)item->ready_tick);
    if (item->place != ITEM_HELD) {
        put_pose(&writer, item->pose);
        put_position(&writer, item->velocity, STEPS_PER_M);
    }
}

static void read_item(Reader *reader, RaftItem *item) {
    item->place = (ItemPlace)take_whole(reader);
    item->seat = take_whole(reader);
    item->side = take_whole(reader);
    item->shots = take_whole(reader);
    item->spraying = take_whole(reader);
    item->ready_tick = (uint32_t)take_whole(reader);
    item->pose = take_pose(reader);
    item->velocity = take_position(reader, STEPS_PER_M);
}

static const Field section_fields[] = {SHARE("fire", SHARE_STEPS), SHARE("damage", SHARE_STEPS)};

static void write_section(Writer writer, const RaftSection *section) {
    put_share(&writer, section->fire, SHARE_STEPS);
    put_share(&writer, section->damage, SHARE_STEPS);
}

static void read_section(Reader *reader, RaftSection *section) {
    section->fire = take_share(reader, SHARE_STEPS);
    section->damage = take_share(reader, SHARE_STEPS);
}

static const Field creature_fields[] = {
    WHOLE("species", SPECIES_BAT - 1, 2),
    POSITION(5),
    {"bearing", 0, BEARING_STEPS - 1, BLEND_WRAP, 2},
    WHOLE("mood", MOOD_COUNT - 1, 1),
    WHOLE("mood_tick", TICKS_MAX, 9),
    WHOLE("mood_ticks", GAME_TICKS_MAX, 7),
    SHARE("health", FINE_SHARE_STEPS),
    WHOLE("open", (1 << WEAK_POINTS_MAX) - 1, 1),
    WHOLE("victim", DECK_SECTIONS - 1, 2),
};

static void write_creature(Writer writer, const RaftCreature *creature) {
    put(&writer, (int32_t)creature->species);
    put_position(&writer, creature->position, STEPS_PER_M);
    float turns = wrap_angle(creature->bearing) / TAU;
    put(&writer, round_within(turns * BEARING_STEPS, -BEARING_STEPS, BEARING_STEPS));
    put(&writer, (int32_t)creature->mood);
    put(&writer, (int32_t)creature->mood_tick);
    put(&writer, creature->mood_ticks);
    put_share(&writer, creature->health, FINE_SHARE_STEPS);
    put(&writer, creature->open);
    put(&writer, creature->victim);
}

static void read_creature(Reader *reader, RaftCreature *creature) {
    creature->exists = true;
    creature->species = (Species)take_whole(reader);
    creature->position = take_position(reader, STEPS_PER_M);
    creature->bearing = wrap_angle((float)take(reader) * TAU / BEARING_STEPS);
    creature->mood = (Mood)take_whole(reader);
    creature->mood_tick = (uint32_t)take_whole(reader);
    creature->mood_ticks = take_whole(reader);
    creature->health = take_share(reader, FINE_SHARE_STEPS);
    creature->open = take_whole(reader);
    creature->victim = take_whole(reader);
}

static const Field grenade_fields[] = {POSITION(7)};

static const Field bat_fields[] = {
    AXIS("x", BAT_STEPS_PER_M, -RANGE_M, RANGE_M, 5),
    AXIS("y", BAT_STEPS_PER_M, 0, BAT_HEIGHT_MAX_M, 3),
    AXIS("z", BAT_STEPS_PER_M, -RANGE_M, RANGE_M, 5),
};

#define KIND(name, fields, sending)                                                                \
    { name, fields, COUNT_OF(fields), sending }

const EntityKind raft_kinds[RAFT_KIND_COUNT] = {
    [RAFT_KIND_VOYAGE] = KIND("voyage", voyage_fields, SENT_TO_ALL),
    [RAFT_KIND_PLAYER] = KIND("player", player_fields, SENT_TO_ALL),
    [RAFT_KIND_ITEM] = KIND("item", item_fields, SENT_TO_ALL),
    [RAFT_KIND_SECTION] = KIND("section", section_fields, SENT_TO_ALL),
    [RAFT_KIND_CREATURE] = KIND("creature", creature_fields, SENT_TO_ALL),
    [RAFT_KIND_GRENADE] = KIND("grenade", grenade_fields, SENT_TO_ALL),
    [RAFT_KIND_BAT] = KIND("bat", bat_fields, SENT_AS_CROWD),
};

static Writer writer_of(Frame *frame, RaftKind kind, int index, uint32_t generation) {
    return (Writer){frame_put(frame, (int)kind, index, generation)};
}

void raft_frame_write(Frame *frame, const RaftThings *things) {
    write_voyage(writer_of(frame, RAFT_KIND_VOYAGE, 0, things->voyage.cuts), &things->voyage);
    for (int i = 0; i < RAFT_SEATS; i++) {
        if (things->players[i].present) {
            write_player(writer_of(frame, RAFT_KIND_PLAYER, i, 0), &things->players[i]);
        }
    }
    for (int i = 0; i < DECK_ITEMS; i++) {
        const RaftItem *item = &things->items[i];
        write_item(writer_of(frame, RAFT_KIND_ITEM, i, item->jumps), item);
    }
    for (int i = 0; i < DECK_SECTIONS; i++) {
        write_section(writer_of(frame, RAFT_KIND_SECTION, i, 0), &things->sections[i]);
    }
    for (int i = 0; i < RAFT_CREATURES; i++) {
        const RaftCreature *creature = &things->creatures[i];
        if (creature->exists) {
            write_creature(writer_of(frame, RAFT_KIND_CREATURE, i, creature->generation), creature);
        }
    }
    for (int i = 0; i < RAFT_GRENADES; i++) {
        const RaftGrenade *grenade = &things->grenades[i];
        if (grenade->exists) {
            Writer writer = writer_of(frame, RAFT_KIND_GRENADE, i, grenade->generation);
            put_position(&writer, grenade->position, STEPS_PER_M);
        }
    }
}

void raft_frame_put_bat(Frame *frame, int slot, uint32_t generation, Vec3 position) {
    Writer writer = writer_of(frame, RAFT_KIND_BAT, slot, generation);
    put_position(&writer, position, BAT_STEPS_PER_M);
}

/* One or the other. */
typedef struct {
    const Scene *scene;
    const Frame *frame;
} Source;

/* False if there is no such entity. `generation` may be NULL. */
static bool reader_open(Reader *reader, Source source, RaftKind kind, int index,
                        uint32_t *generation) {
    const double *blended = source.scene ? scene_get(source.scene, (int)kind, index) : NULL;
    const int32_t *exact = source.frame ? frame_get(source.frame, (int)kind, index) : NULL;
    if (!blended && !exact) {
        return false;
    }
    reader->next = 0;
    for (int i = 0; i < raft_kinds[kind].field_count; i++) {
        const Field *field = &raft_kinds[kind].fields[i];
        double value = blended ? blended[i] : exact[i];
        /* These become indices. */
        bool whole = field->blend == BLEND_STEP;
        reader->values[i] = whole ? field_bound(field, (int64_t)floor(value + 0.5)) : value;
    }
    if (generation) {
        const uint8_t *lives = blended ? source.scene->lives : source.frame->lives;
        const FrameLayout *layout = blended ? &source.scene->layout : &source.frame->layout;
        *generation = lives[layout_slot(layout, (int)kind, index)] - 1U;
    }
    return true;
}

static void read_items(Source source, const Deck *deck, RaftThings *things) {
    Reader reader = {0};
    for (int i = 0; i < DECK_ITEMS; i++) {
        RaftItem *item = &things->items[i];
        *item = (RaftItem){.seat = RAFT_NOBODY, .pose = deck_station(deck, i).pose};
        if (reader_open(&reader, source, RAFT_KIND_ITEM, i, &item->jumps)) {
            read_item(&reader, item);
        }
        if (item->place != ITEM_HELD) {
            continue;
        }
        if (item->seat == RAFT_NOBODY || !things->players[item->seat].present) {
            item->place = ITEM_STOWED;
            item->pose = deck_station(deck, i).pose;
        } else {
            const RaftHand *hand = &things->players[item->seat].controls.hands[item->side];
            item->pose = raft_held_pose(deck, i, hand->pose);
        }
    }
}

static void read_things(Source source, const Deck *deck, RaftThings *things) {
    Reader reader = {0};
    *things = (RaftThings){.voyage.hull = 1.0f};
    if (reader_open(&reader, source, RAFT_KIND_VOYAGE, 0, &things->voyage.cuts)) {
        read_voyage(&reader, &things->voyage);
    }
    for (int i = 0; i < RAFT_SEATS; i++) {
        if (reader_open(&reader, source, RAFT_KIND_PLAYER, i, NULL)) {
            read_player(&reader, &things->players[i]);
        }
    }
    read_items(source, deck, things);
    for (int i = 0; i < DECK_SECTIONS; i++) {
        if (reader_open(&reader, source, RAFT_KIND_SECTION, i, NULL)) {
            read_section(&reader, &things->sections[i]);
        }
    }
    for (int i = 0; i < RAFT_CREATURES; i++) {
        RaftCreature *creature = &things->creatures[i];
        if (reader_open(&reader, source, RAFT_KIND_CREATURE, i, &creature->generation)) {
            read_creature(&reader, creature);
        }
    }
    for (int i = 0; i < RAFT_GRENADES; i++) {
        RaftGrenade *grenade = &things->grenades[i];
        grenade->exists = reader_open(&reader, source, RAFT_KIND_GRENADE, i, &grenade->generation);
        if (grenade->exists) {
            grenade->position = take_position(&reader, STEPS_PER_M);
        }
    }
}

void raft_picture_read(const Scene *scene, const Deck *deck, RaftThings *things) {
    read_things((Source){.scene = scene}, deck, things);
}

void raft_frame_read(const Frame *frame, const Deck *deck, RaftThings *things) {
    read_things((Source){.frame = frame}, deck, things);
}

bool raft_picture_bat(const Scene *scene, int slot, Vec3 *position) {
    const double *values = scene_get(scene, RAFT_KIND_BAT, slot);
    if (values) {
        Vec3 steps = {(float)values[0], (float)values[1], (float)values[2]};
        *position = vec3_scale(steps, 1.0f / BAT_STEPS_PER_M);
    }
    return values != NULL;
}

bool raft_frame_bat(const Frame *frame, int slot, Vec3 *position) {
    const int32_t *values = frame_get(frame, RAFT_KIND_BAT, slot);
    if (values) {
        Vec3 steps = {(float)values[0], (float)values[1], (float)values[2]};
        *position = vec3_scale(steps, 1.0f / BAT_STEPS_PER_M);
    }
    return values != NULL;
}
