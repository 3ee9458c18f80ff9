-- A visit is a stay in a game, from joining to leaving, through any hand-overs. Triggers record them, so that they
-- cost no round trip, and like saves they wait for no lock.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts IN SHARE ROW EXCLUSIVE MODE;
LOCK servers, tickets, leases;

ALTER TABLE tickets ADD COLUMN address inet; -- that asked for it; NULL for a hand-over's

-- Returns what one household has: an IPv4 address, or an IPv6 /64.
CREATE FUNCTION household(address inet) RETURNS cidr
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN network(set_masklen(address, least(masklen(address), 64)));

CREATE TABLE visits (
    account_id   bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    address      inet,
    household    cidr GENERATED ALWAYS AS (household(address)) STORED,
    started_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    ended_at     timestamptz,
    first_of_day boolean NOT NULL -- for its account, by UTC, so that counting a day's players needs no sorting
) WITH (fillfactor = 90, autovacuum_vacuum_insert_scale_factor = 0.002); -- recent ones are counted from the index alone
CREATE INDEX ON visits (account_id, started_at);
CREATE INDEX ON visits (household, started_at) INCLUDE (account_id);
CREATE INDEX ON visits (started_at) INCLUDE (first_of_day);

-- Days that are over. They outlive their visits.
CREATE TABLE counted_days (
    day     date PRIMARY KEY,
    players bigint NOT NULL,
    visits  bigint NOT NULL
);

CREATE VIEW admin.players_by_day AS
SELECT day, players, visits FROM counted_days
UNION ALL
SELECT midnight::date, c.players, c.visits
FROM generate_series(
    coalesce((SELECT max(day) + 1 FROM counted_days), (SELECT min(started_at) AT TIME ZONE 'UTC' FROM visits)::date)::timestamp,
    now() AT TIME ZONE 'UTC', '1 day'
) midnight, LATERAL (
    SELECT count(*) FILTER (WHERE first_of_day) AS players, count(*) AS visits FROM visits
    WHERE started_at >= midnight AT TIME ZONE 'UTC' AND started_at < (midnight + '1 day') AT TIME ZONE 'UTC'
) c;

-- Where each account was last heard of, if its game server has fallen silent without giving it up. This does not use
-- live_servers, whose reading of the clock would keep admin.visits from being sorted by an index.
CREATE VIEW stranded AS
SELECT l.account_id, s.heartbeat_at FROM leases l JOIN servers s ON (s.id, s.run) = (l.server_id, l.run)
WHERE s.heartbeat_at < now() - interval '5 seconds';

CREATE VIEW admin.visits AS
SELECT a.name AS account, v.address, v.started_at,
    coalesce(v.ended_at, (SELECT greatest(heartbeat_at, v.started_at) FROM stranded WHERE account_id = v.account_id)) AS ended_at,
    v.account_id, v.household
FROM visits v LEFT JOIN accounts a ON a.id = v.account_id; -- so that a query which wants no name reads none

-- +goose StatementBegin

-- Sets the end of an account's latest visit. A NULL opens it again.
CREATE FUNCTION end_visit(account bigint, ending timestamptz) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    UPDATE visits SET ended_at = CASE WHEN ending < started_at THEN started_at ELSE ending END
    WHERE ctid = (
        SELECT ctid FROM visits
        WHERE account_id = account AND started_at = (SELECT max(started_at) FROM visits WHERE account_id = account)
        LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED);
END $$;

-- This runs just before the lease is taken, so the lease is still the last holder's.
CREATE FUNCTION ticket_used() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    account bigint := (SELECT account_id FROM characters WHERE id = NEW.character_id);
    last visits;
BEGIN
    IF NEW.epoch IS NOT NULL THEN
        PERFORM end_visit(account, NULL);
        RETURN NULL;
    END IF;
    SELECT * INTO last FROM visits WHERE account_id = account ORDER BY started_at DESC LIMIT 1;
    IF FOUND AND last.ended_at IS NULL THEN
        PERFORM end_visit(account, coalesce((SELECT heartbeat_at FROM stranded WHERE account_id = account), now()));
    END IF;
    INSERT INTO visits (account_id, address, first_of_day)
    VALUES (account, NEW.address, coalesce(last.started_at < date_trunc('day', clock_timestamp(), 'UTC'), true));
    RETURN NULL;
END $$;

CREATE FUNCTION lease_released() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    -- A lease of a run that is over was ended with the run.
    IF EXISTS (SELECT FROM servers WHERE (id, run) = (OLD.server_id, OLD.run)) THEN
        PERFORM end_visit(OLD.account_id, clock_timestamp());
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION run_over() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    PERFORM end_visit(account_id, OLD.heartbeat_at) FROM leases
    WHERE ARRAY[server_id, run] = ARRAY[OLD.id, OLD.run] AND character_id IS NOT NULL;
    RETURN NULL;
END $$;

CREATE FUNCTION admin.keep_visits(kept interval) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    IF kept IS NULL OR kept NOT BETWEEN '2 days' AND '10 years' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'visits can be kept for 2 days to 10 years';
    END IF;
    UPDATE settings SET visits_kept = kept;
END $$;

-- The limits keep it quick for an address that thousands share, such as a mobile network's.
CREATE FUNCTION admin.same_address(name text) RETURNS TABLE (account text, household cidr, last_visit timestamptz, banned boolean)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
    wanted bigint := account_named(same_address.name);
BEGIN
    RETURN QUERY
    WITH own AS (
        SELECT v.household FROM (SELECT * FROM visits WHERE account_id = wanted ORDER BY started_at DESC LIMIT 1000) v
        GROUP BY 1 ORDER BY max(started_at) DESC LIMIT 20
    ), others AS (
        SELECT account_id, own.household, max(started_at) AS latest
        FROM own, LATERAL (
            SELECT account_id, started_at FROM visits v WHERE v.household = own.household ORDER BY started_at DESC LIMIT 5000
        ) recent
        WHERE account_id <> wanted GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 200
    )
    SELECT a.name, o.household, o.latest, coalesce(a.banned_until > now(), false)
    FROM others o JOIN accounts a ON a.id = o.account_id ORDER BY o.latest DESC;
END $$;
-- +goose StatementEnd

CREATE TRIGGER used AFTER UPDATE OF used ON tickets FOR EACH ROW WHEN (NEW.used AND NOT OLD.used) EXECUTE FUNCTION ticket_used();
CREATE TRIGGER released AFTER UPDATE OF server_id, character_id ON leases FOR EACH ROW
    WHEN (num_nulls(OLD.server_id, OLD.character_id) = 0 AND num_nulls(NEW.server_id, NEW.character_id) > 0)
    EXECUTE FUNCTION lease_released();
CREATE TRIGGER run_over AFTER UPDATE OF run OR DELETE ON servers FOR EACH ROW EXECUTE FUNCTION run_over();

COMMENT ON VIEW admin.visits IS 'Each stay in a game, with the address that it came from. It has no end while it lasts. '
    'The household is the address, or its /64 for IPv6.';
COMMENT ON VIEW admin.players_by_day IS 'How many accounts played on each day, by UTC, and how many visits they began.';
COMMENT ON FUNCTION admin.keep_visits IS 'Says how long visits are kept, from 2 days to 10 years.';
COMMENT ON FUNCTION admin.same_address IS 'Lists up to 200 other accounts, newest first. It takes up to 20 addresses from an '
    'account''s last 1,000 visits, and reads the last 5,000 visits from each.';

REVOKE EXECUTE ON FUNCTION end_visit, ticket_used, lease_released, run_over, admin.keep_visits, admin.same_address FROM PUBLIC;
