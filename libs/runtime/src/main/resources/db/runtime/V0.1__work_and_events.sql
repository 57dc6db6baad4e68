CREATE SEQUENCE work_fence;

CREATE TABLE work (
    kind     text        NOT NULL,
    key      text        NOT NULL,
    payload  text        NOT NULL,
    -- While the row is leased, this is when the lease runs out.
    due_at   timestamptz NOT NULL DEFAULT now(),
    -- The fencing number of the current lease.
    fence    bigint,
    attempts int         NOT NULL DEFAULT 0,
    -- Asked for again while it was leased.
    woken    boolean     NOT NULL DEFAULT false,
    PRIMARY KEY (kind, key)
);
CREATE INDEX work_due ON work (kind, due_at);

CREATE TABLE outbox (
    id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    topic text NOT NULL,
    key   text NOT NULL,
    body  text NOT NULL
);

CREATE TABLE journal (
    run         text        NOT NULL,
    identity    text        NOT NULL,
    position    bigint      GENERATED ALWAYS AS IDENTITY,
    body        text        NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (run, identity)
);
CREATE INDEX journal_order ON journal (run, position);

CREATE TABLE unreadable_event (
    body        bytea       NOT NULL,
    reason      text        NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now()
);
