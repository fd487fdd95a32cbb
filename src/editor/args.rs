//! The flags of `kilim edit`.

use clap::Args;

#[derive(Args)]
pub(crate) struct EditArgs {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "P")]
    pub port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    /// A .toml file, or a command such as `carpet 9` [default: the gallery's manifest, or else carpet 9]
    #[arg(value_name = "MANIFEST|FIGURE", trailing_var_arg = true)]
    pub start: Vec<String>,
}
