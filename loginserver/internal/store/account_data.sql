-- All that is stored about the account $1, other than secrets and what would give away another person: who has reported or
-- ignored it, and which member of staff acted. Rows are given whole where they can be, so that a new column is not missed.
WITH ever AS (SELECT characters_ever_of($1) AS ids)
SELECT json_build_object(
    'made_at', now(),
    'account', to_jsonb(a) - '{password_hash, namesake}'::text[],
    'email', (SELECT to_jsonb(e) - 'account_id' FROM emails e WHERE account_id = a.id),
    'links', ARRAY(SELECT to_jsonb(l) - '{account_id, token_hash}'::text[] FROM links l WHERE account_id = a.id),
    'sessions', ARRAY(SELECT json_build_object('expires_at', expires_at) FROM sessions WHERE account_id = a.id ORDER BY expires_at),
    'visits', ARRAY(
        SELECT json_build_object('address', address, 'started_at', started_at, 'ended_at', ended_at)
        FROM visits WHERE account_id = a.id ORDER BY started_at),
    'barred_names', ARRAY(SELECT name FROM reserved_names WHERE account_id = a.id ORDER BY created_at),
    'characters', ARRAY(
        SELECT to_jsonb(c) - '{account_id, namesake}'::text[] || jsonb_build_object(
            'positions', ARRAY(SELECT to_jsonb(p) - 'character_id' FROM positions p WHERE character_id = c.id),
            'progress', ARRAY(SELECT to_jsonb(p) - 'character_id' FROM progress p WHERE character_id = c.id),
            'belongings', ARRAY(SELECT to_jsonb(b) - 'character_id' FROM belongings b WHERE character_id = c.id),
            'items', ARRAY(
                SELECT jsonb_strip_nulls(to_jsonb(i) - 'character_id') FROM character_items i
                WHERE character_id = c.id ORDER BY game, slot),
            'mail', ARRAY(SELECT to_jsonb(m) - 'character_id' FROM mail m WHERE character_id = c.id ORDER BY id),
            'things', ARRAY(
                SELECT jsonb_strip_nulls(to_jsonb(t) - '{instance_id, tile, gift, owner_id}'::text[] || jsonb_build_object(
                    'instance', (SELECT name FROM instances WHERE id = t.instance_id),
                    'items', ARRAY(
                        SELECT to_jsonb(i) - '{instance_id, thing_id}'::text[] FROM thing_items i
                        WHERE (instance_id, thing_id) = (t.instance_id, t.id) ORDER BY slot)))
                FROM things t WHERE owner_id = c.id AND owner_name IS NOT NULL ORDER BY instance_id, id),
            'allowed_to_open', ARRAY(
                SELECT json_build_object('kind', kind, 'id', id) FROM things
                WHERE allowed @> jsonb_build_array(jsonb_build_object('id', c.id))),
            'friends', ARRAY(SELECT o.name FROM friends f JOIN characters o ON o.id = f.friend_id WHERE f.character_id = c.id ORDER BY 1),
            'party', (SELECT to_jsonb(m) - 'character_id' FROM party_members m WHERE character_id = c.id),
            'requests_made', ARRAY(
                SELECT json_build_object(
                    'kind', kind, 'to', (SELECT name FROM characters WHERE id = character_id), 'expires_at', expires_at)
                FROM requests WHERE asker_id = c.id),
            'requests_received', ARRAY(
                SELECT json_build_object('kind', kind, 'from', (SELECT name FROM characters WHERE id = asker_id), 'expires_at', expires_at)
                FROM requests WHERE character_id = c.id))
        FROM characters c WHERE account_id = a.id ORDER BY id),
    'ignored', ARRAY(SELECT (SELECT name FROM characters WHERE id = character_id) FROM ignores WHERE account_id = a.id),
    'ledger', ARRAY(
        SELECT jsonb_strip_nulls(to_jsonb(l) - '{id, instance_id}'::text[]) FROM ledger l
        WHERE from_id = ANY (ever.ids) AND from_name IS NOT NULL OR to_id = ANY (ever.ids) AND to_name IS NOT NULL ORDER BY at, id),
    'chat', ARRAY(
        SELECT json_strip_nulls(json_build_object(
            'at', at,
            'character', (SELECT name FROM characters WHERE id = character_id),
            'channel', channel,
            'to', (SELECT name FROM characters WHERE id = recipient_id),
            'text', text))
        FROM (
            SELECT at, number, character_id, channel, recipient_id, text FROM chat WHERE account_id = a.id
            UNION
            SELECT at, number, character_id, channel, recipient_id, text FROM evidence WHERE account_id = a.id
        ) said ORDER BY at, number),
    'reports_made', ARRAY(
        SELECT json_build_object('at', at, 'about', (SELECT name FROM characters WHERE id = character_id), 'reason', reason)
        FROM reports WHERE reporter_account_id = a.id ORDER BY at),
    -- The time or the reason of one would tell who made it, and so would its being new.
    'closed_reports_about_you', ARRAY(
        SELECT json_build_object('closed_on', closed_at::date)
        FROM reports WHERE account_id = a.id AND closed_at IS NOT NULL ORDER BY closed_at),
    'history', ARRAY(
        SELECT json_strip_nulls(json_build_object('at', at, 'action', action, 'name', subject, 'before', before, 'after', after))
        FROM audit WHERE id = ANY ((SELECT entries_about($1))::bigint[]) AND action <> 'close report' ORDER BY id),
    'actions_as_staff', ARRAY(SELECT json_build_object('at', at, 'action', action) FROM audit WHERE actor_id = a.id ORDER BY id))
FROM accounts a, ever WHERE a.id = $1
