//! The flags that choose a variant and its house settings.

use clap::{Args, builder::RangedI64ValueParser, value_parser};

use crate::rules::{Finish, Settings, Variant};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Rules")]
pub(super) struct RulesArgs {
    /// The game to play [default: corners]
    #[arg(long, value_name = "V")]
    pub variant: Option<Variant>,
    /// After move N, a side with a man at home loses; 0 is no deadline [default: 40]
    #[arg(long, value_name = "N", value_parser = move_number())]
    pub home_deadline: Option<u32>,
    /// After move N, the men in the targets are counted; 0 is the variant's own limit [default: 0]
    #[arg(long, value_name = "N", value_parser = move_number())]
    pub move_limit: Option<u32>,
    /// Black loses if it is still copying White after move N; 0 allows copying [default: 0]
    #[arg(long, value_name = "N", value_parser = move_number())]
    pub mirror_limit: Option<u32>,
    /// How Corners is won: last-reply, first or filled [default: last-reply]
    #[arg(long, value_name = "RULE")]
    pub finish: Option<Finish>,
}

fn move_number() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(0..=i64::from(Settings::MAX))
}

impl RulesArgs {
    pub fn variant(&self) -> Variant {
        self.variant.unwrap_or_default()
    }

    pub fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings {
            home_deadline: self.home_deadline.unwrap_or(usual.home_deadline),
            move_limit: self.move_limit.unwrap_or(usual.move_limit),
            mirror_limit: self.mirror_limit.unwrap_or(usual.mirror_limit),
            finish: self.finish.unwrap_or(usual.finish),
        }
    }
}
