#include "proto/messages.h"

enum { HTTP_STATUS_MAX = 599, NUMBER_ORDER = 7 };

const char *refusal_word(RefusalReason reason) {
#define REFUSAL_WORD(name, word) word,
    static const char *const words[] = {REFUSALS(REFUSAL_WORD)};
#undef REFUSAL_WORD
    return words[reason];
}

const char *phase_name(Phase phase) {
    static const char *const names[] = {"preparing", "lobby",   "loading",
                                        "countdown", "playing", "results"};
    return names[phase];
}

/* Enums that may grow take a whole byte, so that a new value moves nothing. */
#define WIRE_OPEN_ENUM(wire, value, count)                                                         \
    do {                                                                                           \
        WIRE_ENUM(wire, value, UINT8_MAX + 1);                                                     \
        wire_require(wire, (value) < (count));                                                     \
    } while (0)

static void wire_count(Wire *wire, int32_t *count) {
    wire_small(wire, (uint32_t *)count, NUMBER_ORDER);
    wire_require(wire, *count >= 0);
}

static void wire_hello(Wire *wire, Hello *hello) {
    /* The name goes unchecked, so that the server can say what is wrong with it. */
    Bytes name = wire->reading ? (Bytes){0} : bytes_of_text(hello->name);
    wire_blob(wire, &name, sizeof hello->name - 1);
    if (wire->reading && name.data) {
        memcpy(hello->name, name.data, name.size);
    }
    wire_require(wire, strlen(hello->name) == name.size);
    wire_text(wire, hello->password, sizeof hello->password);
    wire_bool(wire, &hello->autopilot);
}

static void wire_plan(Wire *wire, RoomPlan *plan) {
    wire_text(wire, plan->mode, sizeof plan->mode);
    wire_text(wire, plan->course, sizeof plan->course);
    wire_int(wire, &plan->laps, MODE_DEFAULT, LAPS_MAX);
    wire_int(wire, &plan->bots, MODE_DEFAULT, SEATS_MAX);
    wire_int(wire, &plan->players, 0, SEATS_MAX);
    wire_bool(wire, &plan->practice);
    wire_int(wire, &plan->time_limit_s, 0, TIME_LIMIT_S_MAX);
    wire_bool(wire, &plan->skip_briefing);
}

static void wire_room_seat(Wire *wire, RoomSeat *seat) {
    WIRE_ENUM(wire, seat->seat.occupant, OCCUPANT_COUNT);
    if (seat->seat.occupant == SEAT_EMPTY) {
        return;
    }
    wire_int(wire, &seat->seat.variant, 0, VARIANTS_MAX - 1);
    wire_int(wire, &seat->seat.skill, 0, SKILL_MAX);
    wire_bool(wire, &seat->ready);
    wire_bool(wire, &seat->away);
    wire_text(wire, seat->name, sizeof seat->name);
}

/* With eight names of the longest kind, this fills more than one packet. The channel splits it. */
static void wire_room(Wire *wire, RoomState *room) {
    wire_text(wire, room->name, sizeof room->name);
    wire_plan(wire, &room->plan);
    WIRE_ENUM(wire, room->phase, PHASE_COUNT);
    wire_bool(wire, &room->paused);
    wire_bool(wire, &room->locked);
    wire_bool(wire, &room->yours);
    wire_count(wire, &room->wait_ms);
    wire_count(wire, &room->spectators);
    wire_count(wire, &room->hold_s);
    wire_u32(wire, &room->game);
    wire_u64(wire, &room->seed);
    wire_bytes(wire, room->course.bytes, DIGEST_BYTES);
    wire_bytes(wire, room->tuning.bytes, DIGEST_BYTES);
    wire_bits(wire, &room->own, SEATS_MAX);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        wire_room_seat(wire, &room->seats[seat]);
    }
}

static void wire_game_results(Wire *wire, GameResults *results) {
    wire_u32(wire, &results->game);
    results_wire(wire, &results->results);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        wire_text(wire, results->names[seat], sizeof results->names[seat]);
    }
}

static void wire_receipt(Wire *wire, Receipt *receipt) {
    wire_u32(wire, &receipt->game);
    WIRE_OPEN_ENUM(wire, receipt->state, RECEIPT_STATE_COUNT);
    wire_int(wire, &receipt->seat, 0, SEATS_MAX - 1);
    wire_count(wire, &receipt->rank);
    wire_count(wire, &receipt->hub_rank);
    wire_text(wire, receipt->board, sizeof receipt->board);
    wire_text(wire, receipt->run, sizeof receipt->run);
    wire_text(wire, receipt->text, sizeof receipt->text);
}

static void wire_chunk(Wire *wire, Chunk *chunk) {
    wire_u32(wire, &chunk->id);
    wire_int(wire, &chunk->status, 0, HTTP_STATUS_MAX);
    wire_int(wire, &chunk->total_bytes, 0, FETCH_BYTES_MAX);
    wire_blob(wire, &chunk->bytes, CHUNK_BYTES_MAX);
}

/* False if the type is none of a client's. */
static bool wire_from_client(Wire *wire, Message *message) {
    switch (message->type) {
    case MESSAGE_HELLO:
        wire_hello(wire, &message->hello);
        return true;
    case MESSAGE_JOIN:
        wire_text(wire, message->join.room, sizeof message->join.room);
        wire_plan(wire, &message->join.plan);
        wire_int(wire, &message->join.seats, 0, LOCAL_SEATS_MAX);
        return true;
    case MESSAGE_LEAVE:
        return true;
    case MESSAGE_READY:
        wire_bool(wire, &message->ready);
        return true;
    case MESSAGE_ALIAS:
        wire_int(wire, &message->alias.local, 0, LOCAL_SEATS_MAX - 1);
        wire_text(wire, message->alias.name, sizeof message->alias.name);
        return true;
    case MESSAGE_CHOOSE:
        wire_int(wire, &message->choice.local, 0, LOCAL_SEATS_MAX - 1);
        wire_int(wire, &message->choice.variant, 0, VARIANTS_MAX - 1);
        return true;
    case MESSAGE_LOADED:
        wire_bytes(wire, message->loaded.bytes, DIGEST_BYTES);
        return true;
    case MESSAGE_ARRANGE:
        wire_plan(wire, &message->arrangement.plan);
        wire_bool(wire, &message->arrangement.locked);
        return true;
    case MESSAGE_REMOVE:
    case MESSAGE_FOLLOW:
        wire_int(wire, &message->seat, 0, SEATS_MAX - 1);
        return true;
    case MESSAGE_DEVICE:
        wire_text(wire, message->device, sizeof message->device);
        return true;
    case MESSAGE_FETCH:
        wire_u32(wire, &message->fetch.id);
        wire_text(wire, message->fetch.path, sizeof message->fetch.path);
        return true;
    default:
        return false;
    }
}

static bool wire_from_server(Wire *wire, Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        wire_text(wire, message->server_name, sizeof message->server_name);
        return true;
    case MESSAGE_REFUSAL:
        WIRE_OPEN_ENUM(wire, message->refusal.reason, REFUSAL_COUNT);
        wire_text(wire, message->refusal.text, sizeof message->refusal.text);
        return true;
    case MESSAGE_ROOM:
        wire_room(wire, &message->room);
        return true;
    case MESSAGE_RESULTS:
        wire_game_results(wire, &message->results);
        return true;
    case MESSAGE_RECEIPT:
        wire_receipt(wire, &message->receipt);
        return true;
    case MESSAGE_NOTICE:
        wire_text(wire, message->notice, sizeof message->notice);
        return true;
    case MESSAGE_CHUNK:
        wire_chunk(wire, &message->chunk);
        return true;
    default:
        return false;
    }
}

static bool wire_for_venue(Wire *wire, Message *message) {
    switch (message->type) {
    case MESSAGE_STATION:
        wire_text(wire, message->station_name, sizeof message->station_name);
        return true;
    case MESSAGE_REPORT:
        station_report_wire(wire, &message->report);
        return true;
    case MESSAGE_HELP:
        wire_bool(wire, &message->help);
        return true;
    case MESSAGE_STATION_STATE:
        station_state_wire(wire, &message->station);
        return true;
    default:
        return message->type == MESSAGE_REALIGN;
    }
}

static void wire_message(Wire *wire, Message *message) {
    WIRE_ENUM(wire, message->type, UINT8_MAX + 1);
    bool known = wire_from_client(wire, message) || wire_from_server(wire, message) ||
                 wire_for_venue(wire, message);
    wire_require(wire, known);
}

bool message_encode(const Message *message, Buffer *bytes) {
    Message copy = *message;
    buffer_truncate(bytes, 0);
    Wire wire = wire_appender(bytes);
    wire_message(&wire, &copy);
    return wire_ok(&wire) && bytes->size <= MESSAGE_BYTES_MAX;
}

bool message_decode(Bytes bytes, Message *message) {
    memset(message, 0, sizeof *message);
    Wire wire = wire_reader(bytes);
    wire_message(&wire, message);
    /* Bytes left over are a later version's additions. */
    return wire_ok(&wire);
}
