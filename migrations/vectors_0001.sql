-- The schema of vectors.db, which is numbered apart from the index's. It names no row of the index,
-- and so outlives it. It names no endpoint either, because it may have come with a clone.

-- The bytes of 'caiv'.
PRAGMA application_id = 0x63616976;

CREATE TABLE models (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE, -- provider:model
    dimensions INTEGER NOT NULL
);

CREATE TABLE vectors (
    model  INTEGER NOT NULL,
    hash   INTEGER NOT NULL, -- XXH3-64 of the passage
    vector BLOB NOT NULL,    -- one signed byte for each dimension: sqlite-vec's int8
    UNIQUE (model, hash)
);
