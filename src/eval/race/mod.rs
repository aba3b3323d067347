//! The evaluation of races.

mod contempt;
mod count;
mod distance;
mod evaluator;
mod features;
mod plan;
mod solitaire;
mod standstill;

pub(crate) use count::count;
pub(crate) use evaluator::RaceEvaluator;
pub(super) use features::RULE_FEATURES;

/// The net that the engine carries for a variant.
pub(super) fn built_in_net(variant: &str) -> Option<&'static [u8]> {
    Some(match variant {
        "corners" => include_bytes!("nets/corners.net"),
        "corners-3x4" => include_bytes!("nets/corners-3x4.net"),
        "corners-4x4" => include_bytes!("nets/corners-4x4.net"),
        "corners-triangle" => include_bytes!("nets/corners-triangle.net"),
        "corners-diagonal" => include_bytes!("nets/corners-diagonal.net"),
        "corners-3x4-diagonal" => include_bytes!("nets/corners-3x4-diagonal.net"),
        "corners-4x4-diagonal" => include_bytes!("nets/corners-4x4-diagonal.net"),
        "corners-triangle-diagonal" => include_bytes!("nets/corners-triangle-diagonal.net"),
        "chinese-checkers" => include_bytes!("nets/chinese-checkers.net"),
        "chinese-checkers-15" => include_bytes!("nets/chinese-checkers-15.net"),
        "halma" => include_bytes!("nets/halma.net"),
        _ => return None,
    })
}
