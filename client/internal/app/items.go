package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

// slot returns how a stack looks in a grid. The hint ends its tooltip.
func (g *game) slot(stack protocol.Stack, hint string) gui.Slot {
	if stack.Count == 0 {
		return gui.Slot{}
	}
	kind := g.kind(stack.Kind)
	slot := gui.Slot{Icon: kind.Name, Tip: g.tip(stack)}
	slot.Tip.Hint = hint
	if stack.Count > 1 {
		slot.Count = shortCount(stack.Count)
	}
	if kind.Lasts > 0 {
		slot.Left = 1 - float32(stack.Wear)/float32(kind.Lasts)
	}
	return slot
}

// shortCount fits a count into the corner of a slot. It never rounds up.
func shortCount(n int) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprint(n/1_000_000, "M")
	case n >= 10_000:
		return fmt.Sprint(n/1000, "k")
	default:
		return strconv.Itoa(n)
	}
}

func (g *game) tip(stack protocol.Stack) gui.Tip {
	kind := g.kind(stack.Kind)
	var facts []string
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	add(kind.Tool != "", fmt.Sprintf("%s, tier %d", capital(kind.Tool), max(kind.Tier, 1)))
	add(kind.Damage > 0, fmt.Sprint("Damage ", kind.Damage))
	add(kind.Heals > 0, fmt.Sprint("Heals ", kind.Heals))
	add(kind.Worn != "", "Worn: "+kind.Worn)
	add(kind.Armour > 0, fmt.Sprintf("Stops %d%% of harm", kind.Armour))
	add(kind.Lasts > 0, fmt.Sprintf("%d of %d uses left", kind.Lasts-stack.Wear, kind.Lasts))
	add(kind.Placeable, "Hold it to place it")
	for _, value := range stack.Values {
		if int(value.Field) < len(kind.Fields) {
			field := kind.Fields[value.Field]
			add(field.IsText && value.Text != "", capital(field.Name)+": "+value.Text)
			add(!field.IsText, fmt.Sprint(capital(field.Name), ": ", value.Number))
		}
	}
	return gui.Tip{Title: counted(kind.Title, stack.Count), Text: kind.About, Facts: strings.Join(facts, "\n")}
}

// itemCell is a kind's icon and title, for a list.
func (g *game) itemCell(number protocol.KindNumber, count int) gui.Cell {
	kind := g.kind(number)
	return gui.Cell{Icon: kind.Name, Text: counted(kind.Title, count)}
}

func counted(title string, count int) string {
	if count > 1 {
		return fmt.Sprint(title, " × ", count)
	}
	return title
}

// capital turns a name from a game's content into words to show.
func capital(name string) string {
	letters := []rune(strings.ReplaceAll(name, "_", " "))
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// withArticle returns "an axe" for axe.
func withArticle(noun string) string {
	noun = strings.ToLower(noun)
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func sameStack(a, b protocol.Stack) bool {
	return a.Kind == b.Kind && a.Count == b.Count && a.Wear == b.Wear && slices.Equal(a.Values, b.Values)
}

// stackAt returns an empty stack for an index that there is not.
func stackAt(stacks []protocol.Stack, index int) protocol.Stack {
	if index < 0 || index >= len(stacks) {
		return protocol.Stack{}
	}
	return stacks[index]
}

func ownSlot(index int) protocol.Slot { return protocol.Slot{Index: int16(index)} }
