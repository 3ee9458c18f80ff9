-- +goose Up

SET LOCAL lock_timeout = '1s'; -- see Apply

-- A busy server's ticks are full. It stays on the list, and takes nobody new.
ALTER TABLE servers ADD COLUMN busy boolean NOT NULL DEFAULT false;

CREATE OR REPLACE VIEW listed_servers AS SELECT l.*, s.busy FROM live_servers l JOIN servers s USING (id) WHERE NOT s.draining;

CREATE OR REPLACE VIEW admin.servers AS
SELECT s.id, s.name, s.id IN (SELECT id FROM live_servers) AS live, url, world, players, capacity, heartbeat_at, k.name AS key, busy
FROM servers s JOIN server_keys k ON k.id = s.key_id;

-- +goose StatementBegin
-- Records a heartbeat without waiting for any lock. Returns whether the run is current and is this key's.
CREATE FUNCTION record_heartbeat(
    server bigint, its_run bigint, key bigint, playing integer, stopping boolean, room integer, overloaded boolean
) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE servers
    SET heartbeat_at = now(), players = playing, draining = draining OR stopping, capacity = coalesce(room, capacity), busy = overloaded
    WHERE id = (SELECT id FROM servers WHERE (id, run, key_id) = (server, its_run, key) FOR NO KEY UPDATE SKIP LOCKED);
    IF NOT FOUND THEN
        INSERT INTO spare_heartbeats (server_id, run) SELECT id, run FROM servers WHERE (id, run, key_id) = (server, its_run, key);
    END IF;
    RETURN FOUND;
END $$;
-- +goose StatementEnd
