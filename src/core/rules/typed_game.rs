//! A game's positions and moves in their concrete types, and the object-safe view of them.

use std::{any::Any, sync::atomic::AtomicBool};

use super::{
    Board, Color, Move, MoveError, Notation, Outcome, Piece, Reason, RulesError, Square, Track, perft::perft,
};

/// A game whose type of position is known when it is compiled.
#[derive(Clone)]
pub struct TypedGame<P: Notation> {
    pub rules: P::Rules,
    /// Each earlier position, with the move played in it.
    pub past: Vec<(P, P::Move)>,
    pub now: P,
}

impl<P: Notation> TypedGame<P> {
    pub fn new(rules: P::Rules, fen: Option<&str>) -> Result<Self, RulesError> {
        let now = match fen {
            None => P::start(&rules),
            Some(text) => {
                P::read(&rules, text).map_err(|cause| RulesError::BadPosition { text: text.into(), cause })?
            }
        };
        Ok(Self { rules, past: Vec::new(), now })
    }

    pub fn read_move(&self, text: &str) -> Result<P::Move, RulesError> {
        if let Some(Outcome { reason, .. }) = self.now.outcome(&self.rules) {
            return Err(RulesError::GameOver { text: text.into(), reason });
        }
        self.now
            .read_move(&self.rules, text)
            .map_err(|cause| RulesError::IllegalMove { text: text.into(), cause })
    }

    /// The same move in its concrete type, if it is legal here.
    pub fn find(&self, mv: &Move) -> Option<P::Move> {
        if self.now.verdict(&self.rules).is_some() {
            return None;
        }
        // A move from another position or variant may have the number of a different one here.
        let found = self.unpack(&self.now, mv.packed)?;
        self.now.describe(&self.rules, found).has_effect_of(mv).then_some(found)
    }

    /// Like [`Self::find`], but it says why a move is not legal.
    fn require(&self, mv: &Move) -> Result<P::Move, RulesError> {
        self.find(mv).ok_or_else(|| {
            let text = mv.to_string();
            match self.now.outcome(&self.rules) {
                Some(Outcome { reason, .. }) => RulesError::GameOver { text, reason },
                None => RulesError::IllegalMove { text, cause: MoveError::OtherPosition },
            }
        })
    }

    pub fn push(&mut self, mv: P::Move) {
        self.past.push((self.now, mv));
        self.now = self.now.play(mv);
    }

    /// Describes a legal move, and the packed moves that follow it.
    pub fn describe_line(&self, first: P::Move, replies: &[u16]) -> Vec<Move> {
        let mut position = self.now;
        let mut next = Some(first);
        let mut replies = replies.iter();
        let mut described = Vec::with_capacity(replies.len() + 1);
        while let Some(mv) = next {
            described.push(position.describe(&self.rules, mv));
            position = position.play(mv);
            next = replies.next().and_then(|&packed| self.unpack(&position, packed));
        }
        described
    }

    /// Not inlined, since it holds a whole move generator.
    #[inline(never)]
    fn unpack(&self, position: &P, packed: u16) -> Option<P::Move> {
        position.unpack(&self.rules, packed)
    }

    /// A draw that a player could claim now.
    fn claimable_draw(&self) -> Option<Reason> {
        if P::repetitions_to_draw(&self.rules).is_some_and(|needed| self.occurrences() >= needed) {
            return Some(Reason::Repetition);
        }
        self.now.is_counted_draw(&self.rules).then_some(Reason::CountedDraw)
    }

    /// How often the present position has arisen.
    fn occurrences(&self) -> usize {
        let key = self.now.key(&self.rules);
        let recent = self.past.iter().rev().take(self.now.reversible_plies());
        1 + recent.filter(|(position, _)| position.key(&self.rules) == key).count()
    }

    fn first(&self) -> &P {
        self.past.first().map_or(&self.now, |(position, _)| position)
    }
}

/// What [`super::Game`] needs of a [`TypedGame`], whatever its game.
pub(crate) trait AnyGame: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyGame>;
    fn fen(&self) -> String;
    fn start_fen(&self) -> String;
    fn start_move_number(&self) -> u32;
    fn start_reversible_plies(&self) -> usize;
    fn turn(&self) -> Color;
    fn first_player(&self) -> Color;
    fn move_number(&self) -> u32;
    fn plies(&self) -> usize;
    fn reversible_plies(&self) -> usize;
    fn outcome(&self) -> Option<Outcome>;
    fn legal_moves(&self) -> Vec<Move>;
    fn history(&self) -> Vec<Move>;
    fn last_move(&self) -> Option<Move>;
    fn recorded_move(&self, ply: usize) -> String;
    fn parse_move(&self, text: &str) -> Result<Move, RulesError>;
    fn readings(&self, text: &str) -> Vec<Move>;
    fn play(&mut self, text: &str) -> Result<(), RulesError>;
    fn check(&self, mv: &Move) -> Result<(), RulesError>;
    fn make(&mut self, mv: &Move) -> Result<(), RulesError>;
    fn undo(&mut self) -> bool;
    fn board(&self) -> Board;
    fn fen_of(&self, pieces: &dyn Fn(Square) -> Option<Piece>, turn: Color, move_number: u32) -> String;
    fn track(&self, color: Color) -> Option<Track>;
    fn sides_have_passed(&self) -> bool;
    fn is_mirrored(&self) -> bool;
    fn perft(&self, depth: u32, stop: &AtomicBool) -> u64;
}

impl<P: Notation> AnyGame for TypedGame<P> {
    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn fen(&self) -> String {
        self.now.write(&self.rules)
    }

    fn start_fen(&self) -> String {
        self.first().write(&self.rules)
    }

    fn start_move_number(&self) -> u32 {
        self.first().move_number()
    }

    fn start_reversible_plies(&self) -> usize {
        self.first().reversible_plies()
    }

    fn turn(&self) -> Color {
        self.now.turn()
    }

    fn first_player(&self) -> Color {
        P::start(&self.rules).turn()
    }

    fn move_number(&self) -> u32 {
        self.now.move_number()
    }

    fn plies(&self) -> usize {
        self.past.len()
    }

    fn reversible_plies(&self) -> usize {
        self.now.reversible_plies()
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(outcome) = self.now.outcome(&self.rules) {
            return Some(outcome);
        }
        let reason = self.claimable_draw()?;
        Some(Outcome { winner: None, reason })
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.now.legal_moves(&self.rules);
        // Plain numbers are quick to sort, and the sort is compiled once for all boards.
        let key = |(index, &mv): (usize, &P::Move)| (P::place_in_list(mv) << 16 | index) as u32;
        let mut order: Vec<u32> = moves.iter().enumerate().map(key).collect();
        order.sort_unstable();
        order.iter().map(|&key| self.now.describe(&self.rules, moves[(key & 0xFFFF) as usize])).collect()
    }

    fn history(&self) -> Vec<Move> {
        self.past.iter().map(|(position, mv)| position.describe(&self.rules, *mv)).collect()
    }

    fn last_move(&self) -> Option<Move> {
        self.past.last().map(|(position, mv)| position.describe(&self.rules, *mv))
    }

    fn recorded_move(&self, ply: usize) -> String {
        let (position, mv) = &self.past[ply];
        position.record(&self.rules, *mv)
    }

    fn parse_move(&self, text: &str) -> Result<Move, RulesError> {
        self.read_move(text).map(|mv| self.now.describe(&self.rules, mv))
    }

    fn readings(&self, text: &str) -> Vec<Move> {
        let is_over = self.now.outcome(&self.rules).is_some();
        let readings = if is_over { Vec::new() } else { self.now.readings(&self.rules, text) };
        readings.into_iter().map(|mv| self.now.describe(&self.rules, mv)).collect()
    }

    fn play(&mut self, text: &str) -> Result<(), RulesError> {
        let mv = self.read_move(text)?;
        self.push(mv);
        Ok(())
    }

    fn check(&self, mv: &Move) -> Result<(), RulesError> {
        self.require(mv)?;
        Ok(())
    }

    fn make(&mut self, mv: &Move) -> Result<(), RulesError> {
        let found = self.require(mv)?;
        self.push(found);
        Ok(())
    }

    fn undo(&mut self) -> bool {
        let Some((position, _)) = self.past.pop() else { return false };
        self.now = position;
        true
    }

    fn board(&self) -> Board {
        self.now.board(&self.rules)
    }

    fn fen_of(&self, pieces: &dyn Fn(Square) -> Option<Piece>, turn: Color, move_number: u32) -> String {
        P::arranged(&self.rules, pieces, turn, move_number).write(&self.rules)
    }

    fn track(&self, color: Color) -> Option<Track> {
        self.now.track(&self.rules, color)
    }

    fn sides_have_passed(&self) -> bool {
        self.now.sides_have_passed()
    }

    fn is_mirrored(&self) -> bool {
        self.now.is_mirrored()
    }

    fn perft(&self, depth: u32, stop: &AtomicBool) -> u64 {
        perft(&self.now, &self.rules, depth, stop)
    }
}
