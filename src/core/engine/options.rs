//! The engine's options: one table that every protocol lists and sets.

use std::{error::Error, fmt, num::IntErrorKind, ops::RangeInclusive, sync::Arc, time::Duration};

use once_cell::sync::Lazy;

use super::{book::Book, evaluation::Evaluation, level::Level, machine};
use crate::{
    eval::Knowledge,
    excerpt::excerpt,
    rules::{HOUSE_RULES, HouseRule, Settings, Variant},
    search::{TranspositionTable, Tuning},
};

pub const VARIANT_OPTION: &str = "UCI_Variant";
/// A note on an option that is set but has no effect contains one of these phrases. A match looks for them.
pub const IDLE_PHRASES: [&str; 2] = ["does not apply", "is not used"];
const DEFAULT_HASH: u32 = 16;
const FULL_SKILL: u32 = Level::MASTER.skill() as u32;
const LEAST_ELO: u32 = *Level::ELO_RANGE.start();
const MOST_ELO: u32 = *Level::ELO_RANGE.end();

/// An option or value that was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    Unknown(String),
    /// The option cannot take this value.
    BadValue {
        /// The option's name.
        name: &'static str,
        /// The value as given.
        value: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "unknown option '{}'", excerpt(name)),
            Self::BadValue { name, value, cause } => {
                write!(f, "{name} cannot be '{}': {cause}", excerpt(value))
            }
        }
    }
}

impl Error for OptionError {}

/// The values of all options. A search keeps the copy that it was started with.
#[derive(Clone)]
pub struct Options {
    pub threads: usize,
    /// A new `Hash` is a new table, so that a running search keeps the old one.
    pub(super) tt: Arc<TranspositionTable>,
    /// `MultiPV`.
    pub lines: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub variant: Variant,
    pub settings: Settings,
    /// `Level`, `Skill Level` and `UCI_Elo` are three options for one thing, and the weakest of them holds.
    pub level: Level,
    pub skill: Level,
    pub elo: Level,
    /// `UCI_LimitStrength`, without which `elo` does not count.
    pub limits_strength: bool,
    /// 0 leaves the choices to chance.
    pub seed: u32,
    pub variety: bool,
    /// `UCI_ShowWDL`.
    pub show_chances: bool,
    pub evaluation: Evaluation,
    pub(super) book: Option<Arc<Book>>,
    pub haste: bool,
    /// Whether every search is analysis, and none chooses a move for a game.
    pub analyse_mode: bool,
    /// Constants of the search that have been set, by name.
    #[cfg(feature = "tuning")]
    constants: Vec<(&'static str, i32)>,
}

impl Default for Options {
    fn default() -> Self {
        let tt = TranspositionTable::new(DEFAULT_HASH as usize).or_else(|| TranspositionTable::new(1));
        Self {
            threads: 1,
            tt: Arc::new(tt.expect("no program runs without one megabyte")),
            lines: 1,
            ponder: false,
            move_overhead: Duration::from_millis(10),
            variant: Variant::default(),
            settings: Settings::default(),
            level: Level::MASTER,
            skill: Level::MASTER,
            elo: Level::of_elo(LEAST_ELO),
            limits_strength: false,
            seed: 0,
            variety: false,
            show_chances: false,
            evaluation: Evaluation::default(),
            book: None,
            haste: false,
            analyse_mode: false,
            #[cfg(feature = "tuning")]
            constants: Vec::new(),
        }
    }
}

/// How a client is to show an option. The protocols list these.
pub enum OptionKind {
    Spin {
        default: i64,
        min: i64,
        max: i64,
    },
    Check {
        default: bool,
    },
    Combo {
        default: &'static str,
        choices: Vec<&'static str>,
    },
    /// Empty by default.
    Text,
    /// `Clear Hash`, which is an action and not a setting.
    Button,
}

/// Stores a value. It gets the value as a number (that of a spin, 1 for a check that is on, or the index of
/// a choice) and as text.
type Setter = Box<dyn Fn(&mut Options, i64, &str) -> Result<(), String> + Send + Sync>;

/// One row of the table of options.
pub struct EngineOption {
    pub name: &'static str,
    pub kind: OptionKind,
    set: Setter,
}

impl EngineOption {
    fn new(
        name: &'static str,
        kind: OptionKind,
        set: impl Fn(&mut Options, i64) + Send + Sync + 'static,
    ) -> Self {
        let set = move |options: &mut Options, number, _: &str| {
            set(options, number);
            Ok(())
        };
        Self { name, kind, set: Box::new(set) }
    }

    fn spin(
        name: &'static str,
        default: u32,
        range: RangeInclusive<i64>,
        set: fn(&mut Options, u32),
    ) -> Self {
        let kind = OptionKind::Spin { default: default.into(), min: *range.start(), max: *range.end() };
        Self::new(name, kind, move |options, number| set(options, number as u32))
    }

    fn check(name: &'static str, default: bool, field: fn(&mut Options) -> &mut bool) -> Self {
        Self::new(name, OptionKind::Check { default }, move |options, on| *field(options) = on == 1)
    }

    fn combo(
        name: &'static str,
        default: &'static str,
        choices: &[&'static str],
        set: fn(&mut Options, usize),
    ) -> Self {
        let kind = OptionKind::Combo { default, choices: choices.into() };
        Self::new(name, kind, move |options, index| set(options, index as usize))
    }

    fn text(name: &'static str, set: fn(&mut Options, &str) -> Result<(), String>) -> Self {
        Self { name, kind: OptionKind::Text, set: Box::new(move |options, _, text| set(options, text)) }
    }

    /// `Hash` is the one spin whose value can be refused within its range.
    fn hash() -> Self {
        let kind = OptionKind::Spin { default: DEFAULT_HASH.into(), min: 1, max: 1 << 20 };
        let set = |options: &mut Options, megabytes: i64, _: &str| {
            options.tt = allocate(megabytes as u32)?;
            Ok(())
        };
        Self { name: "Hash", kind, set: Box::new(set) }
    }

    /// The option for a house rule. Where the default is the variant's own value, -1 stands for that.
    fn rule(rule: &'static HouseRule) -> Self {
        let usual = (rule.get)(Settings::default());
        let default = if usual == Settings::OWN { -1 } else { usual.into() };
        let kind = match rule.words.get(usual as usize) {
            Some(default) => OptionKind::Combo { default, choices: rule.words.into() },
            None => OptionKind::Spin { default, min: default.min(0), max: Settings::MAX.into() },
        };
        Self::new(rule.option, kind, |options, value| {
            (rule.set)(&mut options.settings, value.try_into().unwrap_or(Settings::OWN));
        })
    }

    pub fn named(name: &str) -> Result<&'static Self, OptionError> {
        let found = OPTIONS.iter().find(|known| known.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::Unknown(name.into()))
    }

    /// Checks a value, and turns it into the number that the setter gets.
    fn read(&self, value: &str) -> Result<i64, String> {
        let choose = |choices: &[&str]| {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
            index.map(|index| index as i64).ok_or_else(|| format!("it takes one of {}", choices.join(", ")))
        };
        match &self.kind {
            &OptionKind::Spin { min, max, .. } => match value.parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(number),
                Err(error) if matches!(error.kind(), IntErrorKind::Empty | IntErrorKind::InvalidDigit) => {
                    Err(format!("it takes a whole number from {min} to {max}"))
                }
                _ => Err(format!("it is out of the range from {min} to {max}")),
            },
            OptionKind::Check { .. } => choose(&["false", "true"]),
            OptionKind::Combo { choices, .. } => choose(choices),
            OptionKind::Text | OptionKind::Button => Ok(0),
        }
    }
}

/// Every option, in the order in which the protocols list them.
pub static OPTIONS: Lazy<Vec<EngineOption>> = Lazy::new(|| {
    let mut options = vec![
        EngineOption::spin("Threads", 1, 1..=1024, |options, count| options.threads = count as usize),
        EngineOption::hash(),
        EngineOption::spin("MultiPV", 1, 1..=256, |options, count| options.lines = count as usize),
        EngineOption::check("Ponder", false, |options| &mut options.ponder),
        EngineOption::spin("Move Overhead", 10, 0..=5000, |options, ms| {
            options.move_overhead = Duration::from_millis(ms.into())
        }),
        EngineOption::new("Clear Hash", OptionKind::Button, |_, _| {}),
        EngineOption::combo(
            VARIANT_OPTION,
            Variant::default().name(),
            &Variant::names(),
            |options, index| {
                options.variant = Variant::all().nth(index).unwrap_or_default();
            },
        ),
    ];
    options.extend(HOUSE_RULES.iter().map(EngineOption::rule));
    options.extend([
        EngineOption::combo("Level", "Master", &Level::NAMED.map(|(_, name)| name), |options, index| {
            options.level = Level::NAMED[index].0
        }),
        EngineOption::spin("Skill Level", FULL_SKILL, 0..=FULL_SKILL.into(), |options, skill| {
            options.skill = Level::of_skill(skill)
        }),
        EngineOption::check("UCI_LimitStrength", false, |options| &mut options.limits_strength),
        EngineOption::spin("UCI_Elo", LEAST_ELO, LEAST_ELO.into()..=MOST_ELO.into(), |options, elo| {
            options.elo = Level::of_elo(elo)
        }),
        EngineOption::spin("Seed", 0, 0..=i32::MAX.into(), |options, seed| options.seed = seed),
        EngineOption::check("Variety", false, |options| &mut options.variety),
        EngineOption::check("UCI_ShowWDL", false, |options| &mut options.show_chances),
        EngineOption::text("EvalFile", |options, path| options.evaluation.load(path)),
        EngineOption::text("BookFile", |options, path| {
            options.book = if path.is_empty() { None } else { Some(Arc::new(Book::read(path)?)) };
            Ok(())
        }),
        EngineOption::combo(
            "Evaluation",
            "Learned",
            &Knowledge::ALL.map(Knowledge::name),
            |options, index| {
                options.evaluation.knowledge = Knowledge::ALL[index];
            },
        ),
        EngineOption::check("Endgame Tables", true, |options| &mut options.evaluation.tables),
        EngineOption::check("Haste", false, |options| &mut options.haste),
        EngineOption::check("UCI_AnalyseMode", false, |options| &mut options.analyse_mode),
        #[cfg(feature = "tuning")]
        EngineOption::text("Tuning", Options::set_constants),
    ]);
    options
});

fn allocate(megabytes: u32) -> Result<Arc<TranspositionTable>, String> {
    if let Some(free) = machine::free_megabytes().filter(|&free| free < u64::from(megabytes)) {
        return Err(format!("that much memory cannot be allocated; {free} MB are free"));
    }
    TranspositionTable::new(megabytes as usize)
        .map(Arc::new)
        .ok_or_else(|| "that much memory cannot be allocated".into())
}

impl Options {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = EngineOption::named(name)?;
        let text = value.trim();
        let refusal = |cause| OptionError::BadValue { name: option.name, value: value.into(), cause };
        let number = option.read(text).map_err(refusal)?;
        let text = if text == "<empty>" { "" } else { text };
        (option.set)(self, number, text).map_err(refusal)
    }

    pub(super) fn weakest_level(&self) -> Level {
        let by_skill = self.level.min(self.skill);
        if self.limits_strength { by_skill.min(self.elo) } else { by_skill }
    }

    /// What to tell a client of the options that it has set and that the variant has no use for.
    pub(super) fn idle(&self, variant: Variant) -> Vec<String> {
        let mut notes = Vec::new();
        for rule in HOUSE_RULES.iter() {
            if !(rule.applies_to)(variant) && (rule.get)(self.settings) != (rule.get)(Settings::default()) {
                notes.push(format!("{} does not apply to {variant}", rule.option));
            }
        }
        if let Some(other) = self.evaluation.idle_file(variant) {
            notes.push(format!("EvalFile is a net of {}, and is not used in this variant", excerpt(other)));
        }
        if self.book.as_ref().is_some_and(|book| !book.serves(variant, self.settings)) {
            notes.push("BookFile was made for other rules, and is not used under these".into());
        }
        notes
    }

    /// The constants of the search for a variant.
    pub fn tuning(&self, variant: Variant, has_policy: bool) -> Tuning {
        #[cfg_attr(not(feature = "tuning"), expect(unused_mut))]
        let mut tuning = Tuning::of(variant, has_policy);
        #[cfg(feature = "tuning")]
        for (name, value, _) in tuning.constants() {
            if let Some(&(_, given)) = self.constants.iter().rfind(|(known, _)| *known == name) {
                *value = given;
            }
        }
        tuning
    }

    /// Reads a list such as `late_moves:8,killer_weight:5000`.
    #[cfg(feature = "tuning")]
    fn set_constants(&mut self, list: &str) -> Result<(), String> {
        let mut tuning = Tuning::of(self.variant, false);
        let known = tuning.constants();
        let read = |item: &str| {
            let (name, value) = item.split_once(':').ok_or("it takes a list of name:value, with commas")?;
            let (name, _, range) = known
                .iter()
                .find(|known| known.0 == name)
                .ok_or_else(|| format!("'{}' is no constant", excerpt(name)))?;
            let value = value.parse().ok().filter(|value| range.contains(value));
            value
                .map(|value| (*name, value))
                .ok_or_else(|| format!("{name} goes from {} to {}", range.start(), range.end()))
        };
        self.constants = list.split_terminator(',').map(read).collect::<Result<_, String>>()?;
        Ok(())
    }
}
