/* Verifies a replay and prints its state hash. It needs nothing but libc, so any compiler can
 * build it for any CPU. */
#include "proto/replay/replay.h"
#include "shared/content/source.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
    Buffer file = {0};
    Replay replay;
    Error error = {"usage: verify REPLAY"};
    bool valid = argc == 2 && source_read(argv[1], REPLAY_BYTES_MAX, &file, &error) &&
                 replay_parse(buffer_bytes(&file), &replay, &error) &&
                 replay_verify(&replay, &error);
    if (valid) {
        printf("%016" PRIx64 "\n", replay.state_hash);
    } else {
        fprintf(stderr, "%s\n", error.text);
    }
    buffer_free(&file);
    return valid ? EXIT_DONE : EXIT_FAILED;
}
