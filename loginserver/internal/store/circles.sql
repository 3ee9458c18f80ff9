-- Returns, as JSON, the circles of those of the characters $4 that a run holds. The run is ($1, $2), and its key $3.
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
                    SELECT FROM ignores i JOIN characters c USING (account_id) WHERE c.id = t.id AND i.ignored_account_id = l.account_id)
                LIMIT 1
            ) w ON true
            ORDER BY t.id
        ) AS contacts
    FROM unnest($4::bigint[]) wanted (id),
        LATERAL (SELECT * FROM leases WHERE character_id = wanted.id OFFSET 0) l
        LEFT JOIN LATERAL (SELECT party FROM parties WHERE character_id = l.character_id LIMIT 1) own ON true
    WHERE (l.server_id, l.run) = ($1, $2) AND EXISTS (SELECT FROM servers WHERE (id, key_id) = ($1, $3))
) circle
