//! Types: which method `receiver.name()` means.

/// Checks `code` in a module that has two classes with a method of the same name.
#[track_caller]
fn check(code: &str) {
    super::check(&format!(
        "
--- pets.py
class Cat:
    def feed(self): ...
class Dog:
    def feed(self): ...
--- app.py
from pets import Cat, Dog
{code}"
    ));
}

#[test]
fn an_unknown_receiver_stays_unresolved() {
    check(
        "
def work(pet, names: dict[str, Cat]):
    pet.feed() #>
    names.feed() #>
    'text'.feed() #>
",
    );
}

#[test]
fn annotations_in_every_spelling() {
    check(
        "
import typing as t
from typing import Annotated, Callable, Final, Optional as Maybe, TypeAlias, Union
Pet = Union[Cat, 'Dog']
Piped = Cat | None
Quoted: TypeAlias = 'list[Dog]'
type Pair[T] = tuple[T, Dog]
FIXED: Final = Cat()
def work(a: 'Cat', b: Maybe[Dog], c: Pet, d: Piped, e: Quoted, f: Pair[Cat], *rest: Cat, **more: Dog):
    a.feed() #> Cat.feed
    b.feed() #> Dog.feed
    c.feed() #> Cat.feed Dog.feed
    d.feed() #> Cat.feed
    e[0].feed() #> Dog.feed
    f[0].feed() #> Cat.feed
    rest[0].feed() #> Cat.feed
    more['key'].feed() #> Dog.feed
    FIXED.feed() #> Cat.feed
def more(kind: type[Cat], make: Callable[[int], Dog], noted: Annotated[Cat, len(Dog)], value):
    kind().feed() #> Cat.feed
    make(1).feed() #> Dog.feed
    noted.feed() #> Cat.feed
    t.cast('Dog', value).feed() #> Dog.feed
",
    );
}

#[test]
fn self_cls_and_super_follow_the_resolution_order() {
    check(
        "
class Base:
    def save(self): ...
    @classmethod
    def create(cls): return cls()
class Left(Base): ...
class Right(Base):
    def save(self): ...
class Both(Left, Right):
    def save(this):
        super().save() #> Right.save
        super(Right, this).save() #> Base.save
        this.save() #> Both.save
        type(this).create() #> Base.create
        this.__class__().save() #> Both.save
    @classmethod
    def build(cls):
        super().create() #> Base.create
        object.__new__(cls).save() #> Both.save
    @staticmethod
    def plain(self):
        self.save() #>
Both.create().save() #> Base.create Both.save
",
    );
}

#[test]
fn fields_and_properties_carry_types() {
    check(
        "
from functools import cached_property
class Home:
    declared: Dog
    late = None
    def __init__(self, cat: Cat):
        self.cat, self.dog = cat, Dog()
        self.pets: list[Cat] = []
        self.late = Dog()
        self.favourite = Dog()
    @property
    def favourite(self) -> Cat: ...
    @favourite.setter
    def favourite(self, pet): ...
    @cached_property
    def stray(self): return Dog()
    def work(self):
        self.cat.feed() #> Cat.feed
        self.dog.feed() #> Dog.feed
        self.pets[0].feed() #> Cat.feed
        self.declared.feed() #> Dog.feed
        self.late.feed() #> Dog.feed
        self.favourite.feed() #> Cat.feed
        self.stray.feed() #> Dog.feed
",
    );
}

#[test]
fn collections_give_their_elements() {
    check(
        "
from collections import defaultdict
from collections.abc import Mapping, Sequence
def work(cats: Sequence[Cat], dogs: Mapping[str, Dog], homes: defaultdict[Cat, list[Dog]]):
    for cat in reversed(cats[1:]): cat.feed() #> Cat.feed
    for _, (name, dog) in enumerate(dogs.items()): dog.feed() #> Dog.feed
    for cat, dog in zip(cats, dogs.values()): dog.feed() #> Dog.feed
    [dog.feed() for cat in homes for dog in homes[cat]] #> Dog.feed
    first, *others = cats
    others[0].feed() #> Cat.feed
    dogs.get('rex').feed() #> Dog.feed
    next(cat for cat in cats).feed() #> Cat.feed
    {'rex': Dog()}['rex'].feed() #> Dog.feed
    sorted(cats, key=lambda cat: cat.feed()) #> Cat.feed
    map(lambda cat: cat.feed(), [])[0] #>
",
    );
}

#[test]
fn an_empty_collection_holds_what_is_put_into_it() {
    check(
        "
class Home:
    def __init__(self): self.pets = {}
    def adopt(self, name): self.pets[name] = Dog()
    def work(self):
        self.pets['rex'].feed() #> Dog.feed
        found = []
        found.append((1, Cat()))
        for _, pet in found: pet.feed() #> Cat.feed
def other():
    found = []
    found[0].feed() #>
",
    );
}

#[test]
fn an_instance_reads_a_descriptor_through_get() {
    check(
        "
from typing import overload
class Late[T]:
    @overload
    def __get__(self, instance: None, owner) -> 'Late[T]': ...
    @overload
    def __get__(self, instance: object, owner) -> T: ...
    def feed(self): ...
class Home:
    pet: Late[Cat] = Late()
    plain = Dog()
Home().pet.feed() #> Cat.feed
Home().plain.feed() #> Dog.feed
Home.pet.feed() #> Late.feed
",
    );
}

#[test]
fn results_flow_through_with_await_and_yield() {
    check(
        "
from contextlib import asynccontextmanager, contextmanager
from typing import AsyncIterator
class Gate:
    def __enter__(self) -> Cat: ...
    def __call__(self): return Dog()
    def __truediv__(self, other) -> Cat: ...
@contextmanager
def borrowed(): yield Dog()
@asynccontextmanager
async def lent() -> AsyncIterator[Cat]: yield
async def fetch() -> Dog: ...
async def stream(): yield Cat()
def litter(): yield from [Dog()]
async def work(gate: Gate):
    with gate as cat, borrowed() as dog:
        cat.feed() #> Cat.feed
        dog.feed() #> Dog.feed
    async with lent() as pet:
        pet.feed() #> Cat.feed
    (await fetch()).feed() #> Dog.feed fetch
    fetch().feed() #> fetch
    async for pet in stream():
        pet.feed() #> Cat.feed
    for pet in litter():
        pet.feed() #> Dog.feed
    gate().feed() #> Dog.feed
    (gate / 1).feed() #> Cat.feed
",
    );
}

#[test]
fn generics_are_filled_in() {
    check(
        "
from typing import Generic, Self, TypeVar, overload
T = TypeVar('T')
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def copy(self: T) -> T: ...
    def same(self) -> Self: ...
class Kennel(Box[Dog]):
    def clean(self): ...
def first[P: Cat](pets: list[P]) -> P:
    pets[0].feed() #> Cat.feed
@overload
def pick() -> Cat: ...
@overload
def pick(name) -> Dog: ...
def pick(name=None): ...
def work(kennel: Kennel):
    Box(Cat()).item.feed() #> Cat.feed
    kennel.item.feed() #> Dog.feed
    kennel.copy().same().clean() #> Box.copy Box.same Kennel.clean
    first([Dog()]).feed() #> Dog.feed first
    pick('rex').feed() #> Dog.feed pick
",
    );
}

#[test]
fn enums_named_tuples_and_typed_dicts() {
    check(
        "
from enum import Enum
from typing import NamedTuple, TypedDict
class Size(Enum):
    BIG = 1
    def grow(self): ...
class Couple(NamedTuple):
    cat: Cat
    dog: Dog
class Record(TypedDict):
    pet: Cat
def work(couple: Couple, record: Record):
    Size.BIG.grow() #> Size.grow
    _, dog = couple
    dog.feed() #> Dog.feed
    record['pet'].feed() #> Cat.feed
",
    );
}

#[test]
fn tests_narrow_a_type_as_far_as_they_hold() {
    check(
        "
from typing import TypeGuard
def is_dog(pet) -> TypeGuard[Dog]: ...
def branches(pet):
    if isinstance(pet, Cat) and pet.feed(): #> Cat.feed
        pet.feed() #> Cat.feed
    elif is_dog(pet):
        pet.feed() #> Dog.feed
    pet.feed() #>
    [it.feed() for it in pet if isinstance(it, (Cat, Dog))] #> Cat.feed Dog.feed
    pet.feed() if isinstance(pet, Dog) else None #> Dog.feed
def exits(pet, home):
    if not isinstance(pet, Cat):
        raise TypeError
    pet.feed() #> Cat.feed
    assert isinstance(home.pet, Dog)
    home.pet.feed() #> Dog.feed
    pet = home.other
    pet.feed() #>
def later(pet, home):
    home.pet.feed() #>
    match pet:
        case Cat():
            pet.feed() #> Cat.feed
        case [Dog() as dog]:
            dog.feed() #> Dog.feed
    try: pass
    except (Cat, Dog) as error:
        error.feed() #> Cat.feed Dog.feed
",
    );
}

#[test]
fn a_failed_test_rules_a_class_out() {
    check(
        "
def branches(pet: Cat | Dog):
    if isinstance(pet, Cat):
        pass
    else:
        pet.feed() #> Dog.feed
    pet.feed() #> Cat.feed Dog.feed
    if isinstance(pet, Dog):
        return
    pet.feed() #> Cat.feed
",
    );
}

#[test]
fn a_variable_has_the_type_of_its_latest_assignments() {
    check(
        "
def work(flag, unknown):
    pet = Cat()
    pet.feed() #> Cat.feed
    pet = Dog()
    pet.feed() #> Dog.feed
    if flag:
        pet = Cat()
    pet.feed() #> Cat.feed Dog.feed
    declared: Cat | Dog = unknown
    declared = Dog()
    declared.feed() #> Dog.feed
    typed: Cat
    typed = unknown
    typed.feed() #> Cat.feed
",
    );
}

#[test]
fn what_may_give_a_name_another_value_is_heeded() {
    crate::marks::check(
        "#>",
        r#"
--- test_a.py
from typing import Literal, overload
from unittest import mock
import pytest
pytestmark = [pytest.mark.parametrize("listed", [1])]
class A:
    def m(self): ...
class B:
    def m(self): ...
@overload
def make(*, raw: Literal[True]) -> A: ...
@overload
def make() -> B: ...
def keywords():
    make().m() #> B.m make
def loop(x: A | B):
    while isinstance(x, A):
        break
    x.m() #> A.m B.m
def rebound():
    run = keywords
    def change():
        nonlocal run
        run = loop
    run() #>
@pytest.fixture
def listed(): return A()
@pytest.fixture
def patched(): return A()
@pytest.fixture
def given(): return A()
@mock.patch("os.name")
def test(patched, listed, given):
    patched.m() #>
    listed.m() #>
    given.m() #> A.m
"#,
    );
}
