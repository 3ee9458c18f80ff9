package content

import (
	"encoding/json"
	"fmt"

	"ridgeline/shared/protocol"
)

// Limits on content. docs/content.md lists them.
const (
	maxFiles           = 256
	maxKinds           = protocol.MaxKinds
	maxKindFields      = 16
	maxCharacterFields = 64
	maxSlots           = 128
	maxHotbar          = 9 // one for each digit key but 0
	maxEquipment       = 8
	maxColumns         = 6
	maxActionsOfKind   = 8
	maxAmounts         = 16  // kinds in one list of items
	maxWares           = 256 // kinds that a shop sells, or buys
	maxPanels          = 64
	maxPanelBytes      = 64 << 10
	maxCatalogueBytes  = 4 << 20

	maxModels       = 256
	maxModelBytes   = 16 << 20 // once baked
	maxModelAcross  = 24       // metres
	maxModelMetres  = 64       // tall
	maxPatterns     = 64       // in one list of parts
	maxLooks        = 64
	maxColours      = 32 // in one palette
	maxSoundsOfKind = 32
	maxSoundBytes   = 4 << 20

	maxNameBytes  = 32
	maxTitleBytes = 64
	maxTextBytes  = 800

	maxHealth       = 1<<16 - 1 // what the wire holds
	maxUses         = 1<<16 - 1
	maxXP           = 1_000_000
	maxTier         = 100
	maxWorkSeconds  = 600 // that a player is kept busy or waiting
	maxTimerSeconds = 365 * 24 * 60 * 60

	// maxPerHectare is one thing to the square metre, and maxCreaturesPerHectare one to 100 of them.
	maxPerHectare          = 10_000
	maxCreaturesPerHectare = 100

	// mostTold is how many mistakes are listed.
	mostTold = 100
)

func (l *loader) checkCatalogueSize() error {
	encoded, err := json.Marshal(l.Catalogue)
	if err != nil {
		return err
	}
	if len(encoded) > maxCatalogueBytes {
		const problem = "%s: its kinds, recipes and panels come to %d bytes for each client to fetch, over the limit of %d"
		return fmt.Errorf(problem, l.dir, len(encoded), maxCatalogueBytes)
	}
	return nil
}
