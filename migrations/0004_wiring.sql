-- How frameworks tie the application together. The next update fills all of this.

DROP TABLE routes;

-- What a file adds to the routes, requests, signals, templates and interfaces of the whole.
CREATE TABLE contributions (
    file         INTEGER PRIMARY KEY,
    contribution BLOB NOT NULL
);

-- The edges that follow from all contributions together have positions from 2^30 on.
CREATE INDEX joined_edges ON edges (position) WHERE position >= 1073741824;

-- The routes with their whole paths, in the order in which their frameworks try them.
CREATE TABLE endpoints (
    position  INTEGER PRIMARY KEY,
    method    TEXT NOT NULL,
    template  TEXT NOT NULL,    -- with the kinds of its parameters, and * for what is not known
    pattern   TEXT,             -- NULL if it is not in v_routes
    file      INTEGER NOT NULL, -- where it is registered
    line      INTEGER NOT NULL,
    handler   INTEGER,          -- NULL if it is not the project's
    names     TEXT NOT NULL,    -- separated by spaces
    framework TEXT NOT NULL
);
CREATE INDEX endpoints_by_handler ON endpoints (handler);

CREATE TABLE entries (
    file           INTEGER NOT NULL, -- whose resolution found it; 0 for the manifests
    node           INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    reason         TEXT NOT NULL,
    covers_exports INTEGER NOT NULL, -- a file that stands for all that it exports
    is_ambient     INTEGER NOT NULL, -- loaded for every test of its package
    PRIMARY KEY (file, node, kind, reason)
) WITHOUT ROWID;

CREATE INDEX entries_by_node ON entries (node);

CREATE VIEW all_entries AS
SELECT node, kind, reason, is_ambient FROM entries
UNION
SELECT s.id, e.kind, e.reason, false
FROM entries e
CROSS JOIN symbols s ON s.id > e.node AND s.id <= e.node + 0xFFFFFFFF
WHERE e.covers_exports AND s.exported AND s.kind <> 'test' AND s.signature NOT GLOB 'pub(*'
  AND s.name = s.qualified_name
UNION
SELECT handler, 'route', framework, false FROM endpoints WHERE handler IS NOT NULL;

CREATE VIEW v_entries AS
SELECT DISTINCT s.node_id, e.kind, e.reason
FROM all_entries e
CROSS JOIN symbols s ON s.id = e.node
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

CREATE VIEW v_routes AS
SELECT DISTINCT e.method, e.pattern, f.path, e.line, s.node_id AS handler_id, e.framework
FROM endpoints e
JOIN files f ON f.id = e.file
JOIN symbols s ON s.id = e.handler
WHERE e.pattern IS NOT NULL AND EXISTS (SELECT 1 FROM meta WHERE key = 'complete');
