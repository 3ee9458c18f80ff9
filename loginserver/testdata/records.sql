-- What the accounts of populated leave behind: three entries of the audit log each, half of them as the first releases wrote
-- them; a ban for one in twenty; a visit and two trades each; a chest for one in five; and a line of chat for one in ten.
SET LOCAL session_replication_role = replica; -- no triggers

INSERT INTO audit (action, subject, account_id, after)
SELECT action, name, nullif(id * (id % 2), 0),
    CASE WHEN action = 'give' THEN '{"kind": "coin"}' ELSE jsonb_build_object('id', id, 'name', name) END
FROM accounts, unnest('{insert accounts, insert characters, give}'::text[]) action ORDER BY id;
INSERT INTO audit (action, subject, account_id, after)
SELECT 'update accounts', name, id, jsonb_build_object('ban_reason', 'an alt of player' || id + 1) FROM accounts WHERE id % 20 = 0;

INSERT INTO visits (account_id, address, first_of_day) SELECT id, '10.0.0.0'::inet + id, true FROM accounts;
INSERT INTO throttles SELECT 'address ' || ('10.0.0.0'::inet + id)::text || ' ', 'infinity' FROM accounts WHERE id % 100 = 0;

INSERT INTO ledger (at, instance_id, event, kind, count, from_kind, from_id, from_name, to_kind, to_id, to_name)
SELECT now(), 1, 'trade', 'coin', 1, 'character', id, name, 'character', id + n, 'player' || id + n
FROM characters, generate_series(1, 2) n;

INSERT INTO things (instance_id, id, kind, x, y, z, yaw, tile, pile, owner_id, owner_name, allowed, gathered, spent)
SELECT 1, id, 'chest', 0, 0, 0, 0, 0, false, id, name,
    jsonb_build_array(jsonb_build_object('id', id + 1, 'name', 'player' || id + 1)), 0, false
FROM characters WHERE id % 5 = 0;

INSERT INTO chat (server_id, run, number, at, account_id, character_id, channel, text)
SELECT 1, 1, id, now(), id, id, 'global', 'hello player' || id + 1 FROM characters WHERE id % 10 = 0;
