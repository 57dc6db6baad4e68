-- How many connections each replica's pool may have open to a destination.
CREATE TABLE connection_share (
    destination    text        NOT NULL,
    pool           text        NOT NULL,
    held           integer     NOT NULL,
    wanted         integer     NOT NULL,
    -- Has meaning only while held is 0.
    starving_since timestamptz NOT NULL,
    expires_at     timestamptz NOT NULL,
    PRIMARY KEY (destination, pool)
);
