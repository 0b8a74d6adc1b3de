//! Functions whose parameters a framework fills by their names.

use serde::{Deserialize, Serialize};

use super::{ExprId, Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Injectable {
    pub value: ExprId,
}

impl Injectable {
    pub(super) fn for_each_part(&mut self, visit: &mut impl FnMut(Part<'_>)) {
        visit(Part::Expr(&mut self.value));
    }
}
