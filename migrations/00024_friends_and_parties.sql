-- Friends, parties and whom each account ignores. The functions return a word for what came of a command, which the
-- login server puts into a sentence.

-- +goose Up

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts, characters IN SHARE ROW EXCLUSIVE MODE;

-- An account ignores all of another, but is shown only the character that it named. Deleting that character does not undo it.
CREATE TABLE ignores (
    account_id         bigint REFERENCES accounts ON DELETE CASCADE,
    character_id       bigint,
    ignored_account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (account_id, character_id)
);
CREATE INDEX ON ignores (ignored_account_id);

-- Each friendship has two rows, one for each way.
CREATE TABLE friends (
    character_id bigint REFERENCES characters ON DELETE CASCADE,
    friend_id    bigint REFERENCES characters ON DELETE CASCADE,
    PRIMARY KEY (character_id, friend_id)
);
CREATE INDEX ON friends (friend_id);

CREATE SEQUENCE party_numbers;

-- A party is the characters that have its number. The one who joined first leads it.
CREATE TABLE party_members (
    character_id bigint PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    party        bigint NOT NULL,
    on_map       boolean NOT NULL DEFAULT false, -- the others are shown where it is
    joined_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    seen_at      timestamptz NOT NULL DEFAULT now() -- online, by a sweep
);
CREATE INDEX ON party_members (party);

-- Leaves out whoever is all that is left of a party.
CREATE VIEW parties AS
SELECT * FROM party_members m WHERE EXISTS (SELECT FROM party_members o WHERE o.party = m.party AND o.character_id <> m.character_id);

-- A request that is not accepted stays until it expires, and so keeps all of the asker's account from asking again.
CREATE TABLE requests (
    character_id     bigint REFERENCES characters ON DELETE CASCADE, -- who is asked
    kind             text CHECK (kind IN ('friend', 'party')),
    asker_account_id bigint REFERENCES accounts ON DELETE CASCADE,
    asker_id         bigint, -- NULL once it is withdrawn; the character may have been deleted since
    declined         boolean NOT NULL, -- which the asker is not told
    expires_at       timestamptz NOT NULL,
    PRIMARY KEY (character_id, kind, asker_account_id)
);
CREATE INDEX ON requests (asker_account_id);
CREATE INDEX ON requests (asker_id);

CREATE VIEW open_requests AS
SELECT * FROM requests WHERE NOT declined AND expires_at > now() AND EXISTS (SELECT FROM characters WHERE id = asker_id);

-- Where each character that is playing is. The place is the name of its realm, or else of its server.
CREATE VIEW whereabouts AS
SELECT l.character_id, s.id AS server_id,
    coalesce((
        SELECT i.name FROM runs r JOIN instances i ON i.id = r.instance_id WHERE (r.server_id, r.run) = (s.id, s.run) AND r.in_realm
    ), s.name) AS place
FROM leases l JOIN live_servers s ON (s.id, s.run) = (l.server_id, l.run)
    -- For a moment in a hand-over nobody has the lease.
    OR l.server_id IS NULL AND s.id = (
        SELECT min(t.server_id) FROM tickets t WHERE (t.character_id, t.epoch) = (l.character_id, l.epoch) AND t.expires_at > now());

-- +goose StatementBegin

-- Makes the commands that change ties take turns, which keeps their limits exact. Each is one short statement.
-- The number is "friendly" in ASCII.
CREATE FUNCTION lock_ties() RETURNS void
LANGUAGE sql AS $$ SELECT pg_advisory_xact_lock(x'667269656e646c79'::bigint) $$;

CREATE FUNCTION account_of(who bigint) RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT account_id FROM known_characters WHERE id = who $$;

CREATE FUNCTION is_ignoring(hearer bigint, speaker bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM ignores WHERE account_id = account_of(hearer) AND ignored_account_id = account_of(speaker))
$$;

-- One who is ignored, or who asks someone with too many requests, is declined at once. So is one who ignores another character of
-- the same account, since a refusal would tell them whose character this is.
CREATE FUNCTION make_request(asker bigint, asked bigint, its_kind text, lasts interval) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    swamped boolean := (SELECT count(*) >= 20 FROM open_requests WHERE character_id = asked AND kind = its_kind);
    estranged boolean := is_ignoring(asked, asker) OR is_ignoring(asker, asked);
BEGIN
    IF EXISTS (SELECT FROM ignores WHERE (account_id, character_id) = (account_of(asker), asked)) THEN
        RETURN 'ignoring';
    END IF;
    INSERT INTO requests AS r VALUES (asked, its_kind, account_of(asker), asker, swamped OR estranged, now() + lasts)
    ON CONFLICT (character_id, kind, asker_account_id) DO UPDATE
    SET asker_id = asker, declined = excluded.declined, expires_at = excluded.expires_at
    WHERE r.expires_at <= now();
    RETURN CASE WHEN FOUND THEN 'asked' ELSE 'asked_already' END;
END $$;

CREATE FUNCTION has_request(asked bigint, asker bigint, its_kind text) RETURNS boolean
LANGUAGE sql STABLE AS $$ SELECT EXISTS (SELECT FROM open_requests WHERE (character_id, kind, asker_id) = (asked, its_kind, asker)) $$;

CREATE FUNCTION decline_request(asked bigint, asker bigint, its_kind text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE open_requests SET declined = true WHERE (character_id, kind, asker_id) = (asked, its_kind, asker);
    RETURN CASE WHEN FOUND THEN 'declined' ELSE 'not_asked' END;
END $$;

CREATE FUNCTION accept_friend(asked bigint, asker bigint, most integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF NOT has_request(asked, asker, 'friend') THEN
        RETURN 'not_asked';
    ELSIF EXISTS (SELECT FROM friends WHERE character_id IN (asked, asker) GROUP BY character_id HAVING count(*) >= most) THEN
        RETURN 'full';
    END IF;
    DELETE FROM requests WHERE kind = 'friend' AND (character_id, asker_id) IN ((asked, asker), (asker, asked));
    INSERT INTO friends VALUES (asked, asker), (asker, asked) ON CONFLICT DO NOTHING;
    RETURN 'accepted';
END $$;

-- Two who ask each other are friends.
CREATE FUNCTION ask_friend(asker bigint, asked bigint, most integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF EXISTS (SELECT FROM friends WHERE (character_id, friend_id) = (asker, asked)) THEN
        RETURN 'already';
    ELSIF has_request(asker, asked, 'friend') THEN
        RETURN accept_friend(asker, asked, most);
    END IF;
    RETURN make_request(asker, asked, 'friend', '7 days');
END $$;

-- Ends a friendship, or withdraws a request for one.
CREATE FUNCTION remove_friend(who bigint, other bigint) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    DELETE FROM friends WHERE (character_id, friend_id) IN ((who, other), (other, who));
    IF NOT FOUND THEN
        UPDATE requests SET asker_id = NULL WHERE (character_id, kind, asker_id) = (other, 'friend', who) AND expires_at > now();
    END IF;
    RETURN CASE WHEN FOUND THEN 'removed' ELSE 'no_tie' END;
END $$;

CREATE FUNCTION party_of(who bigint) RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT party FROM parties WHERE character_id = who $$;

CREATE FUNCTION party_size(its_party bigint) RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT count(*) FROM party_members WHERE party = its_party $$;

CREATE FUNCTION party_leader(its_party bigint) RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT character_id FROM party_members WHERE party = its_party ORDER BY joined_at, character_id LIMIT 1 $$;

CREATE FUNCTION invite_to_party(asker bigint, asked bigint, most integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF party_of(asker) = party_of(asked) THEN
        RETURN 'already';
    ELSIF party_size(party_of(asker)) >= most THEN
        RETURN 'full';
    ELSIF NOT EXISTS (SELECT FROM whereabouts WHERE character_id = asked) THEN
        RETURN 'offline';
    END IF;
    RETURN make_request(asker, asked, 'party', '10 minutes');
END $$;

CREATE FUNCTION accept_party(asked bigint, asker bigint, most integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF NOT has_request(asked, asker, 'party') THEN
        RETURN 'not_asked';
    ELSIF party_of(asked) IS NOT NULL THEN
        RETURN 'in_party';
    ELSIF party_size(party_of(asker)) >= most THEN
        RETURN 'full';
    END IF;
    DELETE FROM requests WHERE kind = 'party' AND (character_id, asker_id) IN ((asked, asker), (asker, asked));
    IF party_of(asker) IS NULL THEN
        DELETE FROM party_members WHERE character_id = asker;
        INSERT INTO party_members (character_id, party) VALUES (asker, nextval('party_numbers'));
    END IF;
    DELETE FROM party_members WHERE character_id = asked;
    INSERT INTO party_members (character_id, party) SELECT asked, party FROM party_members WHERE character_id = asker;
    RETURN 'accepted';
END $$;

-- Anyone can take themselves out of a party, and its leader anyone else.
CREATE FUNCTION remove_from_party(who bigint, other bigint) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF (party_of(who) = party_of(other)) IS NOT TRUE THEN
        RETURN 'no_tie';
    ELSIF who NOT IN (other, party_leader(party_of(who))) THEN
        RETURN 'not_leader';
    END IF;
    DELETE FROM party_members WHERE character_id = other;
    UPDATE requests SET asker_id = NULL WHERE kind = 'party' AND asker_id = other;
    RETURN 'removed';
END $$;

-- It also ends the friendship of the two characters, and declines what the one's account has asked of the other's.
CREATE FUNCTION ignore_character(who bigint, other bigint, most integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_ties();
    IF (SELECT count(*) FROM ignores WHERE account_id = account_of(who) AND character_id <> other) >= most THEN
        RETURN 'full';
    END IF;
    INSERT INTO ignores VALUES (account_of(who), other, account_of(other)) ON CONFLICT DO NOTHING;
    PERFORM remove_friend(who, other);
    UPDATE requests SET declined = true
    WHERE asker_account_id = account_of(other) AND character_id IN (SELECT id FROM characters WHERE account_id = account_of(who));
    RETURN 'ignored';
END $$;

-- Deletes the members who have been offline at each sweep for half an hour.
CREATE FUNCTION sweep_parties() RETURNS void
LANGUAGE sql AS $$
    UPDATE party_members SET seen_at = now() WHERE character_id IN (
        SELECT character_id FROM party_members m WHERE EXISTS (SELECT FROM whereabouts w WHERE w.character_id = m.character_id)
        FOR NO KEY UPDATE SKIP LOCKED);
    DELETE FROM party_members WHERE character_id IN (
        SELECT character_id FROM party_members WHERE seen_at < now() - interval '30 minutes' FOR UPDATE SKIP LOCKED);
$$;
-- +goose StatementEnd
