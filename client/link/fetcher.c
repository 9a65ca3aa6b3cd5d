#include "client/link/fetcher.h"

static int place_of(const Fetcher *fetcher, uint32_t id) {
    for (int place = 0; place < FETCHER_PLACES; place++) {
        if (fetcher->ids[place] == id) {
            return place;
        }
    }
    return -1;
}

int fetcher_count(const Fetcher *fetcher) {
    int count = 0;
    for (int place = 0; place < FETCHER_PLACES; place++) {
        count += fetcher->ids[place] != 0;
    }
    return count;
}

uint32_t fetcher_begin(Fetcher *fetcher, Line *line, const char *path) {
    Message message = {.type = MESSAGE_FETCH, .fetch.id = fetcher->last_id % UINT32_MAX + 1};
    int place = place_of(fetcher, 0);
    if (place < 0 || !text_is_printable(path) ||
        !text_copy(message.fetch.path, sizeof message.fetch.path, path)) {
        return 0;
    }
    fetcher->last_id = message.fetch.id;
    fetcher->ids[place] = message.fetch.id;
    fetcher->fetched[place] = (Fetched){0};
    line_send(line, CHANNEL_CONTROL, &message);
    return message.fetch.id;
}

void fetcher_hear(Fetcher *fetcher, const Chunk *chunk) {
    int place = chunk->id ? place_of(fetcher, chunk->id) : -1;
    if (place < 0 || fetcher->fetched[place].done) {
        return;
    }
    Fetched *fetched = &fetcher->fetched[place];
    buffer_append(&fetched->body, chunk->bytes.data, chunk->bytes.size);
    fetched->status = chunk->status;
    fetched->done = fetched->body.size >= (size_t)chunk->total_bytes;
    fetched->progress =
        fetched->done ? 1.0f : (float)fetched->body.size / (float)chunk->total_bytes;
}

Fetched fetcher_take(Fetcher *fetcher, uint32_t id) {
    int place = id ? place_of(fetcher, id) : -1;
    if (place < 0) {
        return (Fetched){.done = true};
    }
    Fetched fetched = fetcher->fetched[place];
    if (!fetched.done) {
        return (Fetched){.progress = fetched.progress};
    }
    fetcher->ids[place] = 0;
    fetcher->fetched[place] = (Fetched){0};
    return fetched;
}

void fetcher_cancel(Fetcher *fetcher, uint32_t id) {
    int place = id ? place_of(fetcher, id) : -1;
    if (place >= 0) {
        buffer_free(&fetcher->fetched[place].body);
        fetcher->ids[place] = 0;
    }
}

void fetcher_fail_all(Fetcher *fetcher) {
    for (int place = 0; place < FETCHER_PLACES; place++) {
        Fetched *fetched = &fetcher->fetched[place];
        if (!fetched->done) {
            buffer_free(&fetched->body);
            *fetched = (Fetched){.done = true};
        }
    }
}

void fetcher_clear(Fetcher *fetcher) {
    for (int place = 0; place < FETCHER_PLACES; place++) {
        fetcher_cancel(fetcher, fetcher->ids[place]);
    }
}
