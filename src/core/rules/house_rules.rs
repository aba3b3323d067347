//! The table of house rules, which serves the options, the flags, records, requests and the page's form.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};

use super::{Finish, HouseRuleError, RulesError, Settings, Variant};

/// One house rule. Its value is a move number, or an index into `words`.
pub struct HouseRule {
    /// The name of its engine option.
    pub option: &'static str,
    /// Its flag on the command line. Without its dashes, the flag also names the rule's texts.
    pub flag: &'static str,
    /// Its tag in a record.
    pub tag: &'static str,
    /// Its field in a JSON request.
    pub field: &'static str,
    pub help: &'static str,
    /// The names of its values, or none if it takes a move number.
    pub words: &'static [&'static str],
    pub applies_to: fn(Variant) -> bool,
    pub get: fn(Settings) -> u32,
    pub set: fn(&mut Settings, u32),
}

pub const HOME_DEADLINE: HouseRule = HouseRule {
    option: "Home Deadline",
    flag: "--home-deadline",
    tag: "HomeDeadline",
    field: "homeDeadline",
    help: "After move N, a side with a man at home loses; 0 is no deadline",
    words: &[],
    applies_to: Variant::has_home_rule,
    get: |settings| settings.home_deadline,
    set: |settings, number| settings.home_deadline = number,
};

pub const HOUSE_RULES: [HouseRule; 4] = [
    HOME_DEADLINE,
    HouseRule {
        option: "Move Limit",
        flag: "--move-limit",
        tag: "MoveLimit",
        field: "moveLimit",
        help: "After move N, the men in the targets are counted; 0 is the variant's own limit",
        words: &[],
        applies_to: Variant::is_race,
        get: |settings| settings.move_limit,
        set: |settings, number| settings.move_limit = number,
    },
    HouseRule {
        option: "Mirror Limit",
        flag: "--mirror-limit",
        tag: "MirrorLimit",
        field: "mirrorLimit",
        help: "Black loses if it is still copying White after move N; 0 allows copying",
        words: &[],
        applies_to: Variant::has_home_rule,
        get: |settings| settings.mirror_limit,
        set: |settings, number| settings.mirror_limit = number,
    },
    HouseRule {
        option: "Finish",
        flag: "--finish",
        tag: "Finish",
        field: "finish",
        help: "How Corners is won: last-reply, first or filled",
        words: &Finish::NAMES,
        applies_to: Variant::has_home_rule,
        get: |settings| settings.finish as u32,
        set: |settings, place| settings.finish = Finish::ALL[place as usize],
    },
];

impl HouseRule {
    /// The rules that a variant has.
    pub fn of(variant: Variant) -> impl Iterator<Item = &'static Self> {
        HOUSE_RULES.iter().filter(move |rule| (rule.applies_to)(variant))
    }

    pub fn key(&self) -> &'static str {
        self.flag.trim_start_matches('-')
    }

    /// Reads a value. An error calls the rule by `name`, which is the one that the user knows.
    pub fn read(&self, name: &'static str, text: &str) -> Result<u32, RulesError> {
        if !self.words.is_empty() {
            return text.parse::<Finish>().map(|finish| finish as u32);
        }
        match text.parse() {
            Ok(number) if number <= Settings::MAX => Ok(number),
            _ => {
                let cause = HouseRuleError::NotAMoveNumber { name, text: text.into(), most: Settings::MAX };
                Err(RulesError::BadRule(cause))
            }
        }
    }

    pub fn json(&self, settings: Settings) -> Value {
        let value = (self.get)(settings);
        self.words.get(value as usize).map_or(value.into(), |&word| word.into())
    }

    pub fn text(&self, settings: Settings) -> String {
        let value = (self.get)(settings);
        self.words.get(value as usize).map_or(value.to_string(), |&word| word.into())
    }

    /// The default value as text, or `None` if each variant has its own.
    pub fn default_text(&self) -> Option<String> {
        let defaults = Settings::default();
        if (self.get)(defaults) == Settings::OWN { None } else { Some(self.text(defaults)) }
    }

    /// Whether a game's value goes without saying: it is that of plain Corners, and the variant's own too.
    pub fn is_usual(&self, variant: Variant, settings: Settings) -> bool {
        let is_default_of =
            |variant| (self.get)(Settings::default().in_force(variant)) == (self.get)(settings);
        is_default_of(variant) && is_default_of(Variant::default())
    }
}

/// The house rules that a user has stated, in the order of the table. In JSON each is a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatedRules(pub [Option<u32>; HOUSE_RULES.len()]);

impl StatedRules {
    /// States every rule that the variant has.
    pub fn of(variant: Variant, settings: Settings) -> Self {
        Self(HOUSE_RULES.map(|rule| (rule.applies_to)(variant).then(|| (rule.get)(settings))))
    }

    /// Takes the rules out of a request's fields. A number may come as text, as it does in a URL.
    pub fn take(fields: &mut Map<String, Value>) -> Result<Self, RulesError> {
        let mut stated = Self::default();
        for (rule, value) in HOUSE_RULES.iter().zip(&mut stated.0) {
            *value = match fields.remove(rule.field) {
                None | Some(Value::Null) => None,
                // As in the engine's option, -1 asks for the variant's own value.
                Some(own) if own == -1 && rule.default_text().is_none() => None,
                Some(Value::String(text)) => Some(rule.read(rule.field, &text)?),
                Some(other) => Some(rule.read(rule.field, &other.to_string())?),
            };
        }
        Ok(stated)
    }

    fn each(self) -> impl Iterator<Item = (&'static HouseRule, u32)> {
        HOUSE_RULES.iter().zip(self.0).filter_map(|(rule, value)| Some((rule, value?)))
    }

    /// The default settings with the stated rules, whichever variant they are for.
    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        for (rule, value) in self.each() {
            (rule.set)(&mut settings, value);
        }
        settings
    }

    /// Refuses a rule that the variant lacks, under the `name` that the user knows it by.
    pub fn settings_for(
        self,
        variant: Variant,
        name: fn(&HouseRule) -> &'static str,
    ) -> Result<Settings, RulesError> {
        match self.each().find(|(rule, _)| !(rule.applies_to)(variant)) {
            Some((rule, _)) => {
                Err(RulesError::BadRule(HouseRuleError::NotInVariant { name: name(rule), variant }))
            }
            None => Ok(self.settings()),
        }
    }
}

impl Serialize for StatedRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.each().map(|(rule, _)| (rule.field, rule.json(self.settings()))))
    }
}

impl<'de> Deserialize<'de> for StatedRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::take(&mut Map::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
