//! The callers, callees or uses of a symbol.

use cairn_index::query::references::{Question, References, Site};

use super::Surface;
use super::words::{caveats, counted, left_out, line, name_in, short_id};

pub(crate) const DEFAULT_LIMIT: usize = 50;

pub(crate) fn text(answer: &References, question: Question, surface: Surface) -> String {
    let References { target, results, omitted, unresolved, possible, .. } = answer;
    let id = short_id(&target.node_id);
    let heading = match (question, results.len() + omitted) {
        _ if let Some(language) = &answer.outlined_language => {
            format!("{id} is in {language}, whose calls cairn lists by name but does not resolve")
        }
        (Question::Callers, 0) => {
            format!("no call is known to run {id}; {}", surface.advice("`refs` lists other uses"))
        }
        (Question::Callers, count) => format!("{} to {id}", counted(count, "call")),
        (Question::Callees, 0) => format!("{id} calls nothing in this project"),
        (Question::Callees, count) => format!("{} from {id}", counted(count, "call")),
        (_, 0) => format!("nothing in this project is known to use {id}"),
        (_, count) => format!("{} of {id}", counted(count, "use")),
    };
    let mut text = line(heading);
    text.extend(results.iter().map(|site| row(site, question)));
    text += &left_out(*omitted, surface);

    let mut doubts = answer.caveats.clone();
    if *unresolved > 0 && (question == Question::Callees || !possible.is_empty()) {
        text += &counted(*unresolved, "unresolved call");
        text += &match question {
            Question::Callees => " (to libraries, or of unknown target)".to_owned(),
            _ => format!(" of the name {}", target.name),
        };
        text += &if possible.is_empty() {
            surface.advice("; --possible lists them\n")
        } else {
            ":\n".to_owned()
        };
        text.extend(possible.iter().map(|site| row(site, Question::Callers)));
        text +=
            &left_out(if possible.is_empty() { 0 } else { unresolved - possible.len() }, surface);
        if question != Question::Callees {
            // The first caveat counts the calls that were just listed.
            doubts.remove(0);
        }
    } else if *unresolved > 0 {
        doubts[0].message += "; --possible lists them";
    }
    text + &caveats(&doubts, surface)
}

fn row(site: &Site, question: Question) -> String {
    let mut row = format!("{}:{}", site.path, site.line);
    if !site.enclosing.is_empty() {
        row += &format!(" {}", site.enclosing);
    }
    if question == Question::Callees {
        row += &format!(" -> {}", short_id(&site.node_id));
    }
    if site.kind != if question == Question::Refs { "references" } else { "calls" } {
        row += &format!(" [{}]", site.kind);
    }
    if let Some(through) = &site.through {
        row += &format!(" [through {}]", name_in(through));
    }
    line(format!("{row}: {}", site.text))
}
