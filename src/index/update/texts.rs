//! Brings the rows of `v_texts` in line with what a walk found.

use super::{BACKLOG_FILES, Update};
use crate::Result;
use crate::index::parse::{Outcome, parse_text};
use crate::index::pipeline::{self, Backlog};
use crate::index::survey::stored_texts;
use crate::scan::{Stamp, Texts, is_template};
use crate::store::{self, TextRecord};

impl Update<'_> {
    /// A text that cannot be used has no row, and is no diagnostic: most such files are binary.
    pub(super) fn read_texts(&mut self, texts: &mut Texts, is_same_recipe: bool) -> Result<()> {
        let db = self.store.db();
        let older = if is_same_recipe { stored_texts(db)? } else { Texts::default() };
        let mut queue = Vec::new();
        for position in texts.changed_since(&older) {
            let (path, _) = &texts.0[position];
            let known = self.files.find_text(path).map(|_| store::text_digest(db, path));
            queue.push((position, known.transpose()?.flatten()));
        }
        let _span = tracing::debug_span!("texts", files = queue.len()).entered();

        let (recipe, mut to_retry) = (self.recipe, Vec::new());
        let work = |&(position, known): &(usize, _)| {
            (position, parse_text(recipe, &texts.0[position].0, known))
        };
        let backlog = Backlog { places: BACKLOG_FILES, extra_places: |_| 0 };
        pipeline::run(&queue, backlog, work, |outcomes| {
            for (position, outcome) in outcomes {
                match outcome {
                    Outcome::Unchanged => {}
                    Outcome::Parsed(record) => self.replace_text(&record)?,
                    Outcome::Skipped { is_transient, .. } => {
                        self.remove(&texts.0[position].0)?;
                        to_retry.extend(is_transient.then_some(position));
                    }
                }
            }
            Ok(())
        })?;
        for position in to_retry {
            texts.0[position].1 = Stamp::Unsure;
        }
        Ok(())
    }

    fn replace_text(&mut self, record: &TextRecord) -> Result<()> {
        let old = self.files.find_text(record.path);
        self.retire(record.path, old, Some(&record.packed_model))?;
        let file = old.unwrap_or_else(|| self.store.new_file_id());
        self.store.add_text(file, record)?;
        self.files.insert_text(file, record.path);
        self.templates.extend(is_template(record.path).then_some(file));
        Ok(())
    }
}
