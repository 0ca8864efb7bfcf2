-- A store of format 1. Every later release must open it whole: never edit this file.
PRAGMA application_id = 1398361414;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE boards (
    id INTEGER PRIMARY KEY, shape INTEGER NOT NULL REFERENCES shapes, score INTEGER NOT NULL,
    digest BLOB NOT NULL, cells BLOB NOT NULL, method TEXT NOT NULL, seconds REAL,
    found TEXT NOT NULL, UNIQUE (shape, digest));
INSERT INTO "boards" VALUES(1,1,30,X'0A38F42F5F2612C171877BB58A569D60',X'78016364666466626366626465616201524C8CCC0002060032','pattern',0.015,'2026-12-25T08:22:21.734+00:00');
INSERT INTO "boards" VALUES(2,1,39,X'DC1B0567CE6CAC190152761007736A07',X'7801636462666163656462666761666462646261660100025B003B','proof',0.488,'2026-12-25T08:22:22.208+00:00');
INSERT INTO "boards" VALUES(3,2,3,X'3918C58061547DFFC0618E6BF1D46EA2',X'78016364620600000D0007','import',NULL,'2026-12-25T08:22:22.223+00:00');
INSERT INTO "boards" VALUES(4,3,19,X'3D83D600B71F07DC0FAC2E96F3F1853A',X'78016364620200000C0006','import',NULL,'2026-12-25T08:22:22.224+00:00');
CREATE TABLE improvements (board INTEGER PRIMARY KEY REFERENCES boards);
INSERT INTO "improvements" VALUES(1);
INSERT INTO "improvements" VALUES(2);
INSERT INTO "improvements" VALUES(3);
INSERT INTO "improvements" VALUES(4);
CREATE TABLE shapes (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, definition TEXT NOT NULL);
INSERT INTO "shapes" VALUES(1,'00550d5b299ed3857d441d44c862027d1d091f8478ce746cd97d5f0dd0a98362','{"height":3,"kind":"hex","width":3}');
INSERT INTO "shapes" VALUES(2,'9850099494c9577067e88879977425d787ff9495880e45f255680a2083b9afc9','{"kind":"graph","links":[[0,1],[0,2],[1,2]],"nodes":["a","b","c"]}');
INSERT INTO "shapes" VALUES(3,'0d86821153565f8ba4fc0c96dec68428d9a4c355afb5034c05a86edf89a435b6','{"blocked":[3],"height":2,"kind":"square","weights":[5,7],"width":2}');
CREATE TABLE tags (
    board INTEGER NOT NULL REFERENCES boards, tag TEXT NOT NULL,
    PRIMARY KEY (board, tag)) WITHOUT ROWID;
INSERT INTO "tags" VALUES(2,'tried');
CREATE TABLE work (
    shape INTEGER NOT NULL REFERENCES shapes, key TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (shape, key));
INSERT INTO "work" VALUES(1,'runs','1');
INSERT INTO "work" VALUES(1,'proof 1 layers None','{"patches": {"round": 0, "batch": 0, "cost": 0, "best": 0, "gains": true}, "cores": {"cores": [[38, 37, 36, 35, 34, 30, 29, 27, 22, 19, 17, 14, 6], [42, 31, 10, 8, 5, 4, 1], [43, 42, 33, 28, 21, 18, 15, 12, 11, 7, 3, 2, 0]], "conflicts": 500, "fruitless": 0}, "sweep": {"step": 1, "last": 0, "slice": 20000000, "overran": false, "hopeless": false, "fits": true}, "bound": 39}');
INSERT INTO "work" VALUES(1,'bound/1','39');
INSERT INTO "work" VALUES(1,'census 1 score 39','{"count": 144, "count_up_to_symmetry": 12}');
CREATE INDEX boards_by_score ON boards (shape, score);
COMMIT;
