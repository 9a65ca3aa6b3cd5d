/* a2s.h: Valve's server queries (info, players and rules), which server browsers and monitors
 * speak. Each is one datagram that begins FF FF FF FF.
 *
 *     asker: request                 ->
 *                                    <- server: challenge
 *     asker: request with challenge  ->
 *                                    <- server: info, players or rules */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/text.h"

#define A2S_NO_CHALLENGE 0xFFFFFFFFU
#define A2S_FOLDER "slipwake" /* tells our servers from other games' */

enum { A2S_WORD_SIZE = 32, A2S_KEYWORDS_SIZE = 128 };

typedef enum { A2S_INFO, A2S_PLAYERS, A2S_RULES } A2sQuery;

typedef struct {
    A2sQuery query;
    uint32_t challenge; /* or A2S_NO_CHALLENGE */
} A2sRequest;

/* Counts go out as at most 255. */
typedef struct {
    char name[NAME_SIZE];
    char map[NAME_SIZE];
    char folder[A2S_WORD_SIZE];
    char title[A2S_WORD_SIZE];
    int players;
    int players_max;
    int bots;
    bool password;
    char version[A2S_WORD_SIZE];
    uint16_t port;
    char keywords[A2S_KEYWORDS_SIZE];
} A2sInfo;

/* Writers append to an empty buffer. */
void a2s_write_request(Buffer *out, A2sRequest request);
void a2s_write_challenge(Buffer *out, uint32_t challenge);
void a2s_write_info(Buffer *out, const A2sInfo *info);

/* A list is begun and then added to. An item that would not fit the datagram is left out, and
 * false is returned. */
void a2s_begin_players(Buffer *out);
bool a2s_add_player(Buffer *out, const char *name, int32_t score, float connected_s);
void a2s_begin_rules(Buffer *out);
bool a2s_add_rule(Buffer *out, const char *name, const char *value);

/* Readers take anything, and are false for what is not of their kind. Text comes out printable. */
bool a2s_read_request(Bytes datagram, A2sRequest *request);
bool a2s_read_challenge(Bytes datagram, uint32_t *challenge);
bool a2s_read_info(Bytes datagram, A2sInfo *info);
