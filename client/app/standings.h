/* standings.h: a finished game in words, for the terminal and the results screen alike. */
#pragma once

#include "proto/messages.h"

enum { PHRASE_SIZE = 2 * NOTICE_SIZE };

typedef struct {
    char text[PHRASE_SIZE];
} Phrase;

typedef struct {
    const Mode *mode; /* NULL if there has been no game */
    char room[NAME_SIZE];
    char course[NAME_SIZE];
    GameResults game;
    int seat; /* the player's, or NO_SEAT */
    Receipt receipt;
    int64_t ended_us;
} Standings;

/* The seats that played, best first. Returns how many. */
int standings_order(const Standings *standings, int seats[SEATS_MAX]);
/* What a seat did by one of the mode's measures: "1:02.345", or "-". */
Phrase standings_value(const Standings *standings, int seat, int measure);
/* "1st place", "Victory" */
Phrase standings_headline(const Standings *standings);
/* "Saved: rank 3 on this server" */
Phrase receipt_phrase(const Receipt *receipt);
/* A mode's name for something as a heading: "fires_out" gives "Fires out". */
Phrase phrase_of_key(const char *key);
/* An error or a refusal with a capital, to stand alone. */
Phrase phrase_of_sentence(const char *text);
/* "1 lap", "3 laps" */
Phrase phrase_of_count(int count, const char *noun);
