-- What games store. None of these tables has a foreign key, since checking one locks the row that it names, and
-- an admin's open transaction could then hold up a save. Login servers sweep up after deleted characters.

-- +goose Up

SET LOCAL lock_timeout = '1s'; -- see Apply

-- For finding a run's mail. It is on an expression so that nothing else can choose it: with statistics from when
-- nobody was playing, an index of the columns looks empty, and each join and save would read all of it.
CREATE INDEX leases_held ON leases ((ARRAY[server_id, run]));

-- A ticket that a game server makes for a hand-over is good only while the account's lease has this epoch.
ALTER TABLE tickets ADD COLUMN epoch bigint;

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
    in_realm    boolean NOT NULL DEFAULT false, -- it shares the instance, and has only the tiles that it is dealt
    capacity    integer NOT NULL, -- as it registered
    started_at  timestamptz NOT NULL DEFAULT now(),
    seq         bigint NOT NULL DEFAULT 0, -- of its last stored batch
    ended       text, -- why it may store no more
    UNIQUE (server_id, run)
) WITH (fillfactor = 50);
CREATE INDEX runs_unended ON runs (instance_id) WHERE ended IS NULL;

-- A stored copy of a world.
CREATE TABLE instances (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game   text NOT NULL,
    world  text NOT NULL,
    name   text NOT NULL,
    kinds  text[] NOT NULL, -- of item, as its newest server named them
    UNIQUE (game, world, name)
);

-- An instance has a row here from when a realm's server starts on it until a lone one does. Whoever deals its tiles locks the row.
CREATE TABLE realms (
    instance_id   bigint PRIMARY KEY,
    terrain       text NOT NULL,
    compatibility bigint NOT NULL,
    cols          integer NOT NULL,
    rows          integer NOT NULL,
    started_at    timestamptz NOT NULL DEFAULT now(), -- its tick 0
    dealt_at      timestamptz NOT NULL DEFAULT '-infinity',
    steady_since  timestamptz NOT NULL DEFAULT now(), -- heartbeats have been getting through
    fullness      real NOT NULL DEFAULT 0 -- its players over its capacity, when it was last dealt
) WITH (fillfactor = 20);

-- Tiles are squares of 128 m, numbered 256 * z + x. A place that is off the map belongs to the nearest.
CREATE FUNCTION tile_of(x real, z real, cols integer, rows integer) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN 256 * floor(greatest(0, least(rows - 1, z::float8 / 128))) + floor(greatest(0, least(cols - 1, x::float8 / 128)));

CREATE SEQUENCE tile_epochs;

-- The leases of each realm's tiles. A tile leaves a run only by that run's own batch, or after the run has been ended.
CREATE TABLE tiles (
    instance_id bigint,
    tile        integer,
    run_id      bigint, -- NULL while it has no owner
    epoch       bigint NOT NULL DEFAULT 0,
    loaded      boolean NOT NULL DEFAULT false,
    heir        bigint, -- the run that it goes to next, if it has been recalled
    recalled_at timestamptz,
    PRIMARY KEY (instance_id, tile)
);
CREATE INDEX tiles_dealt ON tiles (run_id) WHERE NOT loaded;
CREATE INDEX tiles_recalled ON tiles (run_id) WHERE recalled_at IS NOT NULL;
CREATE INDEX tiles_expected ON tiles (heir) WHERE heir IS NOT NULL;

-- Where a run's players are, as of its last heartbeat. It is not in runs, since a heartbeat must not wait for a batch.
CREATE TABLE tile_loads (
    run_id  bigint PRIMARY KEY,
    tiles   integer[] NOT NULL,
    players integer[] NOT NULL
) WITH (fillfactor = 20);

CREATE SEQUENCE gift_numbers;

CREATE TABLE things (
    instance_id bigint,
    id          bigint,
    kind        text NOT NULL,
    name        text,
    x           real NOT NULL,
    y           real NOT NULL,
    z           real NOT NULL,
    yaw         real NOT NULL,
    tile        integer NOT NULL,
    gift        bigint, -- its number, from when one server makes it in another's tile until the tile's owner stores it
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
CREATE INDEX things_tiles ON things (instance_id, tile, id) WHERE gift IS NULL;
CREATE INDEX things_gifts ON things (instance_id, gift) WHERE gift IS NOT NULL;
CREATE INDEX things_named ON things (instance_id, id) WHERE name IS NOT NULL;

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
