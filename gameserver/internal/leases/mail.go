package leases

import "ridgeline/shared/loginapi"

// TakeMail returns the character's new mail, oldest first. It gives each once in the lease's life, so
// the caller keeps what does not fit. What is never answered by a Delivery comes again under the next lease.
func (l *Lease) TakeMail() []loginapi.Mail {
	if !l.hasMail.Load() {
		return nil
	}
	l.keeper.mu.Lock()
	defer l.keeper.mu.Unlock()
	mail := l.mail
	l.mail = nil
	l.hasMail.Store(false)
	return mail
}

// post needs the keeper's mutex. Heartbeats repeat mail until its delivery is stored, and one that was slow even after that.
func (l *Lease) post(mail loginapi.Mail) {
	if l.posted[mail.ID] {
		return
	}
	if l.posted == nil {
		l.posted = map[int64]bool{}
	}
	l.posted[mail.ID] = true
	l.mail = append(l.mail, mail)
	l.hasMail.Store(true)
}
