#include "shared/content/author.h"

#include "shared/modes/hover/author.h"
#include "shared/modes/raft/author.h"

static const Author *const authors[] = {
    &hover_author,
    &raft_author,
};

const Author *author_of(const Mode *mode) {
    for (int i = 0; i < COUNT_OF(authors); i++) {
        if (authors[i]->mode == mode) {
            return authors[i];
        }
    }
    return NULL;
}
