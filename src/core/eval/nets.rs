//! Which net serves which variant, and what it sees there.

use super::{
    Knowledge, built_in,
    chances::Chances,
    draughts::DraughtsEvaluator,
    net::{Header, Inputs, Net, Shape, Weights},
    race::{self, RaceEvaluator},
};
use crate::rules::{
    Game, Settings, Variant, Visitor,
    draughts::{DraughtsRules, Size},
    race::{Geometry, RaceRules},
};

/// The net that the engine carries for a variant, if it has one.
pub fn built_in(variant: Variant) -> Option<Net> {
    let bytes = built_in::bytes(variant.name())?;
    Some(read(bytes).expect("the tests load every built-in net"))
}

/// The chances of a variant's built-in net. They also serve where a net has none of its own, or where no net is
/// used.
pub fn built_in_chances(variant: Variant) -> Chances {
    let header = built_in::bytes(variant.name()).and_then(|mut bytes| Header::read(&mut bytes, false).ok());
    header.and_then(|header| header.chances).expect("the tests ask for every variant's chances")
}

/// Reads a net, and checks that it fits the variant that it names.
pub fn read(bytes: &[u8]) -> Result<Net, String> {
    let mut net = Net::new(&Weights::from_bytes(bytes)?);
    let Ok(variant) = net.variant().parse::<Variant>() else { return Ok(net) };
    let wanted = shape(variant);
    if variant.has_home_rule() && net.shape().features + race::RULE_FEATURES == wanted.features {
        net.pad_features(race::RULE_FEATURES);
    }
    if net.has_policy() && !allows_policy(variant) {
        return Err(format!("it has a policy, which a net of {variant} cannot have"));
    }
    if net.shape() == wanted { Ok(net) } else { Err(format!("its inputs are not those of {variant}")) }
}

/// Whether a net of this variant may have a policy, which is made for the board of Corners.
pub fn allows_policy(variant: Variant) -> bool {
    variant.has_home_rule()
}

/// The inputs that a net for this variant has.
pub fn shape(variant: Variant) -> Shape {
    struct ShapeOf;

    impl Visitor for ShapeOf {
        type Output = Shape;

        fn race<G: Geometry>(self, _: RaceRules<G>) -> Shape {
            RaceEvaluator::<G>::net_shape()
        }

        fn draughts<S: Size>(self, _: DraughtsRules<S>) -> Shape {
            DraughtsEvaluator::<S>::net_shape()
        }
    }

    variant.visit(Settings::default(), ShapeOf)
}

/// For each move of a game, what a net may learn from the position before it: itself and its symmetric
/// twins, or nothing.
pub fn inputs(game: &Game) -> Vec<Vec<Inputs>> {
    struct InputsOf<'a>(&'a Game);

    impl Visitor for InputsOf<'_> {
        type Output = Option<Vec<Vec<Inputs>>>;

        fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
            let evaluator = RaceEvaluator::new(rules, None);
            Some(
                self.0
                    .typed()?
                    .past
                    .iter()
                    .map(|(position, mv)| evaluator.net_inputs(position, *mv))
                    .collect(),
            )
        }

        fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
            let evaluator = DraughtsEvaluator::new(rules, Knowledge::Learned, None);
            let of_position = |(position, _): &_| Vec::from_iter(evaluator.net_inputs(position));
            Some(self.0.typed()?.past.iter().map(of_position).collect())
        }
    }

    game.variant().visit(game.settings(), InputsOf(game)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_net_loads_and_is_for_its_own_variant() {
        for variant in Variant::all() {
            assert_eq!(built_in(variant).unwrap().variant(), variant.name());
        }
    }
}
