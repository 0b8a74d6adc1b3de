//! The flags that choose a model, which `embed` and `search` share.

use cairn_index::semantic::{Choice, Provider};

#[derive(clap::Args)]
pub(in crate::cli) struct ChoiceOptions {
    /// Where the embedding model runs: local, voyage, or openai for any API of that kind
    /// [default: $CAIRN_EMBED_PROVIDER, your own settings, or local]
    #[arg(long, value_name = "NAME")]
    provider: Option<Provider>,
    /// The provider's name for the model, or the folder of a local one
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    /// The provider's base URL
    #[arg(long)]
    url: Option<String>,
}

impl From<ChoiceOptions> for Choice {
    fn from(options: ChoiceOptions) -> Self {
        let mut choice = Self::default();
        choice.provider = options.provider;
        choice.model = options.model;
        choice.url = options.url;
        choice
    }
}
