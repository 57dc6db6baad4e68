CREATE TABLE extract (
    id         text        PRIMARY KEY,
    -- The Due events that have no answer yet.
    waiting    text[]      NOT NULL DEFAULT '{}',
    aborted    boolean     NOT NULL DEFAULT false,
    -- The Fired event, for a run that joins after the end.
    answer     text,
    changed_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX extract_unanswered ON extract (id) WHERE answer IS NULL;

CREATE TABLE refused_login (
    account     text        NOT NULL,
    salt        text        NOT NULL,
    fingerprint text        NOT NULL,
    -- The first, and those that Tideline made by itself.
    tries       int         NOT NULL DEFAULT 1,
    refused_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (account, fingerprint)
);
