-- The views are the stable interface, and are described in docs/schema.md. The tables may change
-- with any migration.

-- The bytes of 'cair'.
PRAGMA application_id = 0x63616972;

-- Facts about the index as a whole. The views are empty until the key 'complete' is present.
CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE files (
    id           INTEGER PRIMARY KEY,
    path         TEXT NOT NULL UNIQUE,
    language     TEXT NOT NULL,
    role         TEXT NOT NULL,
    system       TEXT NOT NULL,
    lines        INTEGER NOT NULL,
    line_breaks  INTEGER NOT NULL,
    bytes        INTEGER NOT NULL,
    sha256       BLOB NOT NULL,
    symbol_count INTEGER NOT NULL, -- its rows in v_symbols
    link_count   INTEGER NOT NULL  -- its rows in v_edges, other than 'defines'
);

-- What the resolver reads, so that a file is resolved again without being parsed again.
CREATE TABLE models (
    file  INTEGER PRIMARY KEY,
    model BLOB NOT NULL
);

-- What the resolution of a file looked at, failed look-ups included: sorted hashes of 4 bytes each.
CREATE TABLE dependencies (
    file INTEGER PRIMARY KEY,
    keys BLOB NOT NULL
);

-- For a file that takes all names of other modules, what decides which modules those are.
CREATE TABLE barrels (
    file INTEGER PRIMARY KEY,
    keys BLOB NOT NULL
);

-- Every node of the graph. The upper 32 bits of an id are its file's id, and the lower ones a hash
-- of its qualified name, so edges into a file survive edits to it. The file itself is the row of
-- kind 'file' whose lower bits are 0.
CREATE TABLE symbols (
    id             INTEGER PRIMARY KEY,
    parent         INTEGER,
    position       INTEGER NOT NULL, -- in source order within the file
    node_id        TEXT NOT NULL,
    name           TEXT NOT NULL,    -- of a file: its base name
    qualified_name TEXT NOT NULL,    -- of a file: empty
    kind           TEXT NOT NULL,
    line           INTEGER NOT NULL,
    start_line     INTEGER NOT NULL, -- with decorators and the doc comment
    end_line       INTEGER NOT NULL,
    exported       INTEGER NOT NULL,
    signature      TEXT NOT NULL,
    opening        TEXT NOT NULL,    -- the declaration's first line as written
    doc            TEXT,
    decorators     TEXT,             -- JSON: ["@cached"]
    parameters     TEXT,             -- JSON: [[name, type, default]]
    returns        TEXT
);
CREATE UNIQUE INDEX symbols_by_node_id ON symbols (node_id);
CREATE INDEX symbols_by_name ON symbols (name);

-- Places where code names a symbol. Every kind but 'references' and 'aliases' also has rows with no
-- target. 'aliases' is a reference that is a variable's whole value, as in `const a = b`.
CREATE TABLE edges (
    source     INTEGER NOT NULL, -- the innermost symbol
    position   INTEGER NOT NULL, -- in source order within the file
    kind       TEXT NOT NULL,    -- calls references aliases extends implements exports
    line       INTEGER NOT NULL,
    name       TEXT,             -- the last name as written; for an export, the exported name
    target     INTEGER,
    confidence TEXT,             -- exact inferred
    PRIMARY KEY (source, position)
) WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target) WHERE target IS NOT NULL;
CREATE INDEX unresolved_calls ON edges (name) WHERE target IS NULL AND kind = 'calls';

CREATE TABLE imports (
    file         INTEGER NOT NULL,
    position     INTEGER NOT NULL,
    kind         TEXT NOT NULL,    -- import require dynamic re-export export-all
    line         INTEGER NOT NULL,
    specifier    TEXT NOT NULL,
    member       TEXT,             -- Python has one row for each name after `from … import`
    is_namespace INTEGER NOT NULL, -- as in `import * as a` and `export * as a`
    target       INTEGER,          -- a file's id
    PRIMARY KEY (file, position)
) WITHOUT ROWID;
CREATE INDEX imports_by_target ON imports (target) WHERE target IS NOT NULL;

CREATE TABLE routes (
    file     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    method   TEXT NOT NULL,
    path     TEXT NOT NULL,
    line     INTEGER NOT NULL,
    handler  TEXT,
    PRIMARY KEY (file, position)
) WITHOUT ROWID;

-- Raw form controls in JSX.
CREATE TABLE elements (
    file     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    tag      TEXT NOT NULL,
    line     INTEGER NOT NULL,
    PRIMARY KEY (file, position)
) WITHOUT ROWID;

-- By path, because skipped files and configs have no row in `files`.
CREATE TABLE diagnostics (
    path    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    line    INTEGER NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (path, kind, line, message)
) WITHOUT ROWID;

-- One row for each row of `fts`, under the same id.
CREATE TABLE chunks (
    id     INTEGER PRIMARY KEY,
    symbol INTEGER NOT NULL,
    line   INTEGER NOT NULL
);

-- A contentless table deletes a row only when given its text, which is kept here, compressed.
CREATE TABLE chunk_texts (
    file        INTEGER PRIMARY KEY,
    first_chunk INTEGER NOT NULL,
    texts       BLOB NOT NULL
);

CREATE VIRTUAL TABLE fts USING fts5 (name, path, body, content = '', tokenize = 'porter unicode61');
-- With these, a first build writes one segment for each commit, and seldom merges any.
INSERT INTO fts (fts, rank) VALUES ('hashsize', 16777216), ('automerge', 8);

CREATE VIEW v_files AS
SELECT path, language, lines, lower(hex(sha256)) AS sha256, role, system
FROM files
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_symbols AS
SELECT s.node_id, f.path, s.name, s.qualified_name, s.kind, s.line, s.end_line, s.exported,
       s.signature, s.doc, s.start_line, s.decorators
FROM symbols s
JOIN files f ON f.id = s.id >> 32 AND s.id BETWEEN f.id << 32 AND (f.id << 32) + 0xFFFFFFFF
WHERE s.kind <> 'file' AND EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_imports AS
SELECT DISTINCT f.path, i.specifier, i.line, t.path AS target_path
FROM imports i
JOIN files f ON f.id = i.file
LEFT JOIN files t ON t.id = i.target
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_calls AS
SELECT f.path, e.line, s.node_id AS caller_id, e.name AS callee_name, t.node_id AS target_id,
       tf.path AS target_path, t.name AS target_name, t.line AS target_line, e.confidence
FROM edges e
JOIN symbols s ON s.id = e.source
JOIN files f ON f.id = e.source >> 32 AND e.source BETWEEN f.id << 32 AND (f.id << 32) + 0xFFFFFFFF
LEFT JOIN symbols t ON t.id = e.target
LEFT JOIN files tf ON tf.id = e.target >> 32
WHERE e.kind = 'calls' AND EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_edges AS
SELECT * FROM (
    SELECT s.node_id AS source_id, t.node_id AS target_id,
           iif(e.kind = 'aliases', 'references', e.kind) AS kind, f.path, e.line
    FROM edges e
    JOIN symbols s ON s.id = e.source
    JOIN symbols t ON t.id = e.target
    JOIN files f ON f.id = e.source >> 32
    UNION ALL
    SELECT 'file:' || f.path, s.node_id, 'defines', f.path, s.line
    FROM symbols s
    JOIN files f ON f.id = s.id >> 32
    WHERE s.kind <> 'file'
    UNION ALL
    SELECT DISTINCT 'file:' || f.path, 'file:' || t.path,
           iif(i.kind IN ('re-export', 'export-all'), 'depends-on', 'imports'), f.path, i.line
    FROM imports i
    JOIN files f ON f.id = i.file
    JOIN files t ON t.id = i.target AND t.id <> f.id
    UNION ALL
    SELECT 'file:' || f.path, 'file:' || t.path, 'related-to', f.path, min(i.line)
    FROM imports i
    JOIN files f ON f.id = i.file AND f.role = 'test'
    JOIN files t ON t.id = i.target AND t.role = 'source'
    GROUP BY f.id, t.id
)
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_diagnostics AS
SELECT path, nullif(line, 0) AS line, kind, message
FROM diagnostics
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_chunks AS
SELECT c.id AS fts_rowid, f.path, c.line, s.node_id
FROM chunks c
JOIN symbols s ON s.id = c.symbol
JOIN files f ON f.id = c.symbol >> 32
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');
