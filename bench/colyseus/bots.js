// Bots for server.js. They print a report with the same keys as `ridgelined loadtest --json`.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { Decoder } from "@colyseus/schema";
import WebSocket from "ws";
import { State, anglesPerTurn, inputPayloadBytes, inputType, settings, tickMs } from "./game.js";

// Only a few bots decode their patches, so that the bots leave the server a core to itself.
const decodingBots = 5;
const joiners = 48;
// The bots send in groups, spread evenly over a tick.
const groups = 10;
// A view is a few ticks out of date, in which time two players can walk this far apart.
const staleMetres = 5;

function framedBytes(message) {
  if (message.length < 126) {
    return message.length + 2;
  }
  return message.length + (message.length < 65536 ? 4 : 10);
}

class Bot {
  angle = Math.random() * anglesPerTurn;
  patches = 0;
  bytes = 0;

  constructor(decodes) {
    this.decoder = decodes ? new Decoder(new State()) : null;
  }

  async join() {
    const response = await fetch(`${settings.url}/matchmake/joinOrCreate/meadow`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: "{}",
    });
    if (!response.ok) {
      throw new Error(`no seat was given: ${await response.text()}`);
    }
    const { processId, roomId, sessionId } = await response.json();
    this.id = sessionId;
    this.socket = new WebSocket(`${settings.url}/${processId}/${roomId}?sessionId=${sessionId}`);
    const [answer] = await once(this.socket, "message");
    if (answer[0] !== Protocol.JOIN_ROOM) {
      throw new Error(`the room refused a bot: ${answer}`);
    }
    this.socket.on("message", (message) => this.receive(message));
    this.socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
  }

  receive(message) {
    this.bytes += framedBytes(message);
    const isPatch = message[0] === Protocol.ROOM_STATE_PATCH;
    if (isPatch) {
      this.patches++;
    }
    if (isPatch || message[0] === Protocol.ROOM_STATE) {
      this.decoder?.decode(message, { offset: 1 });
    }
  }

  sendInput() {
    const turn = (Math.random() - 0.5) * 0.03 * anglesPerTurn;
    this.angle = (this.angle + turn + anglesPerTurn) % anglesPerTurn;
    const input = Buffer.alloc(2 + inputPayloadBytes);
    input[0] = Protocol.ROOM_DATA_BYTES;
    input[1] = inputType;
    input.writeUInt16BE(Math.floor(this.angle), 2);
    this.socket.send(input);
  }

  // othersKnown also checks that what the bot decoded is a view from where it stands.
  othersKnown() {
    const walkers = this.decoder.state.walkers;
    const self = walkers?.get(this.id);
    if (!self) {
      throw new Error("a bot was never sent its own position");
    }
    for (const other of walkers.values()) {
      const metres = Math.hypot(other.x - self.x, other.z - self.z);
      if (!(metres <= settings.radius + staleMetres)) {
        throw new Error(`a bot knows of someone ${metres} m away`);
      }
    }
    return walkers.size - 1;
  }
}

async function joinAll(bots) {
  const waiting = bots.values();
  await waiting.next().value.join(); // alone, since it makes the room
  const joinInTurn = async () => {
    for (const bot of waiting) {
      await bot.join();
    }
  };
  await Promise.all(Array.from({ length: joiners }, joinInTurn));
}

// play has each bot send one input a tick, and makes up for timers that fire late.
async function play(bots, seconds) {
  const start = performance.now();
  const stepMs = tickMs / groups;
  for (let step = 0; performance.now() - start < seconds * 1000; step++) {
    await sleep(Math.max(start + step * stepMs - performance.now(), 0));
    for (let i = step % groups; i < bots.length; i += groups) {
      bots[i].sendInput();
    }
  }
  return (performance.now() - start) / 1000;
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const round = (value) => Math.round(value * 1000) / 1000;

const bots = Array.from({ length: settings.players }, (_, i) => new Bot(i < decodingBots));
await joinAll(bots);
console.error("All have joined");

// The first second, in which every view is filled, is not counted.
await play(bots, 1);
for (const bot of bots) {
  bot.patches = 0;
  bot.bytes = 0;
}
const seconds = await play(bots, settings.seconds - 1);

const report = {
  bots: bots.filter((bot) => bot.socket.readyState === WebSocket.OPEN).length,
  seconds: round(seconds),
  tick_hz: round(Math.max(...bots.map((bot) => bot.patches)) / seconds),
  bytes_per_client_s: round(mean(bots.map((bot) => bot.bytes)) / seconds),
  known_mean: round(mean(bots.slice(0, decodingBots).map((bot) => bot.othersKnown()))),
};
console.log(JSON.stringify(report));
process.exit(0);
