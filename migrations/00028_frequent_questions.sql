-- The two long queries that every game server asks all the time. Login servers prepare no statements, since those do not
-- survive PgBouncer, and planning these took longer than running them. A function keeps its plan.

-- +goose Up

-- +goose StatementBegin

-- Records a heartbeat and returns the run's orders, whether any of the server's saves are waiting, and its id if it is in a realm.
-- If the run is not current, is not this key's or has been ended, there is no row.
CREATE FUNCTION answer_heartbeat(
    server bigint, its_run bigint, key bigint, playing integer, stopping boolean, room integer, overloaded boolean
) RETURNS TABLE (
    hand_overs json, evicted json, muted json, mailed json, announced json, greeted text[], saves_wait boolean, realm_member bigint
)
LANGUAGE plpgsql SET jit = off AS $$
BEGIN
    RETURN QUERY
    SELECT (
        SELECT coalesce(json_agg(l), '[]') FROM (
            SELECT character_id, epoch FROM leases WHERE server_id = server AND run = its_run AND handover_asked_at IS NOT NULL
        ) l
    ), (
        SELECT json_agg(e) FROM (
            SELECT character_id, epoch, code, message FROM evictions WHERE server_id = server AND run = its_run
            UNION ALL
            SELECT character_id, epoch, 'maintenance', why_closed() FROM leases l
            WHERE why_closed() IS NOT NULL AND ARRAY[server_id, run] = ARRAY[server, its_run] AND character_id IS NOT NULL
            AND account_id NOT IN (SELECT id FROM accounts WHERE role IS NOT NULL)
        ) e
    ), (
        SELECT json_agg(m) FROM (
            SELECT character_id, epoch, sanction('you are muted', muted_until, mute_reason) AS message
            FROM accounts a JOIN leases l ON l.account_id = a.id WHERE muted_until > now() AND server_id = server AND run = its_run
        ) m
    ), (
        -- If there is too much mail for one answer, everyone's oldest comes first.
        SELECT json_agg(m ORDER BY id) FROM (
            SELECT l.character_id, l.epoch, m.id, m.kind, m.count
            FROM runs r JOIN instances i ON i.id = r.instance_id
            JOIN leases l ON ARRAY[l.server_id, l.run] = ARRAY[r.server_id, r.run]
            JOIN mail m ON (m.character_id, m.game) = (l.character_id, r.game) AND m.kind = ANY (i.kinds)
            WHERE r.server_id = server AND r.run = its_run
            ORDER BY row_number() OVER (PARTITION BY m.character_id ORDER BY m.id) LIMIT 4000
        ) m
    ), (
        -- Half a minute outlasts a restart of the login server.
        SELECT json_agg(a ORDER BY id) FROM (
            SELECT id, message FROM announcements WHERE at BETWEEN now() - interval '30 seconds' AND now() ORDER BY id DESC LIMIT 20
        ) a
    ), greeting(), EXISTS (SELECT FROM waiting_saves WHERE server_id = server),
    coalesce((SELECT id FROM runs WHERE server_id = server AND run = its_run AND in_realm), 0)
    FROM record_heartbeat(server, its_run, key, playing, stopping, room, overloaded) recorded WHERE recorded;
END $$;

-- Returns the circles of those of some characters that a run holds. As in joining, the statistics may be from when nobody was playing.
CREATE FUNCTION circles_of(server bigint, its_run bigint, key bigint, wanted_ids bigint[]) RETURNS SETOF json
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT coalesce(json_agg(circle), '[]') FROM (
        SELECT l.character_id AS character, l.account_id AS account, coalesce(own.party, 0) AS party,
            ARRAY(SELECT DISTINCT ignored_account_id FROM ignores WHERE account_id = l.account_id ORDER BY 1) AS ignored,
            ARRAY(
                SELECT json_strip_nulls(json_build_object(
                    'id', t.id,
                    'name', coalesce((SELECT name FROM characters WHERE id = t.id), '#' || t.id),
                    'server', w.server_id,
                    'place', w.place))::jsonb || t.ties
                FROM (
                    SELECT id, jsonb_object_agg(tie, true) AS ties FROM (
                        SELECT friend_id, 'friend' FROM friends WHERE character_id = l.character_id
                        UNION ALL
                        SELECT asker_id, CASE kind WHEN 'friend' THEN 'asking' ELSE 'invites' END
                        FROM open_requests WHERE character_id = l.character_id
                        UNION ALL (
                            SELECT character_id, 'asked' FROM requests
                            WHERE asker_id = l.character_id AND kind = 'friend' AND expires_at > now()
                            ORDER BY expires_at DESC LIMIT 20)
                        UNION ALL
                        SELECT character_id, 'member' FROM party_members WHERE party = own.party
                        UNION ALL
                        SELECT character_id, 'on_map' FROM party_members WHERE party = own.party AND on_map
                        UNION ALL
                        SELECT party_leader(own.party), 'leader' WHERE own.party IS NOT NULL
                        UNION ALL
                        SELECT character_id, 'ignored' FROM ignores WHERE account_id = l.account_id
                    ) ties (id, tie) GROUP BY id
                ) t LEFT JOIN LATERAL (
                    -- Someone who ignores an account is hidden from all its characters, even one that is still a friend.
                    SELECT server_id, place FROM whereabouts
                    WHERE character_id = t.id AND t.ties ?| '{friend, member}' AND NOT EXISTS (
                        SELECT FROM ignores i JOIN characters c USING (account_id)
                        WHERE c.id = t.id AND i.ignored_account_id = l.account_id)
                    LIMIT 1
                ) w ON true
                ORDER BY t.id
            ) AS contacts
        FROM unnest(wanted_ids) wanted (id),
            LATERAL (SELECT * FROM leases WHERE character_id = wanted.id OFFSET 0) l
            LEFT JOIN LATERAL (SELECT party FROM parties WHERE character_id = l.character_id LIMIT 1) own ON true
        WHERE (l.server_id, l.run) = (server, its_run) AND EXISTS (SELECT FROM servers WHERE (id, key_id) = (server, key))
    ) circle;
END $$;

-- +goose StatementEnd
