// What Go has built in, and the generics of its standard library, as far as they carry a project's
// own types. The packages share this one namespace. A slice counts as a map, so that one Values
// serves both slices and maps.
package builtin

type __map[K, V any] struct {
	__first  K
	__second V
}
type __slice[E any] struct{ __map[int, E] }
type __channel[E any] struct{ __first E }

func append[S any](slice S, more ...any) S
func max[T any](values ...T) T
func min[T any](values ...T) T

// cmp and errors

func Or[T any](values ...T) T
func AsType[E any](err error) (E, bool)

// iter

type Seq[V any] func(yield func(V) bool)
type Seq2[K, V any] func(yield func(K, V) bool)

func Pull[V any](seq Seq[V]) (func() (V, bool), func())
func Pull2[K, V any](seq Seq2[K, V]) (func() (K, V, bool), func())

// maps and slices

func All[K, V any](collection map[K]V) Seq2[K, V]
func Backward[K, V any](collection map[K]V) Seq2[K, V]
func Keys[K, V any](collection map[K]V) Seq[K]
func Values[K, V any](collection map[K]V) Seq[V]
func Chunk[S any](slice S, size int) Seq[S]
func Collect[E any](seq Seq[E]) []E
func Sorted[E any](seq Seq[E]) []E
func SortedFunc[E any](seq Seq[E], compare any) []E
func SortedStableFunc[E any](seq Seq[E], compare any) []E
func Max[E any](slice []E) E
func MaxFunc[E any](slice []E, compare any) E
func Min[E any](slice []E) E
func MinFunc[E any](slice []E, compare any) E
func AppendSeq[S any](slice S, seq any) S
func Clip[S any](slice S) S
func Clone[S any](collection S) S
func Compact[S any](slice S) S
func CompactFunc[S any](slice S, equal any) S
func Concat[S any](slices ...S) S
func Delete[S any](slice S, from, to int) S
func DeleteFunc[S any](slice S, test any) S
func Grow[S any](slice S, room int) S
func Insert[S any](slice S, at int, more ...any) S
func Repeat[S any](slice S, count int) S
func Replace[S any](slice S, from, to int, more ...any) S

// sync and sync/atomic

func OnceValue[F any](compute F) F
func OnceValues[F any](compute F) F

type Pointer[T any] interface {
	Load() *T
	Swap(with *T) *T
}
