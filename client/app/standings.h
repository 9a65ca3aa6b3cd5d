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
    int seat;        /* the player's, or NO_SEAT */
    SeatMask guests; /* of others who shared the screen */
    Receipt receipt;
    int64_t ended_us;
} Standings;

/* The seats that played, best first. Returns how many. */
int standings_order(const Standings *standings, int seats[SEATS_MAX]);
bool standings_are_of_a_team(const Standings *standings);
/* The columns of a table. A contest has the mode's measures. A team shares those, so its players
 * have their own score and stats instead. */
int standings_figure_count(const Standings *standings);
Phrase standings_figure_title(const Standings *standings, int figure);
/* "1:02.345", "61%", or "-" */
Phrase standings_figure(const Standings *standings, int seat, int figure);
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
