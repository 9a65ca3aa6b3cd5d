/* downloads.h: answers to a client's fetches, sent in chunks no faster than they are taken. */
#pragma once

#include "proto/net/line.h"

enum { DOWNLOADS_MAX = 16 };

typedef struct {
    uint32_t ticket; /* 0 for a free place */
    uint32_t id;     /* the client's */
    int status;      /* 0 until the answer is here */
    Buffer body;
    size_t sent;
} Download;

typedef struct {
    Download items[DOWNLOADS_MAX];
    int count;
} Downloads;

/* False if the client has too many under way. */
bool downloads_open(Downloads *downloads, uint32_t ticket, uint32_t id);
/* Takes the body if the ticket is one of these. */
bool downloads_answer(Downloads *downloads, uint32_t ticket, int status, Buffer *body);
void downloads_send(Downloads *downloads, Line *line);
void downloads_clear(Downloads *downloads);
