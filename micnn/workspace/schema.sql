-- Version 1. Users have files with these tables: a change needs a new version and an upgrade step.
-- Times are ISO 8601 with their offset. Keys are never reused, so a stale tab cannot write to the wrong article.

CREATE TABLE collections (
    key        INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    keywords   TEXT NOT NULL DEFAULT '[]',  -- JSON: the analyst's words to mark
    created_at TEXT NOT NULL,
    revision   INTEGER NOT NULL DEFAULT 0   -- rises when articles or their scores change
);

-- What was imported. The text never changes, because offsets point into it.
CREATE TABLE articles (
    key        INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    identity   BLOB NOT NULL,               -- a digest, to know the row when it comes again
    signature  BLOB NOT NULL,               -- of the text, to find near-duplicates
    id         TEXT,
    has_id     INTEGER NOT NULL,            -- 0: the id was made from the file's name
    date       TEXT,
    language   TEXT,                        -- as given, not as detected
    title      TEXT,
    url        TEXT,
    file       TEXT,
    place      TEXT,
    warning    TEXT,
    error      TEXT,                        -- why the row could not be read
    carried    TEXT NOT NULL,               -- JSON: the file's other columns
    added_at   TEXT NOT NULL,
    text_start INTEGER NOT NULL,            -- where the text column starts, after the title
    text       TEXT NOT NULL
);
CREATE UNIQUE INDEX articles_by_identity ON articles (collection, identity);
CREATE INDEX articles_by_place ON articles (collection, place);
CREATE INDEX articles_listed ON articles (collection, key, date, signature);

-- What the model said. Analysing again replaces it.
CREATE TABLE analyses (
    article       INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    model_version TEXT NOT NULL,
    analysed_at   TEXT NOT NULL,
    probability   REAL,                     -- NULL: the article could not be read or analysed
    language      TEXT,
    population    TEXT,
    event_type    TEXT,
    result        TEXT NOT NULL             -- JSON: the whole analysis, without the sentences' text
);

-- What the analyst said. Rows are only added, by an undo too; an article's latest row is its decision.
CREATE TABLE decisions (
    key               INTEGER PRIMARY KEY AUTOINCREMENT,
    article           INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    verdict           TEXT,                 -- 'protest', 'not protest', 'unsure', or NULL while unread
    population        TEXT,
    event_type        TEXT,
    event             TEXT NOT NULL,        -- JSON: the corrected roles and their texts; '' clears one
    note              TEXT,
    accepted          TEXT NOT NULL,        -- JSON: the model's coding as shown when a protest was confirmed
    model_version     TEXT NOT NULL,        -- the model whose output the analyst saw
    model_probability REAL,
    decided_at        TEXT NOT NULL
);
CREATE INDEX decisions_by_article ON decisions (article, key);

CREATE VIRTUAL TABLE words USING fts5 (
    text, content = articles, content_rowid = key, tokenize = 'unicode61 remove_diacritics 2', columnsize = 0
);
CREATE TRIGGER words_added AFTER INSERT ON articles BEGIN
    INSERT INTO words (rowid, text) VALUES (new.key, new.text);
END;
CREATE TRIGGER words_deleted AFTER DELETE ON articles BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.key, old.text);
END;
