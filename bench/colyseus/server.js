// A Colyseus server with one room, whose players walk about and are sent those near them.
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { State, Walker, anglesPerTurn, inputType, maxHeight, metresPerTick, settings, tickMs } from "./game.js";

const { players, width, depth, radius } = settings;

// Who is in a view is worked out five times a second, to spare Colyseus. Positions go out at every tick.
const ticksPerRefresh = 4;

// The encoder starts a patch again each time it outgrows its buffer, so it gets room for all the views.
const shareInView = Math.min(1, (Math.PI * radius * radius) / (width * depth));
Encoder.BUFFER_SIZE = Math.ceil(64 * players * (players * shareInView + 10));

// Grid finds neighbours. Its squares are as wide as the radius, with an empty border around the map.
class Grid {
  columns = Math.floor(width / radius) + 3;
  rows = Math.floor(depth / radius) + 3;
  squares = Array.from({ length: this.columns * this.rows }, () => []);
  around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * this.columns + column));

  squareOf(player) {
    const row = Math.floor(player.z / radius) + 1;
    const column = Math.floor(player.x / radius) + 1;
    return row * this.columns + column;
  }

  fill(everyone) {
    for (const square of this.squares) {
      square.length = 0;
    }
    for (const player of everyone) {
      this.squares[this.squareOf(player)].push(player);
    }
  }
}

function inRange(a, b) {
  const dx = a.x - b.x;
  const dz = a.z - b.z;
  return dx * dx + dz * dz <= radius * radius;
}

// Player keeps plain copies of its position, since reading a schema's fields is slower.
class Player {
  x = Math.random() * width;
  z = Math.random() * depth;
  yaw = 0;
  walker = new Walker({ x: this.x, y: 0, z: this.z, yaw: 0, health: 100 });
  view = new StateView();
  inView = new Set();

  step() {
    this.x = Math.min(Math.max(this.x + Math.sin(this.yaw) * metresPerTick, 0), width);
    this.z = Math.min(Math.max(this.z + Math.cos(this.yaw) * metresPerTick, 0), depth);
    this.walker.x = this.x;
    this.walker.y = (maxHeight / 4) * (2 + Math.sin(this.x / 60) + Math.sin(this.z / 60)); // rolling hills
    this.walker.z = this.z;
    this.walker.yaw = this.yaw;
  }

  // refreshView tells the StateView only of those who have come or gone.
  refreshView(grid) {
    for (const other of this.inView) {
      if (!inRange(this, other)) {
        this.inView.delete(other);
        this.view.remove(other.walker);
      }
    }
    const middle = grid.squareOf(this);
    for (const offset of grid.around) {
      for (const other of grid.squares[middle + offset]) {
        if (inRange(this, other) && !this.inView.has(other)) {
          this.inView.add(other);
          this.view.add(other.walker);
        }
      }
    }
  }
}

class Meadow extends Room {
  everyone = [];
  grid = new Grid();
  ticks = 0;

  onCreate() {
    this.state = new State();
    this.onMessageBytes(inputType, (client, payload) => {
      const angle = payload[0] * 256 + payload[1];
      client.userData.yaw = (angle / anglesPerTurn) * 2 * Math.PI;
    });
  }

  onJoin(client) {
    const player = new Player();
    this.state.walkers.set(client.sessionId, player.walker);
    client.view = player.view;
    client.userData = player;
    this.everyone.push(player);

    // Nobody moves until all are in, so that a busy room does not hold up the joining.
    if (this.everyone.length === players) {
      this.setTimestep(() => this.tick(), tickMs);
      this.patchRate = null; // tick sends the patches
    }
  }

  tick() {
    for (const player of this.everyone) {
      player.step();
    }
    this.grid.fill(this.everyone);
    for (let i = this.ticks % ticksPerRefresh; i < players; i += ticksPerRefresh) {
      this.everyone[i].refreshView(this.grid);
    }
    this.broadcastPatch();
    this.ticks++;
  }
}

function webServer() {
  if (!settings.certFile) {
    return http.createServer();
  }
  return https.createServer({ cert: readFileSync(settings.certFile), key: readFileSync(settings.keyFile) });
}

const web = webServer();
const colyseus = new Server({
  transport: new WebSocketTransport({ server: web }),
  greet: false,
  gracefullyShutdown: false,
});
colyseus.define("meadow", Meadow);
await colyseus.listen(0, "127.0.0.1");
const scheme = settings.certFile ? "https" : "http";
console.log(`Listening on ${scheme}://127.0.0.1:${web.address().port}`);
