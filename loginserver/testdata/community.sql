-- A large community's database. Its size is the setting community.accounts, and it has ten visits for each. Account 1 has
-- 20,000 of them, and an address with a twentieth of all the rest. Triggers are off, so that it fills in minutes.
SET LOCAL session_replication_role = replica;
SET LOCAL maintenance_work_mem = '1GB';
CREATE TEMPORARY TABLE size AS SELECT current_setting('community.accounts')::integer AS n;

INSERT INTO accounts (name) SELECT 'player' || i FROM size, generate_series(1, n) i;
INSERT INTO characters (account_id, name) SELECT id, name FROM accounts ORDER BY id;
INSERT INTO audit (action, subject, account_id, after)
SELECT 'insert accounts', name, id, jsonb_build_object('name', name) FROM accounts ORDER BY id;
INSERT INTO character_items (character_id, game, slot, kind, count)
SELECT id, 'farm', slot, 'coin', 5 FROM characters, generate_series(0, 1) slot;
INSERT INTO positions SELECT id, 'vale', random() * 4096, 0, random() * 4096, 0 FROM characters;
INSERT INTO reports (reporter_account_id, reporter_id, account_id, character_id, reason, server_id, closed_at)
SELECT i, i, i % 5000 + 1, i % 5000 + 1, 'rude', 1, CASE WHEN i % 10 <> 1 THEN now() END FROM size, generate_series(1, n / 20) i;

-- One in fifty is playing, on the servers that there are.
INSERT INTO leases (account_id, character_id, server_id, run)
SELECT a.id, a.id, s.id, s.run FROM accounts a LEFT JOIN servers s ON a.id % 50 = 1 AND s.id = a.id / 50 % 4 + 1;
UPDATE servers s SET heartbeat_at = 'infinity', players = (SELECT count(*) FROM leases WHERE server_id = s.id);

CREATE TEMPORARY TABLE remade AS SELECT indexname, indexdef FROM pg_indexes WHERE tablename = 'visits';
DO $$ BEGIN EXECUTE (SELECT 'DROP INDEX ' || string_agg(indexname, ', ') FROM remade); END $$;
INSERT INTO visits (account_id, address, started_at, ended_at, first_of_day)
SELECT account, '10.0.0.0'::inet + CASE WHEN account % 20 = 1 THEN 1 ELSE account / 3 END, at, at + '20 minutes', i % 3 = 0
FROM (
    SELECT i, CASE WHEN i % 500 = 0 THEN 1 ELSE i::bigint * 7919 % n + 1 END AS account, now() - interval '89 days' * (1 - i / (10.0 * n)) AS at
    FROM (SELECT n, generate_series(1, 10 * n) AS i FROM size) numbers
) v;
DO $$ BEGIN EXECUTE (SELECT string_agg(indexdef, '; ') FROM remade); END $$;
INSERT INTO counted_days SELECT * FROM admin.players_by_day WHERE day < (now() AT TIME ZONE 'UTC')::date;
