/* Run from the project's top folder. */
#include "tests/art/easel.h"

int main(void) {
    draw_buildings("shared/assets/sprites");
    draw_wildlife("shared/assets/sprites");
    draw_levels("shared/assets/levels");
    draw_props("client/assets/carpet");
    return EXIT_DONE;
}
