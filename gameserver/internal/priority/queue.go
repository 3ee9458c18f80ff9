// Package priority is a queue whose lowest rank comes out first.
package priority

import "cmp"

// Queue is a binary heap. The zero value is empty.
type Queue[Rank cmp.Ordered, T comparable] struct{ entries []entry[Rank, T] }

type entry[Rank cmp.Ordered, T comparable] struct {
	rank  Rank
	value T
}

// Len returns how many values wait.
func (q *Queue[Rank, T]) Len() int { return len(q.entries) }

// Clear empties the queue, and keeps its storage.
func (q *Queue[Rank, T]) Clear() { q.entries = q.entries[:0] }

// Lowest returns the rank of the next value, of which there must be one.
func (q *Queue[Rank, T]) Lowest() Rank { return q.entries[0].rank }

// Push adds a value.
func (q *Queue[Rank, T]) Push(rank Rank, value T) {
	q.entries = append(q.entries, entry[Rank, T]{rank, value})
	for child := len(q.entries) - 1; child > 0; {
		parent := (child - 1) / 2
		if q.entries[parent].rank <= q.entries[child].rank {
			return
		}
		q.entries[parent], q.entries[child] = q.entries[child], q.entries[parent]
		child = parent
	}
}

// Pop takes out the next value, of which there must be one.
func (q *Queue[Rank, T]) Pop() T {
	next := q.entries[0].value
	last := len(q.entries) - 1
	q.entries[0] = q.entries[last]
	q.entries[last] = entry[Rank, T]{}
	q.entries = q.entries[:last]
	for parent := 0; ; {
		child := 2*parent + 1
		if child+1 < last && q.entries[child+1].rank < q.entries[child].rank {
			child++
		}
		if child >= last || q.entries[parent].rank <= q.entries[child].rank {
			return next
		}
		q.entries[parent], q.entries[child] = q.entries[child], q.entries[parent]
		parent = child
	}
}
