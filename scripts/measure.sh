#!/usr/bin/env bash
# Measures one game server process under a load test, on Linux. Prints the load
# test's JSON with the server's CPU and memory added.
#
#   scripts/measure.sh WORLD_FILE BOTS SECONDS [more loadtest flags]
#
# RIDGELINED names a built program to use. Needs curl and jq.
set -euo pipefail
world=$1 bots=$2 seconds=$3
shift 3
work=$(mktemp -d)
pids=()
finish() {
  for pid in "${pids[@]}"; do kill "$pid" 2>/dev/null && wait "$pid" || true; done
  rm -rf "$work"
}
trap finish EXIT
ridgelined=${RIDGELINED:-$work/ridgelined}
[ -x "$ridgelined" ] || (cd "$(dirname "$0")/.." && go build -o "$ridgelined" ./cmd/ridgelined)
export RIDGELINE_DATA_DIR=$work/data

await() {
  for _ in $(seq 600); do "$@" && return; sleep 0.1; done
  echo "gave up waiting for: $*" >&2
  cat "$work/log" >&2
  exit 1
}
players() { [ "$(curl -s "$login/v1/servers" | jq '.servers[0].players // -1')" -ge "$1" ]; }
cpu_ticks() { awk '{print $14 + $15}' "/proc/$game/stat"; }
resident_kb() { awk '/^VmRSS/ {print $2}' "/proc/$game/status"; }

"$ridgelined" up --listen 127.0.0.1:0 --game-servers 0 >>"$work/log" 2>&1 &
pids=("$!")
await test -f "$RIDGELINE_DATA_DIR/local.json"
login=$(jq -r .login_url "$RIDGELINE_DATA_DIR/local.json")
"$ridgelined" game --name measured --world "$world" >>"$work/log" 2>&1 &
game=$!
pids=("$game" "${pids[@]}")
await players 0
empty_kb=$(resident_kb)

# The bots play a little longer than is measured, so that joining is left out.
"$ridgelined" loadtest --bots "$bots" --duration "$((seconds + 4))s" --json "$@" >"$work/result" &
test=$!
pids=("$test" "${pids[@]}")
await players "$((bots * 98 / 100))"
sleep 1.5
before=$(cpu_ticks) resident=()
for _ in $(seq 10); do
  sleep "$(jq -n "$seconds / 10")"
  resident+=("$(resident_kb)")
done
used=$(($(cpu_ticks) - before))
wait "$test"

jq -c --argjson cpu "$used" --argjson hz "$(getconf CLK_TCK)" --argjson n "$bots" --argjson s "$seconds" \
  --argjson empty "$empty_kb" --argjson resident "[$(IFS=,; echo "${resident[*]}")]" '. + {
    cpu_us_per_player_tick: ($cpu / $hz * 1e7 / ($n * $s * .tick_hz) | round / 10),
    empty_kb: $empty, resident_kb: $resident, kb_per_player: (($resident | max - $empty) / $n | round)
  }' "$work/result"
