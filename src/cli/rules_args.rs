//! The flags that choose a variant and its house rules.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind, value_parser};
use ugolki_core::{
    record::Assumed,
    rules::{Game, HOUSE_RULES, HouseRule, Settings, StatedRules, Variant},
};

const VARIANT: &str = "variant";

#[derive(Clone, Debug)]
pub(super) struct RulesArgs {
    pub variant: Option<Variant>,
    pub stated: StatedRules,
}

impl RulesArgs {
    pub fn ids() -> impl Iterator<Item = &'static str> {
        HOUSE_RULES.iter().map(HouseRule::key).chain([VARIANT])
    }

    pub fn variant(&self) -> Variant {
        self.variant.unwrap_or_default()
    }

    pub fn settings(&self) -> Settings {
        self.stated.settings()
    }

    pub fn start(&self) -> Game {
        Game::new(self.variant(), self.settings())
    }

    /// The rules for a record that does not name its own.
    pub fn assumed(&self) -> Assumed {
        Assumed { variant: self.variant, settings: self.settings() }
    }
}

impl Args for RulesArgs {
    fn augment_args(command: Command) -> Command {
        let variant = Arg::new(VARIANT).long(VARIANT).value_name("V").value_parser(value_parser!(Variant));
        let flag = |rule: &'static HouseRule| {
            let default = rule.default_text().unwrap_or_else(|| "the variant's own".into());
            Arg::new(rule.key())
                .long(rule.key())
                .value_name(if rule.words.is_empty() { "N" } else { "RULE" })
                .value_parser(|text: &str| rule.read(rule.flag, text))
                .help(format!("{} [default: {default}]", rule.help))
        };
        let variant = variant.help(format!("The game to play [default: {}]", Variant::default()));
        command.next_help_heading("Rules").arg(variant).args(HOUSE_RULES.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RulesArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let stated = StatedRules(HOUSE_RULES.map(|rule| matches.get_one(rule.key()).copied()));
        let rules = Self { variant: matches.get_one(VARIANT).copied(), stated };
        if let Err(error) = stated.settings_for(rules.variant(), |rule| rule.flag) {
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, error));
        }
        Ok(rules)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
