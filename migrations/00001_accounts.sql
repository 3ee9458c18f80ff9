-- +goose Up

-- Two names clash when their keys are equal. Decomposing first lets an ASCII
-- lower() cover accented letters; the tables cover other capitals and the Greek
-- and Cyrillic letters that look Latin. Nothing here depends on the locale, so
-- an upgrade of the operating system cannot corrupt the indexes.
CREATE FUNCTION name_key(name text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN translate(
    translate(lower(normalize(name, NFKD) COLLATE "C"),
        'ÆÐØÞĐŁŒẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣςΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ',
        'æðøþđłœßαβγδεζηθικλμνξοπρσστυφχψωабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ'),
    'αβεζηικμνορτυχавекмнорстухѕіј',
    'abezhikmnoptyxabekmhopctyxsij');

CREATE TABLE accounts (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text NOT NULL CHECK (char_length(name) BETWEEN 2 AND 24),
    password_hash text, -- argon2id in PHC form; NULL for an account that cannot log in
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX accounts_name ON accounts (name_key(name));

-- Session tokens, tickets and server keys are random, so a plain hash keeps them.
CREATE FUNCTION secret_hash(secret text) RETURNS bytea
LANGUAGE sql STABLE STRICT PARALLEL SAFE
RETURN sha256(convert_to(secret, 'UTF8'));

CREATE TABLE sessions (
    token_hash bytea PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (account_id);

CREATE TABLE characters (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name       text NOT NULL CHECK (char_length(name) BETWEEN 2 AND 24),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX characters_name ON characters (name_key(name));
CREATE INDEX ON characters (account_id);

CREATE TABLE positions (
    character_id bigint REFERENCES characters ON DELETE CASCADE,
    world        text,
    x            real NOT NULL,
    y            real NOT NULL,
    z            real NOT NULL,
    yaw          real NOT NULL,
    PRIMARY KEY (character_id, world)
) WITH (fillfactor = 70); -- room for each save to stay on its page
