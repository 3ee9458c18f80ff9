// What the server and the bots agree on.
import { schema, t } from "@colyseus/schema";

// settings is peerSettings in ../colyseus.go.
export const settings = JSON.parse(process.argv[2]);

export const tickMs = 50;
export const metresPerTick = 5 * (tickMs / 1000);
export const maxHeight = 128;

// An input is a message of raw bytes, which is the cheapest kind that Colyseus has. With its two-byte header
// it is as long as a Ridgeline input. Its payload starts with a heading in 65,536ths of a turn.
export const inputType = 1;
export const inputPayloadBytes = 11;
export const anglesPerTurn = 65536;

// Each field that changes as a player walks takes 16 bits.
export const Walker = schema(
  {
    x: t.quantized({ min: 0, max: settings.width }),
    y: t.quantized({ min: 0, max: maxHeight }),
    z: t.quantized({ min: 0, max: settings.depth }),
    yaw: t.angle(),
    health: t.uint8(),
  },
  "Walker",
);

export const State = schema({ walkers: t.map(Walker).view() }, "State");
