//! The engine's options: one table that every protocol lists and sets.

use std::{num::IntErrorKind, sync::Arc, time::Duration};

use super::{evaluation::Evaluation, level::Level, machine};
use crate::{
    eval::Knowledge,
    rules::{Finish, Settings, Variant, excerpt},
    search::{TranspositionTable, Tuning},
};

const DEFAULT_HASH: u32 = 16;
const FULL_SKILL: u32 = Level::MASTER.skill() as u32;

/// An option or value that was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{}'", excerpt(.0))]
    Unknown(String),
    /// The option cannot take this value.
    #[error("{name} cannot be '{}': {cause}", excerpt(value))]
    BadValue {
        /// The option's name.
        name: &'static str,
        /// The value as given.
        value: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// A search keeps the copy that it was started with.
#[derive(Clone)]
pub(crate) struct Options {
    pub threads: usize,
    /// A new `Hash` is a new table, so that a running search keeps the old one.
    pub(super) tt: Arc<TranspositionTable>,
    pub lines: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub variant: Variant,
    pub settings: Settings,
    /// The weaker of these two holds.
    pub level: Level,
    pub skill: Level,
    /// 0 leaves the choices to chance.
    pub seed: u32,
    pub variety: bool,
    pub show_chances: bool,
    pub evaluation: Evaluation,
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
            seed: 0,
            variety: false,
            show_chances: false,
            evaluation: Evaluation::default(),
            haste: false,
            analyse_mode: false,
            #[cfg(feature = "tuning")]
            constants: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum OptionKind {
    Spin {
        default: u32,
        min: u32,
        max: u32,
        set: fn(&mut Options, u32) -> Result<(), String>,
    },
    Check {
        default: bool,
        set: fn(&mut Options, bool),
    },
    /// `set` gets the index of the choice.
    Combo {
        default: &'static str,
        choices: fn() -> Vec<&'static str>,
        set: fn(&mut Options, usize),
    },
    /// Empty by default.
    Text {
        set: fn(&mut Options, &str) -> Result<(), String>,
    },
    /// `Clear Hash`, which is an action and not a setting.
    Button,
}

macro_rules! spin {
    ($default:expr, $min:expr, $max:expr, |$options:ident, $value:ident| $set:expr) => {
        OptionKind::Spin {
            default: $default,
            min: $min,
            max: $max,
            set: |$options, $value| {
                $set;
                Ok(())
            },
        }
    };
}

pub(crate) const OPTIONS: &[(&str, OptionKind)] = &[
    ("Threads", spin!(1, 1, 1024, |options, count| options.threads = count as usize)),
    ("Hash", spin!(DEFAULT_HASH, 1, 1 << 20, |options, megabytes| options.tt = allocate(megabytes)?)),
    ("MultiPV", spin!(1, 1, 256, |options, count| options.lines = count as usize)),
    ("Ponder", OptionKind::Check { default: false, set: |options, on| options.ponder = on }),
    (
        "Move Overhead",
        spin!(10, 0, 5000, |options, ms| options.move_overhead = Duration::from_millis(ms.into())),
    ),
    ("Clear Hash", OptionKind::Button),
    (
        "UCI_Variant",
        OptionKind::Combo {
            default: "corners",
            choices: Variant::names,
            set: |options, index| options.variant = Variant::all().nth(index).unwrap_or_default(),
        },
    ),
    ("Home Deadline", spin!(40, 0, Settings::MAX, |options, number| options.settings.home_deadline = number)),
    ("Move Limit", spin!(0, 0, Settings::MAX, |options, number| options.settings.move_limit = number)),
    ("Mirror Limit", spin!(0, 0, Settings::MAX, |options, number| options.settings.mirror_limit = number)),
    (
        "Finish",
        OptionKind::Combo {
            default: "last-reply",
            choices: || Finish::ALL.map(Finish::name).into(),
            set: |options, index| options.settings.finish = Finish::ALL[index],
        },
    ),
    (
        "Level",
        OptionKind::Combo {
            default: "Master",
            choices: || Level::NAMED.map(|(_, name)| name).into(),
            set: |options, index| options.level = Level::NAMED[index].0,
        },
    ),
    (
        "Skill Level",
        spin!(FULL_SKILL, 0, FULL_SKILL, |options, skill| options.skill = Level::of_skill(skill)),
    ),
    ("Seed", spin!(0, 0, i32::MAX as u32, |options, seed| options.seed = seed)),
    ("Variety", OptionKind::Check { default: false, set: |options, on| options.variety = on }),
    ("UCI_ShowWDL", OptionKind::Check { default: false, set: |options, on| options.show_chances = on }),
    ("EvalFile", OptionKind::Text { set: |options, value| options.evaluation.load(value) }),
    (
        "Evaluation",
        OptionKind::Combo {
            default: "Learned",
            choices: || Knowledge::ALL.map(Knowledge::name).into(),
            set: |options, index| options.evaluation.knowledge = Knowledge::ALL[index],
        },
    ),
    (
        "Endgame Tables",
        OptionKind::Check { default: true, set: |options, on| options.evaluation.tables = on },
    ),
    ("Haste", OptionKind::Check { default: false, set: |options, on| options.haste = on }),
    ("UCI_AnalyseMode", OptionKind::Check { default: false, set: |options, on| options.analyse_mode = on }),
    #[cfg(feature = "tuning")]
    ("Tuning", OptionKind::Text { set: Options::set_constants }),
];

fn allocate(megabytes: u32) -> Result<Arc<TranspositionTable>, String> {
    if let Some(free) = machine::free_megabytes().filter(|&free| free < u64::from(megabytes)) {
        return Err(format!("that much memory cannot be allocated; {free} MB are free"));
    }
    TranspositionTable::new(megabytes as usize)
        .map(Arc::new)
        .ok_or_else(|| "that much memory cannot be allocated".into())
}

fn find(name: &str) -> Result<(&'static str, OptionKind), OptionError> {
    let found = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| OptionError::Unknown(name.into()))
}

impl OptionKind {
    pub fn of(name: &str) -> Result<Self, OptionError> {
        find(name).map(|(_, kind)| kind)
    }
}

impl Options {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let (name, kind) = find(name)?;
        self.apply(kind, value.trim()).map_err(|cause| OptionError::BadValue {
            name,
            value: value.into(),
            cause,
        })
    }

    /// The constants of the search for a variant.
    pub fn tuning(&self, variant: Variant) -> Tuning {
        #[cfg_attr(not(feature = "tuning"), expect(unused_mut))]
        let mut tuning = Tuning::of(variant);
        #[cfg(feature = "tuning")]
        for (name, value, _) in tuning.constants() {
            *value = self.constants.iter().rfind(|(set, _)| *set == name).map_or(*value, |&(_, set)| set);
        }
        tuning
    }

    /// Reads a list such as `late_moves:8,killer_weight:5000`.
    #[cfg(feature = "tuning")]
    fn set_constants(&mut self, list: &str) -> Result<(), String> {
        let mut tuning = Tuning::of(self.variant);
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

    fn apply(&mut self, kind: OptionKind, value: &str) -> Result<(), String> {
        let choose = |choices: &[&str]| {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
            index.ok_or_else(|| format!("it takes one of {}", choices.join(", ")))
        };
        match kind {
            OptionKind::Spin { min, max, set, .. } => match value.parse::<i64>() {
                Ok(number) if (i64::from(min)..=i64::from(max)).contains(&number) => {
                    set(self, number as u32)?
                }
                Err(error) if matches!(error.kind(), IntErrorKind::Empty | IntErrorKind::InvalidDigit) => {
                    return Err(format!("it takes a whole number from {min} to {max}"));
                }
                _ => return Err(format!("it is out of the range from {min} to {max}")),
            },
            OptionKind::Check { set, .. } => set(self, choose(&["false", "true"])? == 1),
            OptionKind::Combo { choices, set, .. } => set(self, choose(&choices())?),
            OptionKind::Text { set } => set(self, if value == "<empty>" { "" } else { value })?,
            OptionKind::Button => {}
        }
        Ok(())
    }
}
