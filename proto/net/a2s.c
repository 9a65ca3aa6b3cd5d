#include "proto/net/a2s.h"

#include "proto/net/transport.h"

#include <string.h>

#define UNSPLIT 0xFFFFFFFFU
#define INFO_PHRASE "Source Engine Query"

enum { HEADER_BYTES = 5, INFO_PROTOCOL = 17, STEAM_ID_BYTES = 8 };
enum { ASK_INFO = 'T', ASK_PLAYERS = 'U', ASK_RULES = 'V' };
enum { SAY_CHALLENGE = 'A', SAY_INFO = 'I', SAY_PLAYERS = 'D', SAY_RULES = 'E' };
enum { HAS_PORT = 0x80, HAS_STEAM_ID = 0x10, HAS_SPECTATOR = 0x40, HAS_KEYWORDS = 0x20 };

static const uint8_t request_kinds[] = {ASK_INFO, ASK_PLAYERS, ASK_RULES};

/* --- Writing --- */

static void put_number(Buffer *out, uint32_t value, int size) {
    for (int i = 0; i < size; i++) {
        *buffer_extend(out, 1) = (uint8_t)(value >> (8 * i));
    }
}

static void put_count(Buffer *out, int count) {
    put_number(out, count > UINT8_MAX ? UINT8_MAX : (uint32_t)count, 1);
}

static void put_text(Buffer *out, const char *text) {
    buffer_append(out, text, strlen(text) + 1);
}

static void put_header(Buffer *out, uint8_t kind) {
    put_number(out, UNSPLIT, 4);
    put_number(out, kind, 1);
}

void a2s_write_request(Buffer *out, A2sRequest request) {
    put_header(out, request_kinds[request.query]);
    if (request.query == A2S_INFO) {
        put_text(out, INFO_PHRASE);
    }
    if (request.query != A2S_INFO || request.challenge != A2S_NO_CHALLENGE) {
        put_number(out, request.challenge, 4);
    }
}

void a2s_write_challenge(Buffer *out, uint32_t challenge) {
    put_header(out, SAY_CHALLENGE);
    put_number(out, challenge, 4);
}

void a2s_write_info(Buffer *out, const A2sInfo *info) {
    put_header(out, SAY_INFO);
    put_number(out, INFO_PROTOCOL, 1);
    put_text(out, info->name);
    put_text(out, info->map);
    put_text(out, info->folder);
    put_text(out, info->title);
    put_number(out, 0, 2); /* no Steam application */
    put_count(out, info->players);
    put_count(out, info->players_max);
    put_count(out, info->bots);
    buffer_append(out, "dl", 2); /* dedicated, on Linux */
    put_number(out, info->password, 1);
    put_number(out, 0, 1); /* no anti-cheat service */
    put_text(out, info->version);
    put_number(out, HAS_PORT | HAS_KEYWORDS, 1);
    put_number(out, info->port, 2);
    put_text(out, info->keywords);
}

/* Counts the item that begins at `start`, or takes it back. No datagram holds 256 items, so the
 * count's first byte is enough. */
static bool close_item(Buffer *out, size_t start) {
    bool fits = out->size <= DATAGRAM_BYTES_MAX && out->data[HEADER_BYTES] < UINT8_MAX;
    if (fits) {
        out->data[HEADER_BYTES]++;
    } else {
        buffer_truncate(out, start);
    }
    return fits;
}

void a2s_begin_players(Buffer *out) {
    put_header(out, SAY_PLAYERS);
    put_number(out, 0, 1);
}

bool a2s_add_player(Buffer *out, const char *name, int32_t score, float connected_s) {
    size_t start = out->size;
    uint32_t seconds_bits;
    memcpy(&seconds_bits, &connected_s, sizeof seconds_bits);
    put_number(out, out->data[HEADER_BYTES], 1);
    put_text(out, name);
    put_number(out, (uint32_t)score, 4);
    put_number(out, seconds_bits, 4);
    return close_item(out, start);
}

void a2s_begin_rules(Buffer *out) {
    put_header(out, SAY_RULES);
    put_number(out, 0, 2);
}

bool a2s_add_rule(Buffer *out, const char *name, const char *value) {
    size_t start = out->size;
    put_text(out, name);
    put_text(out, value);
    return close_item(out, start);
}

/* --- Reading --- */

/* The first overrun marks it failed, and later reads give zeros. */
typedef struct {
    Bytes left;
    bool failed;
} Reader;

static const uint8_t *take(Reader *reader, size_t size) {
    reader->failed |= size > reader->left.size;
    if (reader->failed) {
        return NULL;
    }
    const uint8_t *bytes = reader->left.data;
    reader->left = (Bytes){bytes + size, reader->left.size - size};
    return bytes;
}

static uint32_t take_number(Reader *reader, size_t size) {
    const uint8_t *bytes = take(reader, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

static void take_text(Reader *reader, char *out, size_t size) {
    size_t length =
        reader->failed ? 0 : strnlen((const char *)reader->left.data, reader->left.size);
    const uint8_t *text = take(reader, length + 1);
    text_copy_printable(out, size, text ? (const char *)text : "");
}

static Reader open_kind(Bytes datagram, uint8_t kind) {
    Reader reader = {.left = datagram};
    bool matches = take_number(&reader, 4) == UNSPLIT && take_number(&reader, 1) == kind;
    reader.failed |= !matches;
    return reader;
}

static bool read_query(Bytes datagram, A2sQuery query, A2sRequest *request) {
    Reader reader = open_kind(datagram, request_kinds[query]);
    char phrase[A2S_WORD_SIZE] = INFO_PHRASE;
    if (query == A2S_INFO) {
        take_text(&reader, phrase, sizeof phrase);
    }
    bool bare = query == A2S_INFO && reader.left.size < sizeof request->challenge;
    *request = (A2sRequest){query, bare ? A2S_NO_CHALLENGE : take_number(&reader, 4)};
    return !reader.failed && text_equal(phrase, INFO_PHRASE);
}

bool a2s_read_request(Bytes datagram, A2sRequest *request) {
    return read_query(datagram, A2S_INFO, request) || read_query(datagram, A2S_PLAYERS, request) ||
           read_query(datagram, A2S_RULES, request);
}

bool a2s_read_challenge(Bytes datagram, uint32_t *challenge) {
    Reader reader = open_kind(datagram, SAY_CHALLENGE);
    *challenge = take_number(&reader, 4);
    return !reader.failed;
}

static void take_extras(Reader *reader, A2sInfo *info) {
    uint32_t has = take_number(reader, 1);
    if (has & HAS_PORT) {
        info->port = (uint16_t)take_number(reader, 2);
    }
    if (has & HAS_STEAM_ID) {
        take(reader, STEAM_ID_BYTES);
    }
    if (has & HAS_SPECTATOR) {
        char ignored[A2S_WORD_SIZE];
        take(reader, 2);
        take_text(reader, ignored, sizeof ignored);
    }
    if (has & HAS_KEYWORDS) {
        take_text(reader, info->keywords, sizeof info->keywords);
    }
}

bool a2s_read_info(Bytes datagram, A2sInfo *info) {
    Reader reader = open_kind(datagram, SAY_INFO);
    *info = (A2sInfo){0};
    take(&reader, 1); /* protocol */
    take_text(&reader, info->name, sizeof info->name);
    take_text(&reader, info->map, sizeof info->map);
    take_text(&reader, info->folder, sizeof info->folder);
    take_text(&reader, info->title, sizeof info->title);
    take(&reader, 2); /* Steam application */
    info->players = (int)take_number(&reader, 1);
    info->players_max = (int)take_number(&reader, 1);
    info->bots = (int)take_number(&reader, 1);
    take(&reader, 2); /* kind and system */
    info->password = take_number(&reader, 1) != 0;
    take(&reader, 1); /* anti-cheat */
    take_text(&reader, info->version, sizeof info->version);
    if (reader.left.size > 0) {
        take_extras(&reader, info);
    }
    return !reader.failed;
}
