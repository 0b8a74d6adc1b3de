//! Finds the exports, and the bodies of functions, whose meaning an edit changed.
//!
//! The old and the new graph of expressions are walked in step from each export. An export is
//! unchanged if all that it reaches pairs off one to one, so moving code, or editing a body without
//! touching what it returns, affects no other file.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::extract::model::{Expr, ExprId, Model, Part};
use crate::extract::{SpecifierKind, SymbolKind};

/// The names may repeat.
pub(super) fn changed_exports<'m>(old: &'m Model, new: &'m Model) -> impl Iterator<Item = &'m str> {
    let mut pairing = Pairing::new(old, new);
    let mut exports = Vec::new();
    for entry in &old.exports.0 {
        let name = old.name(entry.name);
        let counterpart = new.find(&new.exports, name, entry.space);
        exports.push((name, counterpart.map(|value| pairing.pair(entry.value, value))));
    }
    let differs = pairing.differences();
    let changed =
        exports.into_iter().filter(move |(_, pair)| pair.is_none_or(|pair| differs[pair]));
    let added = new.exports.0.iter().filter_map(|entry| {
        let name = new.name(entry.name);
        old.find(&old.exports, name, entry.space).is_none().then_some(name)
    });
    changed.map(|(name, _)| name).chain(added)
}

/// The keys of the declared functions whose code differs.
pub(super) fn changed_bodies(old: &Model, new: &Model) -> impl Iterator<Item = u32> {
    let mut pairing = Pairing::new(old, new);
    // All code shares this one, so no edited body may claim it first. A plain text has none.
    if !old.exprs.is_empty() && !new.exprs.is_empty() {
        pairing.pair(ExprId::UNKNOWN, ExprId::UNKNOWN);
    }
    let (later, mut functions) = (Code::by_symbol(new), Vec::new());
    for (symbol, code) in Code::by_symbol(old) {
        let counterpart = later
            .get(&symbol)
            .filter(|it| it.owners == code.owners && it.exprs.len() == code.exprs.len());
        let pairs = counterpart.map(|counterpart| {
            let both = code.exprs.iter().zip(&counterpart.exprs);
            Vec::from_iter(both.map(|(&old, &new)| pairing.pair(old, new)))
        });
        functions.push((symbol, pairs));
    }
    let differs = pairing.differences();
    functions.into_iter().filter_map(move |(symbol, pairs)| {
        pairs.is_none_or(|pairs| pairs.iter().any(|&pair| differs[pair])).then_some(symbol)
    })
}

/// All that is read of the functions which one symbol declares.
#[derive(Default)]
struct Code {
    exprs: Vec<ExprId>,
    /// The key of the symbol around each action.
    owners: Vec<u32>,
}

impl Code {
    fn by_symbol(model: &Model) -> BTreeMap<u32, Self> {
        let mut all = BTreeMap::<_, Self>::new();
        for expr in &model.exprs {
            let &Expr::Declared { symbol: Some(symbol), value } = expr else { continue };
            let Some(function) = model.declared_function(value) else { continue };
            let code = all.entry(model.symbol_keys[symbol.index()]).or_default();
            let body = model.body(function);
            code.exprs.extend([function, body.map_or(ExprId::UNKNOWN, |body| body.result)]);
            for action in body.into_iter().flat_map(|body| model.actions_in(body)) {
                code.exprs.extend([action.expr, action.decorates.unwrap_or_default()]);
                code.owners.push(model.symbol_keys[action.within.index()]);
            }
        }
        all
    }
}

struct Pairing<'m> {
    old: &'m Model,
    new: &'m Model,
    pairs: Vec<(ExprId, ExprId)>,
    positions: FxHashMap<(ExprId, ExprId), usize>,
}

impl<'m> Pairing<'m> {
    fn new(old: &'m Model, new: &'m Model) -> Self {
        Self { old, new, pairs: Vec::new(), positions: FxHashMap::default() }
    }

    fn pair(&mut self, old: ExprId, new: ExprId) -> usize {
        *self.positions.entry((old, new)).or_insert_with(|| {
            self.pairs.push((old, new));
            self.pairs.len() - 1
        })
    }

    /// For each pair, whether it or anything that it leads to differs.
    fn differences(mut self) -> Vec<bool> {
        let mut old_taken = vec![false; self.old.exprs.len()];
        let mut new_taken = vec![false; self.new.exprs.len()];
        let mut users: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        let mut differing = Vec::new();
        let mut next = 0;
        while let Some(&(old, new)) = self.pairs.get(next) {
            // Two type parameters look alike, and only their identity tells them apart.
            let taken = [&mut old_taken[old.0 as usize], &mut new_taken[new.0 as usize]];
            let operands =
                taken.iter().all(|taken| !**taken).then(|| self.operands(old, new)).flatten();
            if let Some(operands) = operands {
                taken.into_iter().for_each(|taken| *taken = true);
                for (old, new) in operands {
                    users.entry(self.pair(old, new)).or_default().push(next);
                }
            } else {
                differing.push(next);
            }
            next += 1;
        }
        let mut differs = vec![false; self.pairs.len()];
        while let Some(pair) = differing.pop() {
            differs[pair] = true;
            differing.extend(users.remove(&pair).unwrap_or_default());
        }
        differs
    }

    /// The operands side by side, if the two expressions are otherwise the same.
    fn operands(&self, old: ExprId, new: ExprId) -> Option<Vec<(ExprId, ExprId)>> {
        let (old_label, old_operands) = Label::split(self.old, old);
        let (new_label, new_operands) = Label::split(self.new, new);
        (old_label == new_label).then(|| old_operands.into_iter().zip(new_operands).collect())
    }
}

/// An expression without its operands, in terms that mean the same in any model.
#[derive(PartialEq)]
struct Label<'m> {
    shape: Expr,
    texts: Vec<&'m str>,
    specifier_kind: Option<SpecifierKind>,
    symbol: Option<(u32, SymbolKind)>,
}

impl<'m> Label<'m> {
    fn split(model: &'m Model, id: ExprId) -> (Self, Vec<ExprId>) {
        use std::mem::take;
        let (mut texts, mut symbol, mut operands) = (Vec::new(), None, Vec::new());
        let mut specifier_kind = None;
        let mut shape = model.expr(id).clone();
        shape.for_each_part(&mut |part| match part {
            Part::Expr(id) => operands.push(take(id)),
            Part::Name(name) => texts.push(model.name(take(name))),
            Part::Specifier(specifier) => {
                specifier_kind = Some(model.specifier_kind(*specifier));
                texts.push(model.specifier(take(specifier)));
            }
            Part::Symbol(id) => {
                symbol = Some((model.symbol_keys[id.index()], model.kind(take(id))))
            }
        });
        (Self { shape, texts, specifier_kind, symbol }, operands)
    }
}
