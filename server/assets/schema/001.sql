-- The first schema. A released file here never changes: the next change is 002.sql.
-- `id` joins tables; `uid` is what the API shows. Keys are hex, and dates are Unix milliseconds.

CREATE TABLE facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO facts VALUES ('replay_bytes', 0), ('hub_resume_ms', 0);

-- Who

CREATE TABLE players (
    id      INTEGER PRIMARY KEY,
    uid     TEXT NOT NULL UNIQUE,
    key     TEXT NOT NULL,              -- their own, or the one that a guest played under
    host    INTEGER REFERENCES players, -- set for a guest: whose name stands beside theirs
    name    TEXT NOT NULL,
    folded  TEXT NOT NULL,
    renamed INTEGER NOT NULL DEFAULT 0, -- by the operator, which then holds
    hidden  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX players_by_key ON players (key);
CREATE INDEX players_by_name ON players (folded);
CREATE INDEX players_by_host ON players (host) WHERE host IS NOT NULL;

CREATE TABLE names (folded TEXT PRIMARY KEY, key TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE bans (key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- What was played

CREATE TABLE courses (
    id        INTEGER PRIMARY KEY,
    uid       TEXT NOT NULL UNIQUE, -- of the mode, its physics version, the course and the tuning
    mode      TEXT NOT NULL,
    name      TEXT NOT NULL,
    physics   INTEGER NOT NULL,
    played_ms INTEGER NOT NULL,
    outline   TEXT                  -- JSON
) STRICT;

CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    uid         TEXT NOT NULL UNIQUE,
    course      INTEGER NOT NULL REFERENCES courses,
    signer      TEXT NOT NULL,              -- its first witness, or else who first sent it
    guest_poses INTEGER NOT NULL DEFAULT 0, -- it records a guest's head and hands
    traced      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_untraced ON games (id) WHERE NOT traced;
CREATE INDEX games_private ON games (id) WHERE guest_poses;

-- Each person's seat as games.signer reported it, whether or not it was submitted as a run.
CREATE TABLE seats (
    id        INTEGER PRIMARY KEY,
    game      INTEGER NOT NULL REFERENCES games,
    seat      INTEGER NOT NULL,
    key       TEXT NOT NULL,
    autopilot INTEGER NOT NULL,
    path      BLOB,
    UNIQUE (game, seat)
) STRICT;

-- Where paths were at a few moments, to find those that are near a new one.
CREATE TABLE marks (
    course INTEGER NOT NULL,
    point  INTEGER NOT NULL,
    place  INTEGER NOT NULL,
    seat   INTEGER NOT NULL,
    PRIMARY KEY (course, point, place, seat)
) STRICT, WITHOUT ROWID;

-- Hashes of a few stretches of each seat's inputs: see sketch.h.
CREATE TABLE phrases (
    hash INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (hash, seat)
) STRICT, WITHOUT ROWID;

-- A stored replay holds nobody's name. Names are put in whenever it is handed out.
CREATE TABLE replays (
    game   INTEGER PRIMARY KEY REFERENCES games,
    doomed INTEGER NOT NULL DEFAULT 0, -- kept only until the outbox is done with it
    size   INTEGER NOT NULL,
    bytes  BLOB NOT NULL
) STRICT;
CREATE INDEX replays_doomed ON replays (game) WHERE doomed;
CREATE TRIGGER replay_added AFTER INSERT ON replays BEGIN
    UPDATE facts SET value = value + new.size WHERE name = 'replay_bytes';
END;
CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN
    UPDATE facts SET value = value - old.size WHERE name = 'replay_bytes';
END;

CREATE TABLE runs (
    id        INTEGER PRIMARY KEY,
    uid       TEXT NOT NULL UNIQUE,
    game      INTEGER NOT NULL REFERENCES games,
    seat      INTEGER NOT NULL,
    player    INTEGER REFERENCES players, -- NULL once erased: the row stays, so a retry adds nothing
    played_as TEXT,
    signer    TEXT NOT NULL,
    at_ms     INTEGER NOT NULL,
    live      INTEGER NOT NULL,
    autopilot INTEGER NOT NULL,
    removed   INTEGER NOT NULL DEFAULT 0,
    forwarded INTEGER NOT NULL DEFAULT 0, -- it has been in the outbox
    details   TEXT NOT NULL               -- JSON
) STRICT;
CREATE INDEX runs_by_game ON runs (game);
CREATE INDEX runs_by_player ON runs (player);
CREATE INDEX runs_by_signer ON runs (signer);

CREATE VIEW shown_runs AS
    SELECT runs.* FROM runs CROSS JOIN players ON players.id = runs.player
    WHERE NOT runs.removed AND NOT players.hidden
      AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.key IN (players.key, runs.signer));

CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    run     INTEGER NOT NULL UNIQUE REFERENCES runs,
    erasure INTEGER NOT NULL DEFAULT 0, -- it asks the hub to erase the run's guest
    parked  INTEGER NOT NULL DEFAULT 0,
    tries   INTEGER NOT NULL DEFAULT 0,
    reason  TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX outbox_in_turn ON outbox (parked, tries, id);

-- Boards. ladder.h explains `demerit` and the tallies.

CREATE TABLE boards (
    id        INTEGER PRIMARY KEY,
    uid       TEXT NOT NULL UNIQUE,
    course    INTEGER NOT NULL REFERENCES courses,
    measure   TEXT NOT NULL,
    position  INTEGER NOT NULL, -- among the mode's measures
    title     TEXT NOT NULL,
    unit      TEXT NOT NULL,
    rules     TEXT NOT NULL,
    laps      INTEGER NOT NULL, -- of its first game
    played_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX boards_by_date ON boards (played_ms, id DESC);

CREATE TABLE entries (
    run     INTEGER NOT NULL REFERENCES runs,
    board   INTEGER NOT NULL REFERENCES boards,
    player  INTEGER NOT NULL,
    demerit INTEGER NOT NULL,
    at_ms   INTEGER NOT NULL,
    PRIMARY KEY (run, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_by_player ON entries (player, board, demerit, run, at_ms);
CREATE INDEX entries_by_date ON entries (board, at_ms);

CREATE TABLE ladders (
    id       INTEGER PRIMARY KEY,
    board    INTEGER NOT NULL REFERENCES boards,
    span     INTEGER NOT NULL,
    live     INTEGER NOT NULL,
    start_ms INTEGER NOT NULL,
    end_ms   INTEGER NOT NULL,
    UNIQUE (board, span, live)
) STRICT;

CREATE TABLE bests (
    ladder  INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    demerit INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    PRIMARY KEY (ladder, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (ladder, demerit, run);

CREATE TABLE levels (shift INTEGER PRIMARY KEY) STRICT;
INSERT INTO levels VALUES (0), (4), (8), (12), (16), (20), (24), (28);

CREATE TABLE tallies (
    ladder INTEGER NOT NULL,
    shift  INTEGER NOT NULL,
    bucket INTEGER NOT NULL,
    count  INTEGER NOT NULL,
    PRIMARY KEY (ladder, shift, bucket)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN
    INSERT INTO tallies SELECT new.ladder, shift, new.demerit >> shift, 1 FROM levels WHERE true
        ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER best_deleted AFTER DELETE ON bests BEGIN
    INSERT INTO tallies SELECT old.ladder, shift, old.demerit >> shift, -1 FROM levels WHERE true
        ON CONFLICT DO UPDATE SET count = count - 1;
END;
CREATE TRIGGER ladder_deleted AFTER DELETE ON ladders BEGIN
    DELETE FROM bests WHERE ladder = old.id;
    DELETE FROM tallies WHERE ladder = old.id;
END;
