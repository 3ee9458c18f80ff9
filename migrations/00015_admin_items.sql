-- What admins use for items. docs/admin.md is the guide.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply

-- +goose StatementBegin
CREATE FUNCTION character_named(name text) RETURNS characters
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    bare text := trim(regexp_replace(trim(character_named.name), '(?i)^character:', ''));
    matches characters[];
    owned text;
BEGIN
    -- The spelling chooses between namesakes.
    matches := ARRAY(
        SELECT c FROM characters c WHERE name_key(c.name) = name_key(bare)
        ORDER BY narrow_name_key(c.name) = narrow_name_key(bare) DESC FETCH FIRST 1 ROW WITH TIES);
    IF cardinality(matches) = 0 THEN
        owned := (
            SELECT string_agg(quote_literal(c.name), ', ' ORDER BY c.id) FROM accounts a JOIN characters c ON c.account_id = a.id
            WHERE name_key(a.name) = name_key(bare));
        RAISE no_data_found USING MESSAGE =
            format('no character is named %L', bare) || coalesce('; that is an account, whose characters are ' || owned, '');
    ELSIF cardinality(matches) > 1 THEN
        RAISE cardinality_violation USING MESSAGE = format('%L could mean more than one character; say %s', bare,
            (SELECT string_agg(quote_literal(m.name), ' or ') FROM unnest(matches) m));
    END IF;
    RETURN matches[1];
END $$;

-- Returns the kind of item that has the most pairs of letters in common with a name, or NULL if none is close.
CREATE FUNCTION nearest_kind(wanted text, its_game text) RETURNS text
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT kind FROM instances, unnest(kinds) kind, LATERAL (
        SELECT count(*) AS shared FROM generate_series(1, length(kind) + 1) i
        WHERE strpos(' ' || lower(wanted) || ' ', substr(' ' || lower(kind) || ' ', i, 2)) > 0
    ) pairs
    WHERE game = coalesce(its_game, game) AND 3 * shared >= length(kind) + 1
    ORDER BY shared::real / (length(kind) + length(wanted) + 2) DESC, kind LIMIT 1;
$$;

-- Checks an admin's request, and returns it as mail that is yet to be sent.
CREATE FUNCTION address_mail(who characters, wanted text, amount bigint, its_game text) RETURNS mail
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    letter mail;
    choices text;
    matches integer;
BEGIN
    IF amount IS NULL OR amount NOT BETWEEN 1 AND 1000000 THEN
        RAISE invalid_parameter_value USING MESSAGE =
            format('the count must be from 1 to 1000000, and is %s', coalesce(amount::text, 'NULL'));
    END IF;
    IF its_game IS NOT NULL AND NOT EXISTS (SELECT FROM instances WHERE game = its_game) THEN
        RAISE no_data_found USING MESSAGE = format('no game that has items is named %L', its_game)
            || coalesce('; there is ' || (SELECT string_agg(DISTINCT quote_literal(game), ', ') FROM instances), '');
    END IF;
    -- Of the games that have the kind, those that the character has played come first.
    SELECT count(DISTINCT game), min(game), min(kind), string_agg(DISTINCT quote_literal(game), ' or ')
    INTO matches, letter.game, letter.kind, choices
    FROM (
        SELECT i.game, kind FROM instances i, unnest(kinds) kind
        WHERE i.game = coalesce(its_game, i.game) AND lower(kind) = lower(trim(wanted))
        ORDER BY kind = wanted DESC, EXISTS (SELECT FROM belongings b WHERE (b.character_id, b.game) = (who.id, i.game)) DESC
        FETCH FIRST 1 ROW WITH TIES
    ) best;
    IF NOT EXISTS (SELECT FROM instances) THEN
        RAISE no_data_found USING MESSAGE = format('no kind of item is named %L, since no game with items has been started yet', wanted);
    ELSIF matches = 0 THEN
        RAISE no_data_found USING MESSAGE = format('no kind of item is named %L', wanted)
            || coalesce('; did you mean ' || quote_literal(nearest_kind(trim(wanted), its_game)) || '?', '');
    ELSIF matches > 1 THEN
        RAISE cardinality_violation USING MESSAGE = format('more than one game has %L; add %s as a fourth argument', wanted, choices);
    END IF;
    letter.character_id := who.id;
    letter.count := amount;
    RETURN letter;
END $$;

CREATE FUNCTION admin.give("character" text, kind text, count bigint, game text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    who characters := character_named("character");
    letter mail := address_mail(who, kind, count, game);
BEGIN
    INSERT INTO mail (character_id, game, kind, count) VALUES (who.id, letter.game, letter.kind, letter.count);
    INSERT INTO audit (action, subject, after)
    VALUES ('give', who.name, jsonb_build_object('game', letter.game, 'kind', letter.kind, 'count', letter.count));
END $$;

CREATE FUNCTION admin.take("character" text, kind text, count bigint, game text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    who characters := character_named("character");
    letter mail := address_mail(who, kind, count, game);
    has numeric;
BEGIN
    SELECT greatest(sum(h.count), 0) INTO has FROM (
        SELECT i.count FROM character_items i WHERE (i.character_id, i.game, i.kind) = (who.id, letter.game, letter.kind)
        UNION ALL
        SELECT m.count FROM mail m WHERE (m.character_id, m.game, m.kind) = (who.id, letter.game, letter.kind)
    ) h;
    IF has < letter.count THEN
        RAISE invalid_parameter_value USING MESSAGE =
            format('%L has %s of %L, so %s cannot be taken', who.name, has, letter.kind, letter.count);
    END IF;
    INSERT INTO mail (character_id, game, kind, count) VALUES (who.id, letter.game, letter.kind, -letter.count);
    INSERT INTO audit (action, subject, after)
    VALUES ('take', who.name, jsonb_build_object('game', letter.game, 'kind', letter.kind, 'count', letter.count));
END $$;
-- +goose StatementEnd

CREATE VIEW admin.items AS
SELECT 'character' AS holder_kind, c.name AS holder, kind, count, game, NULL::text AS world, NULL::text AS instance,
    slot, serial, wear, coalesce(numbers, '{}') || coalesce(texts, '{}') AS fields
FROM character_items JOIN characters c ON c.id = character_id
UNION ALL
SELECT CASE WHEN t.pile THEN 'ground' ELSE 'thing' END, t.id::text, i.kind, count, w.game, w.world, w.name,
    slot, serial, wear, coalesce(i.numbers, '{}') || coalesce(i.texts, '{}')
FROM thing_items i JOIN things t ON (t.instance_id, t.id) = (i.instance_id, i.thing_id) JOIN instances w ON w.id = i.instance_id
UNION ALL
SELECT 'mail', c.name, kind, count, game, NULL, NULL, NULL, NULL, NULL, '{}'
FROM mail JOIN characters c ON c.id = character_id WHERE count > 0;

CREATE VIEW admin.things AS
SELECT t.kind, coalesce(c.name, t.owner_name) AS owner, t.id, t.name, w.game, w.world, w.name AS instance, x, y, z, pile, spent, access,
    ARRAY(SELECT person->>'name' FROM jsonb_array_elements(allowed) person) AS allowed,
    coalesce(numbers, '{}') || coalesce(texts, '{}') AS fields
FROM things t JOIN instances w ON w.id = t.instance_id LEFT JOIN characters c ON c.id = t.owner_id;

CREATE VIEW admin.ledger AS
SELECT l.id, at, event, kind, count, serial, from_kind, coalesce(from_name, from_id::text) AS from_holder,
    to_kind, coalesce(to_name, to_id::text) AS to_holder, w.game, w.world, w.name AS instance
FROM ledger l JOIN instances w ON w.id = l.instance_id;

CREATE VIEW admin.progress AS
SELECT a.name AS account, c.name, p.game, p.xp, p.stats
FROM (
    SELECT id, 'lasertag' AS game, xp, stats FROM characters WHERE xp > 0 OR stats <> '{}'
    UNION ALL
    SELECT character_id, game, xp, stats FROM progress
) p JOIN characters c USING (id) JOIN accounts a ON a.id = c.account_id;

CREATE OR REPLACE VIEW admin.servers AS
SELECT s.id, s.name, s.id IN (SELECT id FROM live_servers) AS live, url, s.world, players, s.capacity, heartbeat_at, k.name AS key, busy,
    r.game, w.name AS instance, CASE WHEN r.in_realm THEN w.name END AS realm
FROM servers s JOIN server_keys k ON k.id = s.key_id
LEFT JOIN runs r ON (r.server_id, r.run) = (s.id, s.run) LEFT JOIN instances w ON w.id = r.instance_id;

COMMENT ON FUNCTION admin.give IS 'Mails 1 to 1,000,000 items to a character, who gets them now or at its next login. '
    'Name the game only if several have the kind.';
COMMENT ON FUNCTION admin.take IS 'Takes items from a character''s bag, now or at its next login. It is an error if it has fewer.';
COMMENT ON VIEW admin.items IS 'Every stored item: in a bag (character), in a thing, on the ground, or in the mail. '
    'The holder is a character''s name or a thing''s id.';
COMMENT ON VIEW admin.things IS 'Every stored thing. One that grew by itself is stored only while it differs from how it grew.';
COMMENT ON VIEW admin.ledger IS 'Items that changed hands in the last 30 days.';
COMMENT ON VIEW admin.progress IS 'Each character''s experience and lifetime statistics in each game, as last saved.';

REVOKE EXECUTE ON FUNCTION character_named, nearest_kind, address_mail, admin.give, admin.take FROM PUBLIC;
