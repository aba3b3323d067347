//! Plays from `BookFile`, without a search.

use rand::rngs::Xoshiro256PlusPlus;

use super::variety;
use crate::engine::{analysis::Analysis, request::SearchRequest};

pub(super) fn choose(request: &SearchRequest, rng: impl FnOnce() -> Xoshiro256PlusPlus) -> Option<Analysis> {
    let mut lines = request.options.book.as_ref()?.lines(request.game, &request.candidates());
    let deepest_ply = lines.first()?.depth;
    if request.options.variety {
        variety::put_any_near_best_first(&mut lines, &mut rng());
    }
    lines.truncate(request.lines);
    Some(Analysis { lines, deepest_ply, time: request.began.elapsed(), ..Analysis::default() })
}
