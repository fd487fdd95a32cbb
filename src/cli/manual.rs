//! `kilim completions` and `kilim man`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

pub(crate) fn completions(shell: Shell, out: &mut dyn Write) -> io::Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "kilim", &mut script);
    out.write_all(&script)
}

/// One page, with a section for each command.
pub(crate) fn man(out: &mut dyn Write) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    command.get_subcommands().try_for_each(|command| section(command, out))?;
    writeln!(out, ".SH NOTES\n.nf\n{}\n.fi", examples(&command))
}

fn section(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| section(command, out));
    }
    let page = Man::new(command.clone());
    let mut body = Vec::new();
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    writeln!(
        out,
        ".SH \"{}\"",
        command.get_bin_name().unwrap_or(command.get_name()).to_uppercase()
    )?;
    write!(out, "{}", String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS "))?;
    writeln!(out, ".PP\n.nf\n{}\n.fi", examples(command))
}

fn examples(command: &Command) -> String {
    command
        .get_after_help()
        .map_or(String::new(), |text| text.to_string().replace('-', "\\-").replace('\'', "\\(aq"))
}
