//! One file's facts as text, for whoever works on an extractor. The notation is no promise.

use std::fmt::{self, Display, Formatter};

use super::FileFacts;
use super::model::{Expr, ExprId, Model, Part};

impl Display for FileFacts {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let model = &self.model;
        writeln!(f, "symbols")?;
        for (position, symbol) in self.symbols.iter().enumerate().skip(1) {
            let super::Symbol { kind, qualified_name, suffix, start_line, end_line, .. } = symbol;
            writeln!(f, "  @{position} {kind} {qualified_name}{suffix} {start_line}-{end_line}")?;
        }
        writeln!(f, "imports")?;
        for import in &model.imports {
            let member = import.member.map_or("", |member| model.name(member));
            let specifier = model.specifier(import.specifier);
            writeln!(f, "  line {}: {:?} {specifier:?} {member}", import.line, import.kind)?;
        }
        writeln!(f, "exports")?;
        for entry in &model.exports.0 {
            writeln!(f, "  {} ({:?}) = #{}", model.name(entry.name), entry.space, entry.value.0)?;
        }
        for &star in &model.stars {
            writeln!(f, "  * from {:?}", model.specifier(star))?;
        }
        writeln!(f, "sites")?;
        for site in &model.sites {
            let name = site.name.map_or("", |name| model.name(name));
            let (line, within, target) = (site.line, site.within.0, site.target.0);
            writeln!(f, "  line {line} in @{within}: {:?} {name} = #{target}", site.kind)?;
        }
        writeln!(f, "actions")?;
        for action in &model.actions {
            let subject = action.decorates.map(|it| format!(" on #{}", it.0)).unwrap_or_default();
            writeln!(
                f,
                "  line {} in @{}: #{}{subject}",
                action.line, action.within.0, action.expr.0
            )?;
        }
        writeln!(f, "expressions")?;
        for id in (1..).map(ExprId).take(model.exprs.len().saturating_sub(1)) {
            writeln!(f, "  #{} {}", id.0, describe(model, id))?;
        }
        for error in &self.syntax_errors {
            writeln!(f, "syntax error at line {}: {}", error.line, error.message)?;
        }
        Ok(())
    }
}

/// The derived notation, with each number that stands for a text replaced by the text.
fn describe(model: &Model, id: ExprId) -> String {
    let mut expr: Expr = model.expr(id).clone();
    let mut described = format!("{expr:?}");
    expr.for_each_part(&mut |part| {
        let (number, meaning) = match part {
            Part::Expr(id) => (format!("{id:?}"), format!("#{}", id.0)),
            Part::Symbol(symbol) => (format!("{symbol:?}"), format!("@{}", symbol.0)),
            Part::Name(name) => (format!("{name:?}"), format!("{:?}", model.name(*name))),
            Part::Specifier(id) => (
                format!("{id:?}"),
                format!("{:?} {:?}", model.specifier_kind(*id), model.specifier(*id)),
            ),
        };
        described = described.replacen(&number, &meaning, 1);
    });
    described
}
