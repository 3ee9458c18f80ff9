package gameserver

import (
	"log/slog"

	"ridgeline/internal/descriptors"
	"ridgeline/internal/lobby"
)

// ownDescriptors are kept from players, for calls to the login server, logs and metrics.
const ownDescriptors = 32

// possibleCapacity lowers a capacity to what the process has descriptors for, beside its two
// lobbies: that before the upgrade to a WebSocket, and that after.
func possibleCapacity(wanted int, log *slog.Logger) int {
	limit := descriptors.Limit()
	possible := max(limit-2*lobby.SizeFor(limit)-ownDescriptors, 1)
	if possible >= wanted {
		return wanted
	}
	log.Warn("the capacity is lowered to what the system allows; "+descriptors.Remedy, "capacity", possible, "open_files", limit)
	return possible
}

// hasRoom reports whether a descriptor can be spared for one more player. Others in the process may
// have used them up, whatever the capacity.
func hasRoom() bool { return descriptors.Spare(ownDescriptors / 2) }
