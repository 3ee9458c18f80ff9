package protocol

// CodeCrossed is in the Goodbye of a server that has handed a character over to another.
const CodeCrossed = "crossed"

// Crossing tells a client to connect to another server of the realm, without leaving this one yet.
type Crossing struct {
	URL    string
	Ticket string
}

// AddCrossing adds an order to cross.
func (n News) AddCrossing(c Crossing) News {
	return n.endItem(appendTexts(n.beginItem(ItemCrossing), c.URL, c.Ticket))
}

// Crossing decodes an ItemCrossing.
func (i Item) Crossing() (c Crossing, err error) {
	err = readTexts(i.Body, &c.URL, &c.Ticket)
	return c, err
}
