-- The text files that are neither code nor documents. They are kept out of `files`, so that nothing
-- lists, exports or sends one without asking for it. An id is unique across both tables, and a text
-- has a row in `models`, and one of kind 'file' in `symbols`.
CREATE TABLE texts (
    id       INTEGER PRIMARY KEY,
    path     TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    lines    INTEGER NOT NULL,
    sha256   BLOB NOT NULL
);

CREATE VIEW v_texts AS
SELECT path, language, lines, lower(hex(sha256)) AS sha256
FROM texts
WHERE EXISTS (SELECT 1 FROM meta WHERE key = 'complete');
