-- +goose Up

-- Which login server runs the embedded bus. It renews its row twice a second, for as long as game servers use the bus.
CREATE TABLE embedded_bus (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    holder     text NOT NULL,
    renewed_at timestamptz NOT NULL DEFAULT now()
);
