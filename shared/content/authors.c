#include "shared/content/author.h"

static const Author *const authors[] = {
    NULL,
};

const Author *author_of(const Mode *mode) {
    const Author *const *author = authors;
    while (*author && (*author)->mode != mode) {
        author++;
    }
    return *author;
}
