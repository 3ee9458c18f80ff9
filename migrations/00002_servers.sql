-- +goose Up

CREATE TABLE server_keys (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text NOT NULL CHECK (name <> ''),
    key_hash   bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE UNIQUE INDEX server_keys_name ON server_keys (name) WHERE revoked_at IS NULL;

CREATE TABLE servers (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    run          bigint NOT NULL DEFAULT 1, -- rises at each start and each sign-off
    key_id       bigint NOT NULL REFERENCES server_keys,
    url          text NOT NULL,
    world        text NOT NULL,
    players      integer NOT NULL DEFAULT 0,
    capacity     integer NOT NULL,
    heartbeat_at timestamptz NOT NULL DEFAULT now()
);

-- Heartbeats come once a second, so this forgives four lost ones.
CREATE VIEW live_servers AS
SELECT id, name, run, url, world, players, capacity
FROM servers WHERE heartbeat_at > now() - interval '5 seconds';

-- A used ticket stays for a while, so that a second use can be told why it failed.
CREATE TABLE tickets (
    ticket_hash  bytea PRIMARY KEY,
    character_id bigint NOT NULL REFERENCES characters ON DELETE CASCADE,
    server_id    bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    expires_at   timestamptz NOT NULL,
    used         boolean NOT NULL DEFAULT false
);
CREATE INDEX ON tickets (character_id);

-- One row an account: it plays one character on one server at a time. A lease
-- is held while server_id and run match a row of servers.
CREATE TABLE leases (
    account_id        bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    epoch             bigint NOT NULL DEFAULT 0,
    character_id      bigint UNIQUE REFERENCES characters ON DELETE SET NULL,
    server_id         bigint REFERENCES servers ON DELETE SET NULL,
    run               bigint,
    save_seq          bigint NOT NULL DEFAULT 0,
    handover_asked_at timestamptz
) WITH (fillfactor = 70);
CREATE INDEX ON leases (server_id) WHERE handover_asked_at IS NOT NULL;

CREATE SCHEMA admin;

-- +goose StatementBegin
CREATE FUNCTION admin.create_server_key(name text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    secret text := 'rk_' || replace(gen_random_uuid()::text || gen_random_uuid()::text, '-', '');
BEGIN
    INSERT INTO server_keys (name, key_hash) VALUES (create_server_key.name, secret_hash(secret));
    RETURN secret;
EXCEPTION WHEN unique_violation THEN
    RAISE unique_violation USING MESSAGE = format('a server key named %L exists; revoke it or choose another name', name);
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION admin.create_server_key IS 'Returns a new key for game servers. Only its hash is stored, so it cannot be shown again.';

-- +goose StatementBegin
CREATE FUNCTION admin.revoke_server_key(name text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    UPDATE server_keys k SET revoked_at = now() WHERE k.name = revoke_server_key.name AND k.revoked_at IS NULL;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('no server key is named %L', name);
    END IF;
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION admin.revoke_server_key IS 'Revokes a key. Game servers that use it stop at their next heartbeat.';
