/* journal.h: a running session on disk, so that a crash loses a second of it at most.
 *
 *     "SLIPJRNL" | version | entry | entry | ...
 *
 * An entry is the session's record as it then stood, the bytes that its replay has grown by, and
 * a check. The last whole entry counts; a torn one is dropped. These functions touch the disk. */
#pragma once

#include "server/venue/session_record.h"
#include "shared/core/error.h"

enum { JOURNAL_VERSION = 1 };
#define JOURNAL_ENDING ".journal"

typedef struct {
    SessionRecord record;
    Buffer replay;      /* whole once the record has an outcome; before that, as far as it goes */
    size_t sound_bytes; /* of the file */
} Journal;

/* Appends an entry to `bytes`, after the file's opening if it is the first. */
void journal_encode(Buffer *bytes, bool first, const SessionRecord *record, Bytes replay_growth);
/* Writes at `offset`, drops whatever follows, and syncs. So a write that failed can be repeated. */
bool journal_write(const char *path, size_t offset, Bytes bytes, Error *error);
/* `sound_bytes` is 0 if not even the first entry is whole. The caller frees the replay. */
bool journal_read(const char *path, Journal *journal, Error *error);
