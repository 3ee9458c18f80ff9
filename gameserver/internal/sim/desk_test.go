package sim_test

import (
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

// desks are those of the servers of one login server.
type desks struct{ all []*fakeDesk }

// fakeDesk keeps all that it is given.
type fakeDesk struct {
	fleet     *desks
	subjects  map[string]bool
	inbox     [][]byte
	delivered int // messages, ever
	asked     []string
	answers   []social.Answer
	refreshed []int64
	recorded  []social.Line
}

func (f *desks) add() *fakeDesk {
	d := &fakeDesk{fleet: f, subjects: map[string]bool{}}
	f.all = append(f.all, d)
	return d
}

func (d *fakeDesk) Connected() bool            { return true }
func (d *fakeDesk) Subscribe(subject string)   { d.subjects[subject] = true }
func (d *fakeDesk) Unsubscribe(subject string) { delete(d.subjects, subject) }
func (d *fakeDesk) Refresh(character int64)    { d.refreshed = append(d.refreshed, character) }
func (d *fakeDesk) Record(line social.Line)    { d.recorded = append(d.recorded, line) }

func (d *fakeDesk) Publish(subject string, message []byte) {
	for _, other := range d.fleet.all {
		if other != d && other.subjects[subject] {
			other.inbox = append(other.inbox, message)
			other.delivered++
		}
	}
}

func (d *fakeDesk) Receive() (message []byte, ok bool) {
	if len(d.inbox) == 0 {
		return nil, false
	}
	message, d.inbox = d.inbox[0], d.inbox[1:]
	return message, true
}

func (d *fakeDesk) Ask(_ loginapi.Lease, text string) bool {
	d.asked = append(d.asked, text)
	return true
}

func (d *fakeDesk) TakeAnswer() (answer social.Answer, ok bool) {
	if len(d.answers) == 0 {
		return answer, false
	}
	answer, d.answers = d.answers[0], d.answers[1:]
	return answer, true
}
