#include "proto/host/files.h"
#include "server/console/handlers.h"
#include "shared/core/memory.h"

/* RCON may not choose where the server writes, so its files go here, in the data folder. */
#define REMOTE_FOLDER_NAME "exports"

typedef struct {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    bool ready;
} Destination;

static void take_answer(void *context, const ScoresAnswer *answer) {
    Call *call = context;
    if (answer->ok) {
        buffer_printf(&call->text, "%s", answer->text);
        call_reply(call, cJSON_Duplicate(answer->json, true));
    } else {
        error_set(&call->error, "%s", answer->text);
        call_fail(call);
    }
}

static void pass_on(void *job) {
    Call *call = job;
    const Destination *destination = call->data;
    const char *words[SCORES_ARGUMENTS_MAX];
    if (destination && !destination->ready) {
        call_fail(call);
        return;
    }
    for (int i = 0; i < call->word_count; i++) {
        words[i] = destination && i == call->word_count - 1 ? destination->path : call->words[i];
    }
    scores_command(call->process->scores, call->command.name, words, call->word_count, take_answer,
                   call);
}

static void make_remote_folder(void *job) {
    Call *call = job;
    Destination *destination = call->data;
    destination->ready = files_make_folder(destination->folder, &call->error);
}

static bool place_locally(Call *call, const char *file, Destination *destination) {
    if (file[0] == '/') {
        return files_join(destination->path, "", file + 1, &call->error);
    }
    return call->folder ? files_join(destination->path, call->folder, file, &call->error)
                        : error_set(&call->error, "give the file's whole path, from /");
}

static bool place_remotely(Call *call, const char *file, Destination *destination) {
    if (strchr(file, '/') || file[0] == '.') {
        return error_set(&call->error, "over RCON a file is a plain name, and goes into the data "
                                       "folder's " REMOTE_FOLDER_NAME "/");
    }
    return files_join(destination->folder, call->process->folder.path, REMOTE_FOLDER_NAME,
                      &call->error) &&
           files_join(destination->path, destination->folder, file, &call->error);
}

void run_for_scores(Call *call) {
    if (!call->command.for_scores->takes_path) {
        pass_on(call);
        return;
    }
    const char *file = call->words[call->word_count - 1];
    Destination *destination = NEW(Destination);
    call->data = destination;
    if (call->caller.access == ACCESS_LOCAL) {
        destination->ready = place_locally(call, file, destination);
        pass_on(call);
    } else if (place_remotely(call, file, destination)) {
        call_on_disk(call, make_remote_folder, pass_on);
    } else {
        call_fail(call);
    }
}
