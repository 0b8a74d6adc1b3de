//! Types: which method `receiver.name()` means.

/// Checks `code` in a crate that has two types with a method of the same name.
#[track_caller]
fn check(code: &str) {
    super::check(&format!(
        "
--- lib.rs
use std::{{cell::RefCell, collections::HashMap, io, ops, rc::Rc, sync::{{Arc, Mutex}}}};
#[derive(Clone, Default)]
struct Cat;
struct Dog {{ run: Cat }}
impl Cat {{ fn new() -> Self {{ Cat }} fn run(&self) {{}} fn dog(&self) -> Dog {{}} }}
impl Dog {{ fn run(&self) {{}} }}
{code}"
    ));
}

#[test]
fn declared_and_returned_types() {
    check(
        "
type Pet = Cat;
static TOM: Cat = Cat;
async fn fetch() -> io::Result<Dog> {}
fn find() -> Option<Cat> {}
async fn run(dog: &mut Dog, pair: (Cat, Dog), unknown: other::Cat) {
    dog.run(); //> Dog.run
    dog.run.run(); //> Cat.run
    pair.1.run(); //> Dog.run
    unknown.run(); //>
    TOM.clone().run(); //> Cat.run
    Cat::default().run(); //> Cat.run
    Pet::new().dog().run(); //> Cat.dog Cat.new Dog.run
    Dog::run(dog); //> Dog.run
    fetch().await?.run(); //> Dog.run fetch
    find()?.run(); //> Cat.run find
    let either = if a { return } else { unsafe { Cat } };
    either.run(); //> Cat.run
}",
    );
}

#[test]
fn patterns_take_values_apart() {
    check(
        "
enum Pair<A, B> { Left(A), Both { left: A, right: B }, Fixed(u8, Dog) }
struct Wrap<T>(T);
fn run(pair: Pair<Cat, Dog>, cats: &[Cat], wrapped: Wrap<Option<Dog>>) {
    match &pair {
        Pair::Left(it) | Pair::Both { left: it, .. } => it.run(), //> Cat.run
        Pair::Both { right, .. } => right.run(), //> Dog.run
    }
    if let Pair::Fixed(_, it) = unknown() { it.run() } //> Dog.run
    let Wrap(Some(it)) = wrapped else { return };
    it.run(); //> Dog.run
    let [first, rest @ ..] = cats else { return };
    first.run(); //> Cat.run
    rest[0].run(); //> Cat.run
    let (.., last) = (Cat, Cat, it);
    last.run(); //>
}",
    );
}

#[test]
fn containers_and_iterators_carry_their_items() {
    check(
        "
fn run(cats: Vec<Cat>, map: HashMap<Cat, Vec<Dog>>, shared: Arc<Mutex<Dog>>, cell: Rc<RefCell<Cat>>) {
    for (_, cat) in cats.iter().enumerate() { cat.run() } //> Cat.run
    for (_, dogs) in &map { dogs[1..][0].run() } //> Dog.run
    cats.iter().map(|cat| cat.dog()).for_each(|dog| dog.run()); //> Cat.dog Dog.run
    let dogs: Vec<_> = cats.iter().map(Cat::dog).collect();
    dogs.first().unwrap().run(); //> Dog.run
    map.values().flat_map(|dogs| dogs).last()?.run(); //> Dog.run
    map.entry(Cat).or_default().pop()?.run(); //> Dog.run
    Arc::clone(&shared).lock().unwrap().run(); //> Dog.run
    cell.borrow().run(); //> Cat.run
    map.values().flatten().next()?.run(); //> Dog.run
    cats.iter().map(|cat| Ok(cat)).collect::<Result<Vec<_>, _>>()?[0].run(); //> Cat.run
    Box::new(Cat).run(); //> Cat.run
    std::mem::take(&mut cats)[0].run(); //> Cat.run
}",
    );
}

#[test]
fn traits_bounds_and_defaults() {
    check(
        "
trait Named { fn name(&self); }
trait Pet: Named { fn make() -> Self; fn same(self) -> Self { self.name() } } //> Named.name
impl Pet for Cat { fn make() -> Self { Self::new() } } //> Cat.new
impl Named for Cat { fn name(&self) {} }
impl dyn Pet { fn boxed(&self) {} }
fn run<A: Pet, B>(a: A, b: &B, c: Box<dyn Pet + Send>, d: impl Named) where B: Clone + Named {
    a.name(); b.name(); c.name(); d.name(); //> Named.name
    A::make().same(); //> Pet.make Pet.same
    c.boxed(); //> Pet.boxed
    Cat.name(); //> Cat.name
    Cat.same().run(); //> Cat.run Pet.same
    <Cat as Pet>::make(); //> Cat.make
}",
    );
}

#[test]
fn associated_types_deref_and_operators() {
    check(
        "
trait Source { type Error; type Value; fn get(&self) -> Self::Value; fn twice(&self) -> Self::Value {} }
struct Litter<T>(T);
impl<U> Iterator for Litter<U> { type Item = U; fn next(&mut self) -> Option<Self::Item> {} }
impl Source for Dog { type Value = Cat; type Error = Dog; fn get(&self) -> Self::Value {} }
struct Collar(Dog);
impl ops::Deref for Collar { type Target = Dog; }
impl ops::Add for Cat { type Output = Dog; fn add(self, _: Cat) -> Dog {} }
fn run(dog: Dog, source: impl Source<Value = Dog>, collar: Collar) {
    for cat in Litter(Cat) { cat.run() } //> Cat.run
    Litter(Cat).map(|cat| cat.run()); //> Cat.run
    dog.twice().run(); //> Cat.run Source.twice
    source.get().run(); //> Dog.run Source.get
    collar.run(); //> Dog.run
    collar.run.run(); //> Cat.run
    (Cat + Cat).run(); //> Dog.run
}",
    );
}

#[test]
fn closures_are_typed_by_their_place() {
    check(
        "
fn with<T, F, R>(value: T, work: F) -> R where F: FnOnce(&T) -> R {}
fn each(visit: &mut dyn FnMut(Cat, Dog)) {}
fn maker() -> impl Fn(Dog) { |dog| dog.run() } //> Dog.run
fn run(make: Box<dyn Fn() -> Cat>) {
    with(Cat, |cat| cat.dog()).run(); //> Cat.dog Dog.run with
    each(&mut |_, dog| dog.run()); //> Dog.run each
    make().run(); //> Cat.run
    let local = |cat: Cat| cat.dog();
    local(Cat).run(); //> Dog.run
}",
    );
}

#[test]
fn an_impl_for_other_type_arguments_is_passed_over() {
    check(
        "
struct Pen<T>(T);
impl Pen<Cat> { fn open(&self) {} }
impl Pen<Dog> { fn open(&self) {} }
fn run(pen: Pen<Dog>) { pen.open() } //> Pen.open~2",
    );
}

#[test]
fn a_name_that_two_traits_supply_stays_unresolved() {
    check(
        "
impl From<u8> for Cat { fn from(_: u8) -> Self {} }
impl From<Dog> for Cat { fn from(_: Dog) -> Self {} }
fn run() { Cat::from(1).run() } //> Cat.run",
    );
}

#[test]
fn an_impl_in_another_file_belongs_to_the_type_that_it_names() {
    super::check(
        "
--- lib.rs
mod a;
mod b;
mod more;
fn run(first: a::Builder, second: b::Builder) {
    first.build(); first.renamed(); //> Builder.build Other.renamed
    second.build(); second.renamed(); //>
}
--- a.rs
pub struct Builder;
--- b.rs
pub struct Builder;
--- more.rs
use crate::a::Builder as Other;
impl crate::a::Builder { pub fn build(&self) {} }
impl Other { pub fn renamed(&self) {} }
",
    );
}

#[test]
fn an_inherent_method_beats_a_traits_from_another_file() {
    super::check(
        "
--- lib.rs
mod remap;
pub struct Table;
impl Table { pub fn stride(&self) {} }
fn run(table: Table) {
    table.stride(); //> Table.stride
}
--- remap.rs
pub trait Remap { fn stride(&self); }
mod inner { impl super::Remap for crate::Table { fn stride(&self) {} } }
",
    );
}

#[test]
fn the_type_arguments_of_an_impl_count_at_any_depth() {
    crate::marks::check(
        "//>",
        "
--- src/lib.rs
struct Pen<T>(T);
impl Pen<Vec<u8>> { fn open(&self) {} }
impl Pen<Vec<u16>> { fn open(&self) {} }
fn run(pen: Pen<Vec<u16>>) {
    pen.open(); //> Pen.open~2
}
",
    );
}
