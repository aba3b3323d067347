//! Analyses a position or chooses a move, as the limits and the options ask, on the calling thread.

use super::{
    analysis::Analysis, analyst::Analyst, choice::choose_move, options::Options, request::SearchRequest,
};
use crate::rules::{Move, Settings, Variant};

/// An engine without a thread of its own. It keeps what it has learnt between searches.
#[derive(Default)]
pub struct Player {
    analyst: Option<Analyst>,
}

impl Player {
    pub fn think(&mut self, request: &SearchRequest) -> Analysis {
        let SearchRequest { game, limits, options, .. } = *request;
        let moves: Vec<Move> =
            limits.search_moves.iter().filter_map(|text| game.parse_move(text).ok()).collect();
        if moves.is_empty() && !limits.search_moves.is_empty() && !game.legal_moves().is_empty() {
            return Analysis::default();
        }
        let request = &SearchRequest { moves: &moves, ..*request };
        let analyst = self.analyst(game.variant(), game.settings(), options);
        if options.analyse_mode || limits.is_analysis() {
            analyst.analyse(request)
        } else {
            choose_move(analyst, request)
        }
    }

    /// Forgets all that earlier searches have found.
    pub fn forget(&mut self, options: &Options) {
        if let Some(analyst) = &mut self.analyst {
            analyst.forget();
        }
        options.tt.clear();
    }

    /// The analyst for these rules. Scores found under other rules are wrong under these, so a new analyst
    /// gets an empty table.
    pub fn analyst(&mut self, variant: Variant, settings: Settings, options: &Options) -> &mut Analyst {
        self.analyst.take_if(|analyst| !analyst.suits(variant, settings, &options.evaluation));
        self.analyst.get_or_insert_with(|| {
            options.tt.clear();
            Analyst::new(variant, settings, &options.evaluation)
        })
    }
}
