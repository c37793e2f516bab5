package kernel

import (
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// Check says which invariant a committed status breaks, if any.
func Check(s *Status) error {
	var leased v1alpha1.Resources
	if s.Attempt != nil {
		leased = s.Attempt.Lease
	}
	for _, child := range s.Children {
		leased = budget.Add(leased, budget.Sub(child.Grant, child.Spent))
		switch open := child.State == v1alpha1.ChildWorking || child.State == v1alpha1.ChildReturned; {
		case child.State != v1alpha1.ChildWorking && child.Grant != child.Spent:
			return fmt.Errorf("%s is %s and still holds a lease", child.Path, child.State)
		case open && s.Return != nil:
			return fmt.Errorf("the node has returned while %s is %s", child.Path, child.State)
		}
	}
	switch books := s.Balance; {
	case budget.Add(budget.Add(books.Spent, books.Leased), books.Free) != books.Granted:
		return fmt.Errorf("spent + leased + free is not granted: %+v", books)
	case books.Leased != leased:
		return fmt.Errorf("the books have %+v on lease, and the attempt and children hold %+v", books.Leased, leased)
	case s.Return != nil && (s.Attempt != nil || books.Granted != books.Spent || s.Return.Spent != books.Spent):
		return fmt.Errorf("the node has returned and has not given back all that it did not spend: %+v", books)
	}
	return nil
}
