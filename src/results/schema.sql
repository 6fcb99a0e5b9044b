-- Format 1 of the results store. Lists are JSON arrays.

CREATE TABLE run (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    flags TEXT NOT NULL
);

CREATE TABLE source (
    run   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    path  TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, path)
);

CREATE TABLE test (
    run    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

CREATE TABLE mutant (
    run        INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    id         TEXT NOT NULL,
    operators  TEXT NOT NULL,
    path       TEXT NOT NULL,
    site_start INTEGER NOT NULL,
    site_end   INTEGER NOT NULL,
    edits      TEXT NOT NULL, -- each is [path, start, end, new bytes in base64]
    status     TEXT NOT NULL DEFAULT 'pending',
    reason     TEXT,
    via        TEXT,
    killed_by  TEXT NOT NULL DEFAULT '[]', -- test names
    reached_by TEXT, -- test numbers; NULL where reach was not recorded
    log        TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (run, number)
);
