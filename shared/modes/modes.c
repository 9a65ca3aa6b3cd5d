#include "shared/modes/mode.h"

#include "shared/core/text.h"
#include "shared/modes/carpet/carpet.h"
#include "shared/modes/hover/hover.h"
#include "shared/modes/raft/raft.h"
#include "shared/modes/tube/tube.h"

/* The first is the default. Each also has a row in content/authors.c and in client/views. */
static const Mode *const modes[] = {
    &hover_mode,
    &raft_mode,
    &carpet_mode,
    &tube_mode,
};

int mode_count(void) {
    return COUNT_OF(modes);
}

const Mode *mode_at(int index) {
    return modes[index];
}

const Mode *mode_find(const char *name, Error *error) {
    Buffer names = {0};
    for (int i = 0; i < mode_count(); i++) {
        if (text_equal(modes[i]->name, name)) {
            buffer_free(&names);
            return modes[i];
        }
        buffer_printf(&names, "%s%s", i ? ", " : "", modes[i]->name);
    }
    error_set(error, "there is no mode \"%s\"; the modes are %s", name, buffer_text(&names));
    buffer_free(&names);
    return NULL;
}
