-- What players have said lately, and their reports of each other. People are stored by id, so a new name shows at once.

-- +goose Up

-- Functions that run with their owner's rights must not find a caller's temporary tables first.
SELECT set_config('search_path', format('%I, %s, pg_temp', current_schema(), extnamespace::regnamespace), true)
FROM pg_extension WHERE extname = 'pgcrypto';

SET LOCAL lock_timeout = '1s'; -- see Apply
LOCK accounts, characters IN SHARE ROW EXCLUSIVE MODE;

-- +goose StatementBegin
-- Cuts a text into what could be names, and what is between them.
CREATE FUNCTION pieces_of(line text) RETURNS TABLE (piece text, place bigint)
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT hit[1], number
    FROM regexp_matches(line COLLATE "C", '[-\w.\u00C0-\u1FFF\u3005-\uFE0F\U00020000-\U000323AF]+|.', 'g') WITH ORDINALITY m (hit, number);
END;
-- +goose StatementEnd

-- A name is also found at the end of a sentence.
CREATE FUNCTION word_key(piece text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN nullif(narrow_name_key(btrim(piece, '-_. ')), '');

CREATE FUNCTION words_of(line text) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT word_key(piece) FROM pieces_of(line) WHERE char_length(word_key(piece)) > 1);

CREATE FUNCTION without_word(line text, key text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (
    SELECT string_agg(CASE WHEN word_key(piece) = key THEN replace(piece, btrim(piece, '-_.'), '[…]') ELSE piece END, '' ORDER BY place)
    FROM pieces_of(line));

-- These are kept for a day, or a player could insult someone and then leave them no name to report or ignore.
CREATE TABLE deleted_characters (
    id         bigint PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name       text NOT NULL,
    deleted_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON deleted_characters (account_id);
CREATE INDEX ON deleted_characters (name_key(name));

CREATE VIEW known_characters AS
SELECT id, account_id, name, NULL::timestamptz AS deleted_at FROM characters
UNION ALL
SELECT id, account_id, name, deleted_at FROM deleted_characters;

-- It has no foreign keys, so that no admin's open transaction can hold up a batch.
CREATE TABLE chat (
    -- A run numbers its lines, so a batch that is sent twice is stored once.
    server_id    bigint,
    run          bigint,
    number       bigint,
    at           timestamptz NOT NULL,
    account_id   bigint NOT NULL,
    character_id bigint NOT NULL,
    channel      text NOT NULL,
    recipient_id bigint, -- of a whisper
    hearers      bigint[], -- the characters that could hear it; NULL if it was said in public
    text         text NOT NULL,
    PRIMARY KEY (server_id, run, number)
);
CREATE INDEX ON chat (account_id, at);
CREATE INDEX ON chat (at);
-- For erasing a name. Each search reads all that is pending, so that is kept small.
CREATE INDEX chat_words ON chat USING gin (words_of(text)) WITH (gin_pending_list_limit = 256);

CREATE TABLE reports (
    id                  bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at                  timestamptz NOT NULL DEFAULT now(),
    reporter_account_id bigint NOT NULL, -- this and the two characters may have been deleted since
    reporter_id         bigint NOT NULL,
    -- The check is put off, since erasing one account can change the report of another that the same statement deletes.
    account_id          bigint NOT NULL REFERENCES accounts ON DELETE CASCADE INITIALLY DEFERRED,
    character_id        bigint NOT NULL,
    reason              text NOT NULL,
    server_id           bigint NOT NULL, -- the reporter's
    closed_at           timestamptz,
    closer_id           bigint, -- the account of the member of staff who closed it
    closer_role         text, -- or else the database role
    note                text
);
CREATE INDEX reports_open ON reports (id) WHERE closed_at IS NULL;
CREATE INDEX ON reports (account_id, at);
CREATE INDEX ON reports (reporter_account_id, at);
CREATE INDEX reports_words ON reports USING gin (words_of(reason || ' ' || coalesce(note, ''))) WITH (fastupdate = off);

-- Copies of lines of chat, which last as long as their report.
CREATE TABLE evidence (
    LIKE chat,
    report_id bigint REFERENCES reports ON DELETE CASCADE,
    PRIMARY KEY (report_id, server_id, run, number)
);
CREATE INDEX ON evidence (account_id);
CREATE INDEX evidence_words ON evidence USING gin (words_of(text)) WITH (gin_pending_list_limit = 256);

-- +goose StatementBegin

-- The latest lines in each channel that one account said in the day before a moment, and that another could have heard.
-- A line's time is late by as long as its batch was on the way, so a few seconds after the moment count too.
CREATE FUNCTION lines_between(speaker bigint, hearer bigint, moment timestamptz, most integer) RETURNS SETOF chat
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT (line).* FROM (
        SELECT l AS line, row_number() OVER (PARTITION BY channel ORDER BY at DESC, number DESC) AS place FROM chat l
        WHERE account_id = speaker AND at BETWEEN moment - interval '1 day' AND moment + interval '3 seconds'
            AND (hearers IS NULL OR hearers && ARRAY(SELECT c.id FROM known_characters c WHERE c.account_id = hearer))
    ) ranked WHERE place <= most;
END;

CREATE FUNCTION attach_evidence(report reports) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO evidence
    SELECT *, report.id FROM lines_between(report.account_id, report.reporter_account_id, report.at, 100)
    UNION ALL
    SELECT *, report.id FROM lines_between(report.reporter_account_id, report.account_id, report.at, 25)
    ON CONFLICT DO NOTHING;
$$;

-- Stores a run's batch. A report may have come before the lines that it is about, so recent ones are given them now.
CREATE FUNCTION record_chat(server bigint, its_run bigint, batch jsonb) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    speakers bigint[];
    earliest timestamptz;
BEGIN
    -- Of a batch and a report that come at once, one sees the other. The number is "evidence" in ASCII.
    PERFORM pg_advisory_xact_lock_shared(x'65766964656e6365'::bigint);
    WITH stored AS (
        INSERT INTO chat
        SELECT server, its_run, l.number, now() - l.age_ms * interval '1 ms', c.account_id, c.id, l.channel, l.recipient, l.hearers, l.text
        FROM jsonb_to_recordset(batch)
            l (number bigint, age_ms bigint, speaker bigint, channel text, recipient bigint, hearers bigint[], text text)
        JOIN known_characters c ON c.id = l.speaker
        WHERE (SELECT chat_kept FROM settings) > '0'
        ON CONFLICT DO NOTHING
        RETURNING account_id, at
    )
    SELECT array_agg(DISTINCT account_id), min(at) - interval '3 seconds' INTO speakers, earliest FROM stored;
    PERFORM attach_evidence(late.report) FROM (
        SELECT r AS report FROM reports r WHERE (account_id = ANY (speakers) OR reporter_account_id = ANY (speakers)) AND at >= earliest
        FOR KEY SHARE SKIP LOCKED
    ) late;
END $$;

CREATE FUNCTION file_report(reporter bigint, reported bigint, why text, server bigint) RETURNS void
LANGUAGE plpgsql SET jit = off AS $$
DECLARE
    report reports;
BEGIN
    PERFORM pg_advisory_xact_lock(x'65766964656e6365'::bigint); -- see record_chat
    INSERT INTO reports (reporter_account_id, reporter_id, account_id, character_id, reason, server_id)
    SELECT a.account_id, a.id, b.account_id, b.id, why, server
    FROM known_characters a, known_characters b WHERE a.id = reporter AND b.id = reported
    RETURNING * INTO report;
    PERFORM attach_evidence(report);
END $$;

CREATE FUNCTION remember_character() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO deleted_characters (id, account_id, name) SELECT OLD.id, id, OLD.name FROM accounts WHERE id = OLD.account_id
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

-- Takes a deleted account's lines away, and a deleted name out of what others have written since it was made. An account's own
-- lines are left alone while it lasts: otherwise it could name a character after an insult, and delete that to hide the insult.
CREATE FUNCTION erase_from_chat() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    key text := word_key(OLD.name);
    owner bigint := coalesce(to_jsonb(OLD)->>'account_id', OLD.id::text);
BEGIN
    IF TG_TABLE_NAME = 'accounts' THEN
        DELETE FROM chat WHERE account_id = owner;
        DELETE FROM evidence WHERE account_id = owner;
    END IF;
    -- The words are looked up first, and alone, since no other index narrows the search.
    UPDATE chat SET text = without_word(text, key)
    WHERE words_of(text) @> ARRAY[key] AND (at >= OLD.created_at AND account_id <> owner) IS TRUE;
    UPDATE evidence SET text = without_word(text, key)
    WHERE words_of(text) @> ARRAY[key] AND (at >= OLD.created_at AND account_id <> owner) IS TRUE;
    UPDATE reports SET reason = without_word(reason, key), note = without_word(note, key)
    WHERE words_of(reason || ' ' || coalesce(note, '')) @> ARRAY[key] AND (at >= OLD.created_at) IS TRUE;
    RETURN NULL;
END $$;

CREATE FUNCTION admin.close_report(id bigint, note text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    report reports;
BEGIN
    SELECT * INTO report FROM reports r WHERE r.id = close_report.id FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('there is no report %s', id);
    ELSIF report.closed_at IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('report %s is closed already', id);
    ELSIF char_length(note) > 500 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a note may have at most 500 characters';
    END IF;
    UPDATE reports r
    SET closed_at = now(),
        closer_id = acting_staff(),
        closer_role = CASE WHEN acting_staff() IS NULL THEN session_user END,
        note = nullif(trim(close_report.note), '')
    WHERE r.id = report.id;
    INSERT INTO audit (action, subject, account_id, after)
    SELECT 'close report', a.name, a.id, jsonb_build_object('report', report.id) FROM accounts a WHERE a.id = report.account_id;
END $$;
-- +goose StatementEnd

CREATE TRIGGER erase_from_chat AFTER DELETE ON accounts FOR EACH ROW EXECUTE FUNCTION erase_from_chat();
CREATE TRIGGER erase_from_chat AFTER DELETE ON characters FOR EACH ROW EXECUTE FUNCTION erase_from_chat();
CREATE TRIGGER remember AFTER DELETE ON characters FOR EACH ROW EXECUTE FUNCTION remember_character();

CREATE VIEW admin.reports AS
SELECT r.id, r.at,
    (SELECT name FROM characters WHERE id = r.reporter_id) AS reporter,
    a.name AS account,
    (SELECT name FROM characters WHERE id = r.character_id) AS character,
    r.reason,
    (SELECT name FROM servers WHERE id = r.server_id) AS server,
    (
        SELECT coalesce(jsonb_agg(jsonb_build_object(
            'at', e.at,
            'channel', e.channel,
            'from', (SELECT name FROM characters WHERE id = e.character_id),
            'to', (SELECT name FROM characters WHERE id = e.recipient_id),
            'text', e.text) ORDER BY e.at, e.number), '[]')
        FROM evidence e WHERE e.report_id = r.id
    ) AS lines,
    r.closed_at,
    coalesce((SELECT name FROM accounts WHERE id = r.closer_id), r.closer_role) AS closed_by,
    r.note,
    r.account_id
FROM reports r JOIN accounts a ON a.id = r.account_id;

CREATE VIEW admin.chat AS
SELECT l.at,
    a.name AS account,
    (SELECT name FROM characters WHERE id = l.character_id) AS character,
    l.channel,
    (SELECT name FROM characters WHERE id = l.recipient_id) AS recipient,
    l.text,
    (SELECT name FROM servers WHERE id = l.server_id) AS server,
    l.account_id
FROM chat l JOIN accounts a ON a.id = l.account_id
WHERE l.at > now() - (SELECT chat_kept FROM settings);

-- The other index of names is of their keys, which a query on these views does not give.
CREATE INDEX accounts_spelling ON accounts (name);

COMMENT ON FUNCTION admin.close_report IS 'Takes a report off the queue, with a note of what was done. It is deleted 90 days later.';
COMMENT ON VIEW admin.reports IS 'What players have reported, with the lines that the servers recorded between the two. '
    'Those with no closed_at are the queue.';
COMMENT ON VIEW admin.chat IS 'What players have said, whispers included, for as long as admin.settings.chat_kept.';

REVOKE EXECUTE ON FUNCTION attach_evidence, record_chat, file_report, remember_character, erase_from_chat, admin.close_report FROM PUBLIC;
