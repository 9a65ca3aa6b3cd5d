#include "shared/content/author.h"

#include "shared/modes/carpet/author.h"
#include "shared/modes/hover/author.h"
#include "shared/modes/raft/author.h"
#include "shared/modes/tube/author.h"

static const Author *const authors[] = {
    &hover_author,
    &raft_author,
    &carpet_author,
    &tube_author,
};

const Author *author_of(const Mode *mode) {
    for (int i = 0; i < COUNT_OF(authors); i++) {
        if (authors[i]->mode == mode) {
            return authors[i];
        }
    }
    return NULL;
}

bool author_reads(const Author *author, const char *path) {
    return author->pack_folder ? folder_holds(path, author->ending)
                               : text_ends_with(path, author->ending);
}
