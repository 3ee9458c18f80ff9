-- +goose Up

ALTER TABLE characters
    ADD COLUMN xp    bigint NOT NULL DEFAULT 0 CHECK (xp >= 0),
    -- Lifetime counts by name, such as {"tags": 3}. A game mode can add its own.
    ADD COLUMN stats jsonb NOT NULL DEFAULT '{}' CHECK (
        jsonb_typeof(stats) = 'object' AND NOT jsonb_path_exists(stats,
            'strict $.* ? (@.type() != "number" || @ != @.floor() || @.abs() > 9223372036854775807)', '{}', true));

CREATE INDEX characters_leaders ON characters (xp DESC, id) WHERE xp > 0;
