-- A store of format 1, from samples/add. Never change it: every release must open it.
PRAGMA foreign_keys = OFF;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "mutant" VALUES(1,0,'dc5fc33822f88ca5','["AOR"]','add.c',82,87,'[["add.c",84,85,"JQ=="]]','killed',NULL,'switch','["./add 2 2"]','[0]','0
[standard output differs from the original''s]');
INSERT INTO "mutant" VALUES(1,1,'2027637801716fc7','["AOR"]','add.c',82,87,'[["add.c",84,85,"Kg=="]]','live',NULL,'switch','[]','[0]','');
INSERT INTO "mutant" VALUES(1,2,'6e6276ebece0a415','["AOR"]','add.c',82,87,'[["add.c",84,85,"LQ=="]]','killed',NULL,'switch','["./add 2 2"]','[0]','0
[standard output differs from the original''s]');
INSERT INTO "mutant" VALUES(1,3,'70a794716badbcc3','["AOR"]','add.c',82,87,'[["add.c",84,85,"Lw=="]]','killed',NULL,'switch','["./add 2 2"]','[0]','1
[standard output differs from the original''s]');
CREATE TABLE run (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    flags TEXT NOT NULL
);
INSERT INTO "run" VALUES(1,'[]');
CREATE TABLE source (
    run   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    path  TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, path)
);
INSERT INTO "source" VALUES(1,'add.c',X'23696E636C756465203C737464696F2E683E0A23696E636C756465203C7374646C69622E683E0A0A73746174696320696E742061646428696E7420612C20696E74206229207B0A2020202072657475726E2061202B20623B0A7D0A0A696E74206D61696E28696E7420617267632C2063686172202A2A6172677629207B0A20202020696620286172676320213D203329207B0A202020202020202072657475726E20323B0A202020207D0A202020207072696E7466282225645C6E222C206164642861746F6928617267765B315D292C2061746F6928617267765B325D2929293B0A2020202072657475726E20303B0A7D0A');
CREATE TABLE test (
    run    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
INSERT INTO "test" VALUES(1,0,'./add 2 2');
COMMIT;
