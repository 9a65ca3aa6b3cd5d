#include "server/net/downloads.h"

enum { CHUNKS_IN_FLIGHT = 48, STATUS_TOO_MUCH = 503 };

bool downloads_open(Downloads *downloads, uint32_t ticket, uint32_t id) {
    for (int i = 0; i < DOWNLOADS_MAX; i++) {
        if (downloads->items[i].ticket == 0) {
            downloads->items[i] = (Download){.ticket = ticket, .id = id};
            downloads->count++;
            return true;
        }
    }
    return false;
}

bool downloads_answer(Downloads *downloads, uint32_t ticket, int status, Buffer *body) {
    Download *download = NULL;
    size_t waiting = body->size;
    for (int i = 0; i < DOWNLOADS_MAX; i++) {
        waiting += downloads->items[i].body.size;
        download = downloads->items[i].ticket == ticket ? &downloads->items[i] : download;
    }
    if (!download) {
        return false;
    }
    if (waiting > FETCH_BYTES_MAX) {
        status = STATUS_TOO_MUCH;
        buffer_free(body);
    }
    download->status = status;
    download->body = *body;
    *body = (Buffer){0};
    return true;
}

static void send_chunk(Downloads *downloads, Download *download, Line *line) {
    size_t left = download->body.size - download->sent;
    Bytes piece = {(const uint8_t *)buffer_text(&download->body) + download->sent,
                   left < CHUNK_BYTES_MAX ? left : CHUNK_BYTES_MAX};
    Chunk chunk = {download->id, download->status, (int32_t)download->body.size, piece};
    line_send(line, CHANNEL_BULK, &(Message){.type = MESSAGE_CHUNK, .chunk = chunk});
    download->sent += piece.size;
    if (download->sent == download->body.size) {
        buffer_free(&download->body);
        *download = (Download){0};
        downloads->count--;
    }
}

/* The one with the least left, so that a board is not kept waiting behind a replay. */
static Download *nearest_done(Downloads *downloads) {
    Download *nearest = NULL;
    for (int i = 0; i < DOWNLOADS_MAX; i++) {
        Download *download = &downloads->items[i];
        if (download->status && (!nearest || download->body.size - download->sent <
                                                 nearest->body.size - nearest->sent)) {
            nearest = download;
        }
    }
    return nearest;
}

void downloads_send(Downloads *downloads, Line *line) {
    if (downloads->count == 0) {
        return;
    }
    Transport *transport = line->def.transport;
    for (int flying = transport->backlog(transport, line->def.peer); flying < CHUNKS_IN_FLIGHT;
         flying++) {
        Download *download = nearest_done(downloads);
        if (!download) {
            return;
        }
        send_chunk(downloads, download, line);
    }
}

void downloads_clear(Downloads *downloads) {
    for (int i = 0; i < DOWNLOADS_MAX; i++) {
        buffer_free(&downloads->items[i].body);
    }
    *downloads = (Downloads){0};
}
