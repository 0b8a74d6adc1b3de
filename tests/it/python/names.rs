//! Scopes and imports: which declaration a bare name means.

use insta::assert_snapshot;

use super::check;
use crate::fixture::{calls, edges, imports};

#[test]
fn every_way_to_bind_a_name_hides_an_outer_one() {
    check(
        "
--- app.py
def send(): ...
def plain(): send() #> send
def parameter(send): send() #>
def star(*send): send() #>
def keyword(*, send=None): send() #>
def assigned_later():
    send() #>
    send = 1
def unpacked(rows):
    a, (b, *send) = rows
    send() #>
def loop(rows):
    for send in rows: send() #>
def managed(lock):
    with lock as send: send() #>
def caught():
    try: pass
    except OSError as send: send() #>
def walrus(rows):
    [(send := row) for row in rows]
    send() #>
def captured(row):
    match row:
        case {'key': [send, *_]}: send() #>
def imported():
    from elsewhere import send
    send() #>
anonymous = lambda send: send() #>
",
    );
}

#[test]
fn a_comprehension_keeps_its_variable_and_a_default_is_read_outside() {
    check(
        "
--- app.py
def send(): ...
def work(rows):
    [send() for send in rows] #>
    [send for send in send()] #> send
    send() #> send
def retry(send=send()): ... #> send
",
    );
}

#[test]
fn only_the_class_body_itself_sees_its_names() {
    check(
        "
--- app.py
def make(): ...
class Outer:
    before = make() #> make
    def make(): ...
    after = make() #> Outer.make
    each = [make() for _ in range(3)] #> make
    first = [_ for _ in make()] #> Outer.make
    def method(self): make() #> make
    class Inner:
        value = make() #> make
",
    );
}

#[test]
fn global_and_nonlocal_assign_to_the_outer_variable() {
    check(
        "
--- app.py
class Pool:
    def take(self): ...
def connect():
    global pool
    pool = Pool()
pool = None
def use(): pool.take() #> Pool.take
def outer():
    local = None
    def fill():
        nonlocal local
        local = Pool()
    def drain(): local.take() #> Pool.take
",
    );
}

#[test]
fn a_name_means_the_definitions_that_can_reach_it() {
    check(
        "
--- app.py
def run(): ...
run() #> run
def run(): ...
run() #> run~2
if input():
    def pick(): ...
else:
    def pick(): ...
pick() #> pick pick~2
alias = run
alias() #> alias
def outer():
    def inner(): inner() #> outer.inner
",
    );
}

#[test]
fn star_imports_follow_all_and_the_last_one_wins() {
    check(
        "
--- first.py
def shared(): ...
def public(): ...
def _private(): ...
--- second.py
__all__ = ('shared',)
__all__ += ['_listed']
__all__.append('appended')
def shared(): ...
def _listed(): ...
def appended(): ...
def unlisted(): ...
--- third.py
__all__ = [name for name in dir()] + ['_also']
def computed(): ...
def _also(): ...
--- app.py
from first import *
from second import *
from third import *
import second
public(), _private() #> public
_listed(), appended(), unlisted() #> _listed appended
computed(), _also() #> _also computed
second.unlisted() #> unlisted
",
    );
    let both = "--- a.py\ndef f(): ...\n--- b.py\ndef f(): ...\n";
    let found = calls(&format!("{both}--- c.py\nfrom a import *\nfrom b import *\nf()"));
    assert_eq!(found, "c.py:3 f -> b.py#f\n");
}

#[test]
fn each_imported_name_is_listed_with_its_file() {
    let found = imports(
        "
--- shop/__init__.py
from . import cart
--- shop/cart.py
--- shop/till.py
from __future__ import annotations
import os.path, shop.cart as cart
from . import (
    cart,
    missing,
)
def late():
    from .cart import *
",
    );
    assert_snapshot!(found, @"
    shop/__init__.py:1 . -> shop/cart.py
    shop/till.py:1 __future__ -> -
    shop/till.py:2 os.path -> -
    shop/till.py:2 shop.cart -> shop/cart.py
    shop/till.py:3 . -> shop/__init__.py
    shop/till.py:3 . -> shop/cart.py
    shop/till.py:8 .cart -> shop/cart.py
    ");
}

#[test]
fn every_call_has_a_row_and_decorators_are_calls() {
    let found = calls(
        "
--- app.py
def wrap(f): ...
class Box[T]: ...
@wrap
@wrap(1)
def work(table):
    wrap(1)(2)
    table['key']()
    Box[int]()
    f'{wrap(1)!r:{wrap(2)}}'
",
    );
    assert_snapshot!(found, @"
    app.py:3 wrap -> app.py#wrap
    app.py:4 wrap -> app.py#wrap
    app.py:6 - -> -
    app.py:6 wrap -> app.py#wrap
    app.py:7 - -> -
    app.py:8 Box -> app.py#Box
    app.py:9 wrap -> app.py#wrap
    app.py:9 wrap -> app.py#wrap
    ");
}

#[test]
fn bases_annotations_and_values_are_edges() {
    let found = edges(
        &["extends", "references"],
        "
--- app.py
from typing import Annotated, Literal, Optional, cast
import models
class Meta(type): ...
class Cart(models.Base[int], metaclass=Meta): ...
def quoted(cart: 'Optional[Cart]') -> list['models.Base']: ...
def data(a: Literal['Cart'], b: 'Literal[\"Cart\"]', c: Annotated['Meta', 'Cart']): ...
def casts(value): return cast('Cart', value)
def passes(): sorted([], key=quoted, data=1)
def matches(value):
    match value:
        case Cart(data=models.LIMIT): ...
Maybe = Optional['Cart']
--- models.py
class Base: ...
LIMIT = 1
",
    );
    assert_snapshot!(found, @"
    app.py#Cart extends models.py#Base
    app.py#Cart references app.py#Meta
    app.py#Maybe references app.py#Cart
    app.py#casts references app.py#Cart
    app.py#data references app.py#Meta
    app.py#matches references app.py#Cart
    app.py#matches references models.py#LIMIT
    app.py#passes references app.py#quoted
    app.py#quoted references app.py#Cart
    app.py#quoted references models.py#Base
    ");
}

#[test]
fn a_private_name_belongs_to_the_class_that_writes_it() {
    check(
        "
--- app.py
class Cat:
    def feed(self): ...
class Dog:
    def feed(self): ...
def __outside(): ...
def _Child__inside(): ...
class Base:
    __kind = Cat
    def __init__(self): self.__pet = Cat()
    def __hidden(self): ...
    def __both(self): ...
    def work(self, child: 'Child'):
        child.__both() #> Base.__both
        child.__pet.feed() #> Cat.feed
        child.__kind().feed() #> Base.__kind Cat.feed
class Child(Base):
    __pet: Dog
    def __both(self): ...
    def __len__(self): ...
    __both(None) #> Child.__both
    def run(__self, __given: Cat, __any):
        __self.__hidden() #>
        super().__both() #>
        __self.__kind().feed() #>
        __self.__both() #> Child.__both
        __self._Base__hidden() #> Base.__hidden
        __self.__len__() #> Child.__len__
        __self.__pet.feed() #> Dog.feed
        __self.__kept = __local = __given
        __self.__kept.feed() #> Cat.feed
        __local.feed() #> Cat.feed
        if isinstance(__any, Dog): __any.feed() #> Dog.feed
        __outside() #>
        __inside() #> _Child__inside
Base().__hidden() #>
__outside() #> __outside
",
    );
}
