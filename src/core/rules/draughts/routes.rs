//! The squares that a capture lands on, worked out only when it is read or written.

use super::{
    Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Size, SquareIndex,
    captures::{CaptureGenerator, Junctions, RouteVisitor},
};

/// How well the squares that someone wrote describe a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    /// They are some of a route's squares, in order.
    Partial,
    Whole,
}

/// Compares the routes of one move with the squares that were written, and picks the route to show.
struct RouteMatcher<'a, S: Size> {
    mv: DraughtsMove<S>,
    /// The landings between the ends, as written.
    written: &'a [SquareIndex],
    /// The landings so far on the route that is being followed.
    passed: Vec<SquareIndex>,
    rank: u64,
    fit: Fit,
    /// The landings between the ends, on the route that keeps closest behind each victim.
    plainest: Option<Vec<SquareIndex>>,
    junctions: Junctions<S>,
}

impl<S: Size> RouteVisitor<S> for RouteMatcher<'_, S> {
    fn finish(&mut self, mv: DraughtsMove<S>, rank: u64) {
        if mv != self.mv || rank < self.rank {
            return;
        }
        if rank > self.rank {
            self.rank = rank;
            self.fit = Fit::None;
            self.plainest = None;
        }
        let mut ahead = self.passed.iter();
        if self.passed == self.written {
            self.fit = Fit::Whole;
        } else if self.written.iter().all(|square| ahead.any(|passed| passed == square)) {
            self.fit = self.fit.max(Fit::Partial);
        }
        if self.plainest.as_ref().is_none_or(|known| self.hops(&self.passed).lt(self.hops(known))) {
            self.plainest = Some(self.passed.clone());
        }
    }

    fn enter(&mut self, square: SquareIndex) {
        self.passed.push(square);
    }

    fn leave(&mut self) {
        self.passed.pop();
    }

    fn needs_every_route(&self) -> bool {
        self.written.starts_with(&self.passed)
    }

    fn junctions(&mut self) -> &mut Junctions<S> {
        &mut self.junctions
    }
}

impl<S: Size> RouteMatcher<'_, S> {
    /// The length of each hop of a route, in rows.
    fn hops<'s>(&'s self, landings: &'s [SquareIndex]) -> impl Iterator<Item = usize> {
        let starts = [&self.mv.from].into_iter().chain(landings);
        starts.zip(landings).map(|(&start, &end)| S::place(start).1.abs_diff(S::place(end).1))
    }
}

impl<S: Size> DraughtsPosition<S> {
    /// The start of a legal move, and every square that it lands on.
    pub(super) fn route(&self, rules: &DraughtsRules<S>, mv: DraughtsMove<S>) -> Vec<SquareIndex> {
        let between = if mv.captured.count() < 2 { None } else { self.match_routes(rules, mv, &[]).plainest };
        let mut route = vec![mv.from];
        route.extend(between.unwrap_or_default());
        route.push(mv.to);
        route
    }

    /// How a legal move fits the landings that were written between its ends.
    pub(super) fn fit(&self, rules: &DraughtsRules<S>, mv: DraughtsMove<S>, written: &[SquareIndex]) -> Fit {
        match (mv.captured.count(), written) {
            (0 | 1, []) => Fit::Whole,
            (0 | 1, _) => Fit::None,
            (_, []) => Fit::Partial,
            _ => self.match_routes(rules, mv, written).fit,
        }
    }

    fn match_routes<'a>(
        &self,
        rules: &DraughtsRules<S>,
        mv: DraughtsMove<S>,
        written: &'a [SquareIndex],
    ) -> RouteMatcher<'a, S> {
        let mv = DraughtsMove { twin: 0, ..mv };
        let mut matcher = RouteMatcher {
            mv,
            written,
            passed: Vec::new(),
            rank: 0,
            fit: Fit::None,
            plainest: None,
            junctions: Junctions::default(),
        };
        CaptureGenerator::new(self, rules).follow(S::Bits::of(mv.from), &mut matcher);
        matcher
    }
}
