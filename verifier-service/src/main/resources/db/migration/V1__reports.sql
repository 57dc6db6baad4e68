-- The services that an unreported run waits for, and since when each has been silent.
CREATE TABLE awaited (
    run     text        NOT NULL,
    service text        NOT NULL,
    since   timestamptz NOT NULL,
    PRIMARY KEY (run, service)
);

CREATE TABLE report (
    run         text PRIMARY KEY,
    status      text        NOT NULL,
    reported_at timestamptz NOT NULL,
    body        text        NOT NULL
);
CREATE INDEX report_time ON report (reported_at);

-- Each table's latest increments, as JSON, to judge the next one against.
CREATE TABLE row_history (
    table_name text PRIMARY KEY,
    increments text NOT NULL
);
