//! The one place where an outlined language is registered.

#[cfg(feature = "outlines")]
use super::{conditionals, macros, tags::Grammar};

static ALL: [&Outlined; 7] = [&C, &CPP, &C_SHARP, &JAVA, &PHP, &RUBY, &SHELL];

pub(crate) struct Outlined {
    /// As in `v_files.language`.
    pub name: &'static str,
    /// Languages of one family can call each other.
    pub family: &'static str,
    extensions: &'static [&'static str],
    #[cfg(feature = "outlines")]
    pub(super) grammar: Grammar,
}

// The tags queries of C and C++ mark a declarator rather than its definition, and take each use of
// an enum or a class for one, so these two do without.
static C: Outlined = Outlined {
    name: "c",
    family: "c",
    extensions: &["c", "h"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(|| tree_sitter_c::LANGUAGE.into(), &[include_str!("queries/c.scm")])
        .repaired_by(&[conditionals::flatten, macros::hide])
        .hidden_by("static")
        .with_false_errors(),
};

static CPP: Outlined = Outlined {
    name: "cpp",
    family: "c",
    extensions: &["cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "h++", "inl", "ipp", "tcc"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_cpp::LANGUAGE.into(),
        &[include_str!("queries/c.scm"), include_str!("queries/cpp.scm")],
    )
    .repaired_by(&[conditionals::flatten, macros::hide])
    .hidden_by("static")
    .with_overloads()
    .with_false_errors(),
};

static C_SHARP: Outlined = Outlined {
    name: "csharp",
    family: "csharp",
    extensions: &["cs"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_c_sharp::LANGUAGE.into(),
        &[tree_sitter_c_sharp::TAGS_QUERY, include_str!("queries/c_sharp.scm")],
    )
    .repaired_by(&[conditionals::flatten])
    .hidden_by("file")
    .with_overloads(),
};

static JAVA: Outlined = Outlined {
    name: "java",
    family: "java",
    extensions: &["java"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_java::LANGUAGE.into(),
        &[tree_sitter_java::TAGS_QUERY, include_str!("queries/java.scm")],
    )
    .with_overloads(),
};

static PHP: Outlined = Outlined {
    name: "php",
    family: "php",
    extensions: &["php"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_php::LANGUAGE_PHP.into(),
        &[tree_sitter_php::TAGS_QUERY, include_str!("queries/php.scm")],
    ),
};

static RUBY: Outlined = Outlined {
    name: "ruby",
    family: "ruby",
    extensions: &["rb", "rake"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_ruby::LANGUAGE.into(),
        &[tree_sitter_ruby::TAGS_QUERY, include_str!("queries/ruby.scm")],
    ),
};

static SHELL: Outlined = Outlined {
    name: "shell",
    family: "shell",
    extensions: &["sh", "bash", "zsh"],
    #[cfg(feature = "outlines")]
    grammar: Grammar::new(
        || tree_sitter_bash::LANGUAGE.into(),
        &[include_str!("queries/shell.scm")],
    )
    .with_false_errors(),
};

impl Outlined {
    /// `extension` is in lower case.
    pub(in crate::extract) fn of(extension: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|language| language.extensions.contains(&extension))
    }

    /// A `.h` file is C unless its text shows it to be C++.
    pub(in crate::extract) fn settled(&'static self, path: &str, text: &str) -> &'static Self {
        let is_header = *self == C && path.ends_with(['h', 'H']);
        if is_header && text.lines().any(is_cpp_only) { &CPP } else { self }
    }
}

fn is_cpp_only(line: &str) -> bool {
    const OPENINGS: [&str; 6] =
        ["class ", "namespace ", "template <", "template<", "using ", "public:"];
    let line = line.trim_start();
    OPENINGS.iter().any(|opening| line.starts_with(opening))
        || !line.starts_with(['*', '/']) && line.contains("std::")
}

impl PartialEq for Outlined {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Outlined {}

impl std::fmt::Debug for Outlined {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}
