-- What delivery last saw of each cursor. The destinations hold the truth; this only decides when to archive.
CREATE TABLE seen_cursor (
    table_name  text NOT NULL,
    destination text NOT NULL,
    batch       text,
    -- The start of the newest run that has failed here. Older runs leave the retrying to it.
    retried_by  timestamptz,
    PRIMARY KEY (table_name, destination)
);

CREATE TABLE archived (
    table_name text PRIMARY KEY,
    batch      text NOT NULL
);
