//! Brings the store in line with the tree.
//!
//! An update is one transaction. A first build has no readers to protect, so it commits its facts
//! in batches, and a later run takes up from there.

use rustc_hash::FxHashMap;

use super::parse::{Outcome, parse};
use super::survey::{Findings, Recipe, Survey, extractor};
use super::{Event, Stage, link, pipeline};
use crate::extract::model::Model;
use crate::project::Lock;
use crate::resolve::{Changes, Dependencies, FileId, Files, Layout};
use crate::scan::Stamp;
use crate::store::{self, FileRecord, Meta, Store, StoredFile};
use crate::{Error, Result};

/// The text in the first batch of a first build. Each is twice the last, up to the maximum, so that
/// little is lost early on and commits cost little later.
const FIRST_BATCH_BYTES: u64 = 128 << 10;
const MAX_BATCH_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Work {
    pub parsed: usize,
    pub removed: usize,
}

pub(super) fn update(
    recipe: &Recipe,
    lock: &Lock,
    progress: &mut dyn FnMut(Event),
) -> Result<Work> {
    let work = match Update::begin(recipe, lock).and_then(|update| update.run(progress)) {
        Err(Error::Damaged(reason)) => {
            progress(Event::Rebuilding { reason: &reason });
            Store::reset(recipe.project, lock)?;
            Update::begin(recipe, lock)?.run(progress)
        }
        outcome => outcome,
    }?;
    store::seal(recipe.project, lock)?;
    Ok(work)
}

struct Update<'a> {
    recipe: &'a Recipe<'a>,
    store: Store,
    /// Whether readers have a complete index, which they must keep until the end.
    has_readers: bool,
    /// What differs from the stored links. `None` if there are none, and all files need resolving.
    changes: Option<Changes>,
    /// What the stored links depended on, as it was before this run.
    dependencies: Vec<(FileId, Dependencies)>,
    /// The files in the store at this moment.
    files: FxHashMap<String, FileId>,
    parsed: Vec<FileId>,
    has_other_files: bool,
}

impl<'a> Update<'a> {
    fn begin(recipe: &'a Recipe<'a>, lock: &Lock) -> Result<Self> {
        let is_trusted = store::is_sealed(recipe.project) && !recipe.options.full;
        let store = Store::open(recipe.project, lock, is_trusted)?;
        let has_readers = store::meta::<bool>(store.db(), Meta::Complete)?.is_some();
        match store::meta::<u64>(store.db(), Meta::Origin)? {
            Some(origin) if origin == recipe.origin => {}
            None if store::files(store.db())?.is_empty() => {
                store.set_meta(Meta::Origin, &recipe.origin)?;
            }
            _ => return Err(Error::Damaged("it was built from another folder".to_owned())),
        }
        Ok(Self {
            recipe,
            store,
            has_readers,
            changes: None,
            dependencies: Vec::new(),
            files: FxHashMap::default(),
            parsed: Vec::new(),
            has_other_files: false,
        })
    }

    fn run(mut self, progress: &mut dyn FnMut(Event)) -> Result<Work> {
        let Recipe { project, options, .. } = self.recipe;
        let starts_over =
            options.full || store::meta(self.store.db(), Meta::Extractor)? != Some(extractor());
        let last = if starts_over { Survey::default() } else { Survey::stored(self.store.db())? };
        let mut findings = self.recipe.survey(last)?;
        let forced = self.forced(&findings.survey)?;
        if findings.suspects.is_empty() && forced.is_empty() && findings.layout.is_none() {
            return Ok(Work::default());
        }

        let before = store::files(self.store.db())?;
        if starts_over {
            self.store.clear()?;
            self.store.set_meta(Meta::Extractor, &extractor())?;
        } else {
            self.files = before.iter().map(|(path, file)| (path.clone(), file.id)).collect();
            self.changes = self.has_readers.then(Changes::default);
            self.dependencies = self.store.dependencies()?;
        }
        if findings.layout.is_some() {
            for path in before.keys().filter(|path| findings.survey.snapshot.source(path).is_none())
            {
                self.remove(path)?;
            }
        }
        let known = if starts_over { &FxHashMap::default() } else { &before };
        self.parse_suspects(&mut findings, &forced, known, progress)?;
        if !findings.is_same_recipe && !starts_over {
            for (path, &file) in &self.files {
                self.store.set_system(file, &self.recipe.systems.of(path))?;
            }
        }

        let removed = before.keys().filter(|&path| !self.files.contains_key(path)).count();
        let work = Work { parsed: self.parsed.len(), removed };
        self.resolve(before, findings.layout, progress)?;
        self.record(&findings.survey)?;
        self.store.commit(project)?;
        Ok(work)
    }

    /// The positions of the sources to parse even if they are unchanged, in ascending order.
    fn forced(&self, survey: &Survey) -> Result<Vec<usize>> {
        let Some(system) = &self.recipe.options.system else { return Ok(Vec::new()) };
        let sources = &survey.snapshot.sources;
        let is_member =
            |&position: &usize| self.recipe.systems.of(&sources[position].path) == *system;
        let members: Vec<usize> = (0..sources.len()).filter(is_member).collect();
        if members.is_empty() {
            let next_step = "`cairn sql \"SELECT DISTINCT system FROM v_files\"` lists the systems";
            return Err(Error::invalid(format!("no file is in the system `{system}`"), next_step));
        }
        Ok(members)
    }

    fn parse_suspects(
        &mut self,
        findings: &mut Findings,
        forced: &[usize],
        known: &FxHashMap<String, StoredFile>,
        progress: &mut dyn FnMut(Event),
    ) -> Result<()> {
        let (recipe, Survey { snapshot, skipped, .. }) = (self.recipe, &mut findings.survey);
        let sources = &snapshot.sources;
        let mut queue = [&findings.suspects, forced].concat();
        queue.sort_unstable_by_key(|&position| (!sources[position].is_large, position));
        queue.dedup();
        progress(Event::Began { stage: Stage::Parse, files: queue.len() });

        let work = |&position: &usize| {
            let path = &sources[position].path;
            let known = known.get(path).filter(|_| forced.binary_search(&position).is_err());
            (position, parse(recipe, path, known.map(|file| file.digest)))
        };
        let mut to_retry = Vec::new();
        let (mut written, mut next_commit) = (0, FIRST_BATCH_BYTES);
        pipeline::run(&queue, work, |(position, outcome)| {
            let path = &sources[position].path;
            let mut error = None;
            skipped.remove(path);
            match &outcome {
                Outcome::Unchanged => {}
                Outcome::Parsed(record) => {
                    self.replace(record)?;
                    written += u64::from(record.bytes);
                    error = record.facts.syntax_errors.first().map(|error| error.message.as_str());
                }
                Outcome::Skipped { reason, is_transient } => {
                    self.remove(path)?;
                    skipped.insert(path.clone(), reason.clone());
                    to_retry.extend(is_transient.then_some(position));
                }
            }
            if !self.has_readers && written >= next_commit {
                self.store.commit_batch(recipe.project)?;
                next_commit = written + written.min(MAX_BATCH_BYTES);
            }
            let skipped = skipped.get(path).map(String::as_str);
            progress(Event::Passed { stage: Stage::Parse, path, skipped, error });
            Ok(())
        })?;
        if !self.has_readers && written >= FIRST_BATCH_BYTES {
            self.store.commit_batch(recipe.project)?;
        }
        for position in to_retry {
            snapshot.sources[position].stamp = Stamp::Unsure;
        }
        Ok(())
    }

    fn replace(&mut self, record: &FileRecord) -> Result<()> {
        let old = self.files.get(record.path).copied();
        self.retire(record.path, old, Some(&record.facts.model))?;
        // A file keeps its id, and so the edges that lead into it.
        let file = old.unwrap_or_else(|| self.store.new_file_id());
        self.store.add_file(file, record)?;
        self.files.insert(record.path.to_owned(), file);
        self.parsed.push(file);
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<()> {
        self.files.remove(path).map_or(Ok(()), |file| self.retire(path, Some(file), None))
    }

    /// Removes the stored state of `path`, and notes how `new` differs from it.
    fn retire(&mut self, path: &str, old: Option<FileId>, new: Option<&Model>) -> Result<()> {
        self.has_other_files |= old.is_none() || new.is_none();
        if let Some(changes) = &mut self.changes {
            let old = old.map(|file| self.store.model(file)?.unpack()).transpose()?;
            changes.compare_models(path, old.as_ref(), new);
        }
        old.map_or(Ok(()), |file| self.store.remove_file(file, path))
    }

    fn resolve(
        &mut self,
        before: FxHashMap<String, StoredFile>,
        new_layout: Option<Layout>,
        progress: &mut dyn FnMut(Event),
    ) -> Result<()> {
        let old_layout: Option<Layout> = match self.changes {
            Some(_) => store::meta(self.store.db(), Meta::Layout)?,
            None => None,
        };
        let new_layout = new_layout.filter(|new| old_layout.as_ref() != Some(new));
        let old_layout = old_layout.unwrap_or_default();
        let layout = new_layout.as_ref().unwrap_or(&old_layout);
        if new_layout.is_some() {
            self.store.set_meta(Meta::Layout, layout)?;
        }
        let has_other_tree = self.has_other_files || new_layout.is_some();
        let files: Files = self.files.drain().map(|(path, file)| (file, path)).collect();
        let mut queue = std::mem::take(&mut self.parsed);
        match self.changes.take() {
            None => {
                let all = files.iter().map(|(file, _)| file).collect();
                return self
                    .store
                    .fill_links(|store| link::resolve(store, &files, layout, all, progress));
            }
            Some(_) if queue.is_empty() && !has_other_tree => return Ok(()),
            Some(mut changes) => {
                if has_other_tree {
                    let old_files =
                        before.into_iter().map(|(path, file)| (file.id, path)).collect();
                    changes.compare_trees((&old_files, &old_layout), (&files, layout));
                }
                for file in changes.affected(&files, &self.dependencies) {
                    self.store.remove_links(file)?;
                    queue.push(file);
                }
            }
        }
        link::resolve(&mut self.store, &files, layout, queue, progress)
    }

    fn record(&self, survey: &Survey) -> Result<()> {
        let obstacles = survey.snapshot.obstacles.iter().map(|(path, reason)| (path, reason));
        self.store.set_tree_diagnostics(
            survey.skipped.iter().chain(obstacles).map(|(path, reason)| (&**path, &**reason)),
            survey.config_problems.iter().map(|(path, line, message)| (&**path, *line, &**message)),
        )?;
        self.store.set_meta(Meta::Survey, survey)?;
        self.store.set_meta(Meta::Complete, &true)
    }
}
