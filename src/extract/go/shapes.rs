//! Spells the types of a method so that it reads the same in every package.

use super::Extractor;
use super::functions::slots;
use super::kind::{Kind, Node};
use crate::extract::syntax::Field;

/// A type with more nodes than this is spelt only so far.
const MAX_TYPE_NODES: usize = 64;

impl<'s> Extractor<'s> {
    pub(super) fn shape(&self, method: Node<'s>) -> String {
        let mut shape = String::new();
        for slot in slots(method, Field::Parameters) {
            shape += if slot.is_variadic { "..." } else { "" };
            self.spell(slot.annotation, &mut shape);
        }
        shape.push('>');
        let lone = method.field(Field::Result).filter(|it| !it.is(Kind::ParameterList));
        for result in slots(method, Field::Result).map(|slot| slot.annotation).chain(lone) {
            self.spell(result, &mut shape);
        }
        shape
    }

    fn spell(&self, written: Node<'s>, shape: &mut String) {
        for node in written.subtree().take(MAX_TYPE_NODES).map(|index| self.tree.node(index)) {
            let parent = node.parent();
            let is_part = node != written && parent.is(Kind::Selector);
            let parts = match (node.kind(), node.text()) {
                (Kind::Identifier, name) if is_part && node.fills(Field::Name) => [".", name, ""],
                (Kind::Identifier, alias) if is_part => [self.package.name_behind(alias), "", ""],
                (Kind::Identifier, _) if node.fills(Field::Name) => continue,
                (Kind::Identifier, "any") | (Kind::InterfaceType, _) => ["any", "", " "],
                (Kind::Identifier, "byte") => ["uint8", "", " "],
                (Kind::Identifier, "rune") => ["int32", "", " "],
                (Kind::Identifier, name) if self.package.is_plain(name) => [name, "", " "],
                (Kind::Identifier, name) => [self.package.name, ".", name],
                (Kind::PointerType, _) => ["*", "", ""],
                (Kind::SliceType, _) => {
                    ["[", node.field(Field::Length).map_or("", Node::text), "]"]
                }
                (Kind::MapType, _) => ["map", "", " "],
                (Kind::ChannelType, _) => ["chan", "", " "],
                (Kind::FunctionType, _) => ["func", "", " "],
                (Kind::StructType, _) => ["struct", "", " "],
                _ => continue,
            };
            shape.extend(parts);
        }
        shape.push(',');
    }
}
