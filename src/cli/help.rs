//! The program's help, with the subcommands grouped by who needs them, which clap cannot do.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("For players", &["play", "serve", "lessons", "puzzles", "review"]),
    ("For analysts", &["analyse", "replay", "tables"]),
    ("For bots, sites and GUIs", &["api", "hub"]),
    ("For authors of engines", &["match", "rate", "check", "book", "perft", "bench"]),
    ("For training", &["selfplay", "samples", "fit", "combinations", "constants"]),
];
/// The heading of all that no group names.
const OTHERS: &str = "For the shell";

pub(super) fn grouped(program: Command) -> Command {
    let heading_of = |name: &str| GROUPS.iter().find(|(_, names)| names.contains(&name)).map(|group| group.0);
    let style = *program.get_styles().get_header();
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let others = program.get_subcommands().map(Command::get_name).filter(|name| heading_of(name).is_none());
    let others: Vec<&str> = others.collect();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS.into_iter().chain([(OTHERS, &others[..])]) {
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
