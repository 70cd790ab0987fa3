//! The prediction commands.

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Context) -> anyhow::Result<()> {
        match self {}
    }
}

#[derive(clap::Args)]
pub struct Reproduce {}

impl Reproduce {
    pub fn run(self, _: &Context) -> anyhow::Result<()> {
        anyhow::bail!("not built yet")
    }
}
