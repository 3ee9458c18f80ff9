-- What games store. None of these tables has a foreign key, since checking one locks the row that it names, and
-- an admin's open transaction could then hold up a save. Login servers sweep up after deleted characters.

-- +goose Up

SET LOCAL lock_timeout = '1s'; -- see Apply

-- For finding a run's mail. It is on an expression so that nothing else can choose it: with statistics from when
-- nobody was playing, an index of the columns looks empty, and each join and save would read all of it.
CREATE INDEX leases_held ON leases ((ARRAY[server_id, run]));

-- Each game, as its newest server described it.
CREATE TABLE games (
    name    text PRIMARY KEY,
    title   text NOT NULL,
    columns jsonb -- of its leaderboard
);

-- Laser tag, and rules that give no name, keep their progress in the table of characters.
CREATE FUNCTION has_own_progress(game text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(game, '') NOT IN ('', 'lasertag');

CREATE TABLE progress (
    character_id bigint,
    game         text,
    xp           bigint NOT NULL CHECK (xp >= 0),
    stats        jsonb NOT NULL DEFAULT '{}' CHECK (
        jsonb_typeof(stats) = 'object' AND NOT jsonb_path_exists(stats,
            'strict $.* ? (@.type() != "number" || @ != @.floor() || @.abs() > 9223372036854775807)', '{}', true)),
    PRIMARY KEY (character_id, game)
);
CREATE INDEX progress_leaders ON progress (game, xp DESC, character_id) WHERE xp > 0;
CREATE TRIGGER audit AFTER INSERT OR UPDATE ON progress FOR EACH ROW WHEN (is_audited('progress')) EXECUTE FUNCTION audit_row();

-- One start of a server that names its game or stores things. The row of a run that has an instance is its fence: each
-- of its batches locks the row, and so does whoever takes a character or a tile from it.
CREATE TABLE runs (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    server_id   bigint NOT NULL,
    run         bigint NOT NULL,
    game        text NOT NULL,
    game_title  text NOT NULL,
    instance_id bigint, -- NULL if it stores no things
    started_at  timestamptz NOT NULL DEFAULT now(),
    seq         bigint NOT NULL DEFAULT 0, -- of its last stored batch
    ended       text, -- why it may store no more
    UNIQUE (server_id, run)
) WITH (fillfactor = 50);

-- A stored copy of a world.
CREATE TABLE instances (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game   text NOT NULL,
    world  text NOT NULL,
    name   text NOT NULL,
    kinds  text[] NOT NULL, -- of item, as its newest server named them
    run_id bigint, -- has the lease of each tile that has no row yet
    UNIQUE (game, world, name)
);

-- Tiles are squares of 128 m. A place that is absurdly far away counts as being at the edge.
CREATE FUNCTION tile_of(metres real) RETURNS integer
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN floor(greatest(-1e9::float8, least(1e9::float8, metres::float8)) / 128);

-- A tile gets its row when a thing is first stored in it.
CREATE TABLE tiles (
    instance_id bigint,
    x           integer,
    z           integer,
    run_id      bigint NOT NULL,
    PRIMARY KEY (instance_id, x, z)
);

CREATE TABLE things (
    instance_id bigint,
    id          bigint,
    kind        text NOT NULL,
    name        text,
    x           real NOT NULL,
    y           real NOT NULL,
    z           real NOT NULL,
    yaw         real NOT NULL,
    tile_x      integer NOT NULL,
    tile_z      integer NOT NULL,
    pile        boolean NOT NULL,
    owner_id    bigint,
    owner_name  text,
    access      text,
    allowed     jsonb,
    gathered    bigint NOT NULL,
    spent       boolean NOT NULL,
    timers      jsonb,
    numbers     jsonb,
    texts       jsonb,
    PRIMARY KEY (instance_id, id)
);
CREATE INDEX things_owners ON things (instance_id, owner_id) WHERE owner_id IS NOT NULL AND NOT pile;

-- What a character has in one game, besides items.
CREATE TABLE belongings (
    character_id bigint,
    game         text,
    health       bigint NOT NULL,
    held         bigint NOT NULL,
    numbers      jsonb,
    texts        jsonb,
    played_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (character_id, game)
) WITH (fillfactor = 70);

-- A holder's items are replaced all at once, so a row needs no key of its own.
CREATE TABLE character_items (
    character_id bigint NOT NULL,
    game         text NOT NULL,
    slot         bigint NOT NULL,
    kind         text NOT NULL,
    count        bigint NOT NULL,
    serial       bigint,
    wear         bigint,
    numbers      jsonb,
    texts        jsonb
);
CREATE INDEX ON character_items (character_id);

CREATE TABLE thing_items (
    instance_id bigint NOT NULL,
    thing_id    bigint NOT NULL,
    slot        bigint NOT NULL,
    kind        text NOT NULL,
    count       bigint NOT NULL,
    serial      bigint,
    wear        bigint,
    numbers     jsonb,
    texts       jsonb
);
CREATE INDEX ON thing_items (instance_id, thing_id);

-- Admins only add to this. The server that has the character takes from it, in the batch that stores the bag.
CREATE TABLE mail (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    character_id bigint NOT NULL,
    game         text NOT NULL,
    kind         text NOT NULL,
    count        integer NOT NULL CHECK (count <> 0), -- below 0 to take items away
    sent_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON mail (character_id);

-- Names are copied in, so that deleting a character hides nothing.
CREATE TABLE ledger (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz NOT NULL,
    instance_id bigint NOT NULL,
    event       text NOT NULL,
    kind        text NOT NULL,
    count       bigint NOT NULL,
    serial      bigint,
    from_kind   text,
    from_id     bigint,
    from_name   text,
    to_kind     text,
    to_id       bigint,
    to_name     text
);
CREATE INDEX ON ledger (at);
CREATE INDEX ON ledger (serial) WHERE serial IS NOT NULL;
