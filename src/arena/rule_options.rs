//! The options by which an engine is told the rules.

use crate::rules::Game;

pub(super) struct RuleOption {
    pub name: &'static str,
    /// Sets it for the referee and the engines alike.
    pub flag: &'static str,
    pub value: fn(&Game) -> String,
}

pub(super) const RULE_OPTIONS: [RuleOption; 5] = [
    RuleOption { name: "UCI_Variant", flag: "--variant", value: |game| game.variant().to_string() },
    RuleOption {
        name: "Home Deadline",
        flag: "--home-deadline",
        value: |game| game.settings().home_deadline.to_string(),
    },
    RuleOption {
        name: "Move Limit",
        flag: "--move-limit",
        value: |game| game.settings().move_limit.to_string(),
    },
    RuleOption {
        name: "Mirror Limit",
        flag: "--mirror-limit",
        value: |game| game.settings().mirror_limit.to_string(),
    },
    RuleOption { name: "Finish", flag: "--finish", value: |game| game.settings().finish.to_string() },
];
