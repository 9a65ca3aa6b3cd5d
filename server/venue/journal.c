#include "server/venue/journal.h"

#include "proto/host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MAGIC_BYTES = 8, JOURNAL_BYTES_MAX = 2 * REPLAY_BYTES_MAX };
static const char MAGIC[] = "SLIPJRNL";

/* The check covers the entry's bytes, which lie in `stream` from `start` on. */
static uint64_t check_of(const uint8_t *stream, size_t start, const Wire *wire) {
    Hash hash = {0};
    hash_bytes(&hash, (Bytes){stream + start, wire_size(wire) - start});
    return hash.value;
}

void journal_encode(Buffer *bytes, bool first, const SessionRecord *record, Bytes replay_growth) {
    SessionRecord copy = *record;
    if (first) {
        buffer_append(bytes, MAGIC, MAGIC_BYTES);
    }
    Wire wire = wire_appender(bytes);
    if (first) {
        wire_u16(&wire, &(uint16_t){JOURNAL_VERSION});
    }
    size_t start = wire_size(&wire);
    session_record_wire(&wire, &copy);
    wire_blob(&wire, &replay_growth, REPLAY_BYTES_MAX);
    wire_u64(&wire, &(uint64_t){check_of(bytes->data, start, &wire)});
}

bool journal_write(const char *path, size_t offset, Bytes bytes, Error *error) {
    if (offset == 0) {
        return files_write(path, bytes, FILE_PRIVATE, error);
    }
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    errno = descriptor < 0 ? errno : ENOSPC; /* which is what a short write means */
    bool written =
        descriptor >= 0 &&
        pwrite(descriptor, bytes.data, bytes.size, (off_t)offset) == (ssize_t)bytes.size &&
        ftruncate(descriptor, (off_t)(offset + bytes.size)) == 0 && fdatasync(descriptor) == 0;
    if (!written) {
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    return written;
}

static void read_entries(Bytes file, Wire *wire, Journal *journal) {
    for (;;) {
        SessionRecord record = {0};
        Bytes growth = {0};
        uint64_t check = 0;
        size_t start = wire_size(wire);
        session_record_wire(wire, &record);
        wire_blob(wire, &growth, REPLAY_BYTES_MAX);
        uint64_t expected = check_of(file.data, start, wire);
        wire_u64(wire, &check);
        if (!wire_ok(wire) || check != expected) {
            return;
        }
        journal->record = record;
        journal->sound_bytes = wire_size(wire);
        buffer_append(&journal->replay, growth.data, growth.size);
    }
}

static bool read_opening(Wire *wire, const char *path, Error *error) {
    uint8_t magic[MAGIC_BYTES];
    uint16_t version = 0;
    wire_bytes(wire, magic, sizeof magic);
    wire_u16(wire, &version);
    if (!wire_ok(wire) || memcmp(magic, MAGIC, sizeof magic) != 0) {
        return error_set(error, "%s: this is not a Slipwake journal", path);
    }
    return version == JOURNAL_VERSION ||
           error_set(error, "%s: is of version %u; this Slipwake reads version %d", path, version,
                     JOURNAL_VERSION);
}

bool journal_read(const char *path, Journal *journal, Error *error) {
    Buffer file = {0};
    *journal = (Journal){0};
    bool read = source_read(path, JOURNAL_BYTES_MAX, &file, error);
    Wire wire = wire_reader(buffer_bytes(&file));
    read = read && read_opening(&wire, path, error);
    if (read) {
        read_entries(buffer_bytes(&file), &wire, journal);
    }
    buffer_free(&file);
    return read;
}
