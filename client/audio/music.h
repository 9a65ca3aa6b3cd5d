/* music.h: what music can be asked for. Zeroed, it is the menu's. */
#pragma once

typedef enum { TUNE_MENU, TUNE_HOVER, TUNE_CARPET, TUNE_RAFT, TUNE_TUBE, TUNE_COUNT } Tune;

/* More instruments join in at each. */
typedef enum { ENERGY_REST, ENERGY_PLAY, ENERGY_CLIMAX, ENERGY_COUNT } Energy;

typedef struct {
    Tune tune;
    Energy energy;
} Music;
