//! Reads the descriptions out of `.meta` files.

use std::path::Path;

use ignore::WalkBuilder;
use rustc_hash::FxHashMap;

use super::{META_FOLDER, head_hash};
use crate::authored::descriptions::{Description, Descriptions};
use crate::export::{Existing, Job, folder, read_if_present};
use crate::hash::digest;
use crate::project::Project;
use crate::{Error, Result};

/// The descriptions of the export in `folder`, or `None` if it is no export of this format.
pub(in crate::export) fn read_descriptions(
    project: &Project,
    folder: &Path,
) -> Result<Option<Vec<Description>>> {
    let folder = folder::below(folder, META_FOLDER)?;
    if !folder.is_dir() {
        return Ok(None);
    }
    let mut descriptions = Vec::new();
    for entry in
        WalkBuilder::new(&folder).standard_filters(false).sort_by_file_name(Ord::cmp).build()
    {
        let entry =
            entry.map_err(|cause| Error::io("read", &folder)(std::io::Error::other(cause)))?;
        let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
        if is_file && entry.path().extension().is_some_and(|extension| extension == "meta") {
            let text = read_if_present(entry.path())?.unwrap_or_default();
            descriptions.extend(with_whole_hashes(project, &text));
        }
    }
    Ok(Some(descriptions))
}

pub(super) fn holds_unimported(job: &Job, existing: &[Existing]) -> Result<Option<String>> {
    let known = Descriptions::load(job.graph.project())?;
    for file in existing.iter().filter(|file| file.path.ends_with(".meta")) {
        for Description { id, .. } in parse(&file.read()?) {
            // In cairn's own file, the description of a symbol that is gone may go too.
            if known.get(&id).is_none()
                && (!file.is_listed || job.graph.symbol_by_id(&id)?.is_some())
            {
                return Ok(Some(file.path.to_owned()));
            }
        }
    }
    Ok(None)
}

/// The descriptions in `meta`. Those that are current get the hash of the whole file, as cairn's do.
fn with_whole_hashes(project: &Project, meta: &str) -> Vec<Description> {
    let mut descriptions = parse(meta);
    if let Some(Description { hash: Some(hash), .. }) = descriptions.first()
        && let Ok(source) = project.read_text(described_path(meta))
        && *hash == head_hash(&source)
    {
        let whole = hex::encode(digest(&source));
        descriptions.iter_mut().for_each(|description| description.hash = Some(whole.clone()));
    }
    descriptions
}

fn parse(meta: &str) -> Vec<Description> {
    let header = meta.split("\n## ").next().unwrap_or(meta);
    let field =
        |name| header.lines().find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()));
    let (hash, at) = (field("Described-Against-Hash:"), field("Described-At:"));
    let path = described_path(meta);
    let of_file = field("**Description:**").map(|text| (format!("file:{path}"), text));
    let of_symbols =
        described_symbols(meta).map(|(name, text)| (format!("symbol:{path}#{name}"), text));
    let texts = of_file.into_iter().chain(of_symbols).filter(|(_, text)| !text.is_empty());
    texts
        .map(|(id, text)| Description { id, text, hash: hash.clone(), code: None, at: at.clone() })
        .collect()
}

fn described_path(meta: &str) -> &str {
    meta.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default().trim()
}

/// Each description of a function or method, after the part of its id that follows the `#`.
fn described_symbols(meta: &str) -> impl Iterator<Item = (String, String)> {
    let mut repeats: FxHashMap<String, u32> = FxHashMap::default();
    let (mut is_definition, mut outer, mut current) = (false, "", String::new());
    meta.lines().filter_map(move |line| {
        if let Some(title) = line.strip_prefix("## ") {
            is_definition = matches!(title.trim(), "Classes" | "Functions");
        } else if let Some(row) = line.trim_start().strip_prefix("- `").filter(|_| is_definition) {
            let name = row.split(['`', '(']).next().unwrap_or(row);
            let qualified = if line.starts_with('-') {
                outer = name;
                name.to_owned()
            } else {
                format!("{outer}.{name}")
            };
            let repeat = repeats.entry(qualified.clone()).and_modify(|n| *n += 1).or_insert(1);
            current = if *repeat == 1 { qualified } else { format!("{qualified}~{repeat}") };
        }
        let text = line.trim_start().strip_prefix("Description:").filter(|_| is_definition)?;
        Some((current.clone(), text.trim().to_owned()))
    })
}
