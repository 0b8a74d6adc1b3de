//! The languages that cairn reads, and the file names that select them.

/// What a file is written in, as far as that decides how it is parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    TypeScript,
    Tsx,
    JavaScript,
    Python,
    Rust,
    Markdown,
    Css,
    Html,
    Shell,
}

/// Languages that can import each other. No edge leaves its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum Family {
    Node,
    Python,
    Rust,
}

impl Language {
    pub(crate) fn of(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            "js" | "jsx" | "mjs" | "cjs" => Self::JavaScript,
            "py" | "pyi" => Self::Python,
            "rs" => Self::Rust,
            "md" | "markdown" | "mdx" => Self::Markdown,
            "css" => Self::Css,
            "html" | "htm" => Self::Html,
            "sh" | "bash" | "zsh" => Self::Shell,
            _ => return None,
        })
    }

    /// The name shown in `v_files.language`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TypeScript | Self::Tsx => "typescript",
            Self::JavaScript => "javascript",
            Self::Python => "python",
            Self::Rust => "rust",
            Self::Markdown => "markdown",
            Self::Css => "css",
            Self::Html => "html",
            Self::Shell => "shell",
        }
    }

    pub(crate) fn family(self) -> Option<Family> {
        match self {
            Self::TypeScript | Self::Tsx | Self::JavaScript => Some(Family::Node),
            Self::Python => Some(Family::Python),
            Self::Rust => Some(Family::Rust),
            Self::Markdown | Self::Css | Self::Html | Self::Shell => None,
        }
    }

    /// Whether build tools ship this language minified.
    pub(crate) fn is_minifiable(self) -> bool {
        matches!(self, Self::JavaScript | Self::Css)
    }
}
