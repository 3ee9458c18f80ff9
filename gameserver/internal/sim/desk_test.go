package sim_test

import (
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

// desks are those of the servers of one login server.
type desks struct{ all []*desk }

// desk keeps all that it is given.
type desk struct {
	fleet     *desks
	subjects  map[string]bool
	inbox     [][]byte
	delivered int // messages, ever
	asked     []string
	answers   []social.Answer
	refreshed []int64
	recorded  []social.Line
}

func (f *desks) add() *desk {
	d := &desk{fleet: f, subjects: map[string]bool{}}
	f.all = append(f.all, d)
	return d
}

func (d *desk) Connected() bool            { return true }
func (d *desk) Subscribe(subject string)   { d.subjects[subject] = true }
func (d *desk) Unsubscribe(subject string) { delete(d.subjects, subject) }
func (d *desk) Refresh(character int64)    { d.refreshed = append(d.refreshed, character) }
func (d *desk) Record(line social.Line)    { d.recorded = append(d.recorded, line) }

func (d *desk) Publish(subject string, message []byte) {
	for _, other := range d.fleet.all {
		if other != d && other.subjects[subject] {
			other.inbox = append(other.inbox, message)
			other.delivered++
		}
	}
}

func (d *desk) Receive() (message []byte, ok bool) {
	if len(d.inbox) == 0 {
		return nil, false
	}
	message, d.inbox = d.inbox[0], d.inbox[1:]
	return message, true
}

func (d *desk) Ask(_ loginapi.Lease, text string) bool {
	d.asked = append(d.asked, text)
	return true
}

func (d *desk) TakeAnswer() (answer social.Answer, ok bool) {
	if len(d.answers) == 0 {
		return answer, false
	}
	answer, d.answers = d.answers[0], d.answers[1:]
	return answer, true
}
