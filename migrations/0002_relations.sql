-- The relations that questions follow, and why a call has no target. The facts of an older index
-- are extracted again by its next update, which fills all of this.

-- For a row with no target: external value untyped missing unsupported limit
ALTER TABLE edges ADD COLUMN reason TEXT;
UPDATE edges SET reason = 'untyped' WHERE target IS NULL;

DROP INDEX unresolved_calls;
CREATE INDEX unresolved_by_name ON edges (name) WHERE target IS NULL AND reason <> 'external';

DROP VIEW v_calls;
CREATE VIEW v_calls AS
SELECT f.path, e.line, s.node_id AS caller_id, e.name AS callee_name, t.node_id AS target_id,
       tf.path AS target_path, t.name AS target_name, t.line AS target_line, e.confidence, e.reason
FROM edges e
JOIN symbols s ON s.id = e.source
JOIN files f ON f.id = e.source >> 32 AND e.source BETWEEN f.id << 32 AND (f.id << 32) + 0xFFFFFFFF
LEFT JOIN symbols t ON t.id = e.target
LEFT JOIN files tf ON tf.id = e.target >> 32
WHERE e.kind = 'calls' AND EXISTS (SELECT 1 FROM meta WHERE key = 'complete');

DROP VIEW v_edges;
CREATE VIEW v_edges AS
SELECT * FROM (
    SELECT s.node_id AS source_id, t.node_id AS target_id,
           iif(e.kind IN ('aliases', 'registers'), 'references', e.kind) AS kind,
           substr(f.node_id, 6) AS path, e.line
    FROM edges e
    JOIN symbols s ON s.id = e.source
    JOIN symbols t ON t.id = e.target
    JOIN symbols f ON f.id = e.source >> 32 << 32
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
