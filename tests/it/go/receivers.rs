//! Calls whose target depends on the type of a receiver.

/// Checks `code` in a package whose types and methods are declared in other files.
#[track_caller]
fn check(code: &str) {
    super::check(&format!(
        "--- types.go
package a
type Cat struct{{ Friend *Dog }}
type Dog int
type Pet interface{{ Run() }}
--- methods.go
package a
func (c *Cat) Run() {{}}
func (d Dog) Run() {{}}
--- use.go
package a
{code}"
    ));
}

#[test]
fn variables_fields_and_operators() {
    check(
        "const (
    First Dog = iota
    Second
)
var stray = &Cat{}
func use(c *Cat, p Pet) {
    c.Friend.Run() //> Dog.Run
    (*c).Run() //> Cat.Run
    p.Run() //> Pet.Run
    stray.Run() //> Cat.Run
    Second.Run() //> Dog.Run
    (2 * Second).Run() //> Dog.Run
    Dog(1).Run() //> Dog Dog.Run
    (*Cat)(nil).Run() //> Cat.Run
    new(Cat).Run() //> Cat.Run
    new(Dog(1) + 1).Run() //> Dog Dog.Run
    (*Cat).Run(c) //> Cat.Run
    Pet.Run(p) //> Pet.Run
}",
    );
}

#[test]
fn embedded_aliased_and_defined_types() {
    check(
        "type Lion struct{ *Cat }
type Tiger struct{ Cat }
func (Tiger) Run() {}
type Guard interface{ Pet }
type Kitten = Cat
type Copy Cat
func use(l Lion, t Tiger, g Guard, k Kitten, c Copy, anonymous struct{ Dog }) {
    l.Run() //> Cat.Run
    l.Friend.Run() //> Dog.Run
    t.Run() //> Tiger.Run
    t.Cat.Run() //> Cat.Run
    g.Run() //> Pet.Run
    k.Run() //> Cat.Run
    c.Friend.Run() //> Dog.Run
    anonymous.Run() //> Dog.Run
    type local struct{ Pet }
    local{}.Run() //> Pet.Run
}",
    );
}

#[test]
fn results_and_closures() {
    check(
        "func pair() (c Cat, d Dog)
type Maker func() (*Cat, error)
func use(maker Maker) {
    c, d := pair()
    c.Run() //> Cat.Run
    d.Run() //> Dog.Run
    var made, _ = maker()
    made.Run() //> Cat.Run
    get := func() Dog { c.Run(); return d } //> Cat.Run
    get().Run() //> Dog.Run
}",
    );
}

#[test]
fn collections_channels_and_iterators() {
    check(
        "type Pack []Dog
func use(pack Pack, owners map[Dog]*Cat, queue <-chan Cat, each func(func(Dog, Cat) bool), rest ...Cat) {
    pack[1:][0].Run() //> Dog.Run
    append(pack, 1)[0].Run() //> Dog.Run
    make([]Cat, 1)[0].Run() //> Cat.Run
    rest[0].Run() //> Cat.Run
    if c, ok := owners[1]; ok { c.Run() } //> Cat.Run
    for d := range owners { d.Run() } //> Dog.Run
    for _, c := range owners { c.Run() } //> Cat.Run
    for c := range queue { c.Run() } //> Cat.Run
    for _, c := range each { c.Run() } //> Cat.Run
    for _, row := range []struct{ d Dog }{} { row.d.Run() } //> Dog.Run
    (<-queue).Run() //> Cat.Run
    select {
    case c, _ := <-queue:
        c.Run() //> Cat.Run
    }
}",
    );
}

#[test]
fn assertions_and_type_switches() {
    check(
        "func use(p Pet) {
    p.(*Cat).Run() //> Cat.Run
    if d, ok := p.(Dog); ok { d.Run() } //> Dog.Run
    switch p := p.(type) {
    case *Cat:
        p.Run() //> Cat.Run
    case Dog, nil:
        p.Run() //> Pet.Run
    default:
        p.Run() //> Pet.Run
    }
}",
    );
}

#[test]
fn generics() {
    check(
        "type Cage[T Pet] struct{ inside T }
func (c *Cage[U]) Open() U {
    c.inside.Run() //> Pet.Run
    return c.inside
}
type Kennel struct{ Cage[Dog] }
type Many[T any] = []T
func zero[T any]() T
func from[T any](any) T
func head[S ~[]E, E any](all S) E
func apply[A, B any](a A, f func(A) B) B
func use(cage Cage[*Cat], kennel Kennel, dogs Many[Dog], makers []func(int) Cat, i int) {
    cage.Open().Run() //> Cage.Open Cat.Run
    kennel.Open().Run() //> Cage.Open Dog.Run
    zero[*Cat]().Run() //> Cat.Run zero
    from[Dog](i).Run() //> Dog.Run from
    head(dogs).Run() //> Dog.Run head
    apply(1, func(int) Cat { return Cat{} }).Run() //> Cat.Run apply
    makers[i](i).Run() //> Cat.Run
}",
    );
}

#[test]
fn generics_of_the_standard_library() {
    check(
        r#"import ("iter"; "maps"; "slices"; "sync"; "sync/atomic")
var shared = sync.OnceValue(func() *Cat { return nil })
func use(all iter.Seq[Dog], owners map[Dog]Cat, current *atomic.Pointer[Cat]) {
    for d := range all { d.Run() } //> Dog.Run
    slices.Sorted(maps.Keys(owners))[0].Run() //> Dog.Run
    for d := range slices.Values([]Dog{}) { d.Run() } //> Dog.Run
    current.Load().Run() //> Cat.Run
    shared().Run() //> Cat.Run shared
}"#,
    );
}

#[test]
fn a_type_from_outside_or_a_cycle_stays_unresolved() {
    check(
        r#"import "os/exec"
type Knot struct{ *Knot }
var a, b = b, a
func use(command exec.Cmd, knot Knot) {
    command.Run() //>
    knot.Run() //>
    a.Run() //>
}"#,
    );
}
