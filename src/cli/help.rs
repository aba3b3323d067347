//! The program's help, with the subcommands grouped by who needs them, which clap cannot do.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("For players", &["play", "serve", "lessons", "puzzles", "review"]),
    ("For analysts", &["analyse", "replay", "tables"]),
    ("For bots, sites and GUIs", &["api", "hub", "dxp"]),
    ("For authors of engines", &["match", "rate", "anchor", "check", "book", "perft", "bench"]),
];
/// The heading of all the subcommands that are not named here. It follows [`GROUPS`].
const OTHERS: &str = "For the shell";
/// Few users train a net, so this group comes last.
const TRAINING: (&str, &[&str]) = ("For training", &["selfplay", "samples", "fit"]);
/// Only maintainers need these. They run and have their own help, but are not listed.
const UNLISTED: [&str; 2] = ["combinations", "constants"];

fn has_group(name: &str) -> bool {
    GROUPS.into_iter().chain([TRAINING]).any(|(_, names)| names.contains(&name))
}

pub(super) fn grouped(program: Command) -> Command {
    let all = program.get_subcommands().map(Command::get_name);
    let listed: Vec<&str> = all.filter(|name| !UNLISTED.contains(name)).collect();
    let others: Vec<&str> = listed.iter().copied().filter(|name| !has_group(name)).collect();
    let width = listed.iter().map(|name| name.len()).max().unwrap_or(0);
    let style = *program.get_styles().get_header();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS.into_iter().chain([(OTHERS, &others[..]), TRAINING]) {
        template += &format!("\n{style}{heading}:{style:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let name = command.get_name();
            let bold = program.get_styles().get_literal();
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            template += &format!("  {bold}{name:width$}{bold:#}  {about}\n");
        }
    }
    program.help_template(format!("{template}\n{style}Options:{style:#}\n{{options}}{{after-help}}"))
}
