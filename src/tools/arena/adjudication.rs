//! Ends a game early when the engines' own scores say how it will end, or when it goes nowhere.

use ugolki_core::{
    record::GameResult,
    rules::{Color, Game},
    search::Score,
};

use super::key_value;

/// Pool and antidraughts have no count for most king endings, and a side that thinks it is ahead can avoid repetition for ever.
const STALLED_PLIES: usize = 200;

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Adjudication {
    resign: Option<Rule>,
    draw: Option<Rule>,
    /// The moves after which a game is drawn, the opening's included.
    #[serde(skip_serializing_if = "Option::is_none")]
    most_moves: Option<u32>,
}

/// The rule of `--resign` or of `--draw`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
struct Rule {
    /// How many of a side's scores in a row must agree.
    moves: usize,
    cp: u32,
    /// For a draw: the moves that must have been played.
    after_move: u32,
    /// For resigning: whether the winner must agree.
    two_sided: bool,
}

impl Adjudication {
    /// Reads the words of `--resign` and of `--draw`. No words, or 0 moves, mean no such rule.
    pub fn parse(resign: &[String], draw: &[String], most_moves: u32) -> Result<Self, String> {
        Ok(Self {
            most_moves: (most_moves > 0).then_some(most_moves),
            resign: Rule::parse(resign, "twosided").map_err(|cause| format!("--resign: {cause}"))?,
            draw: Rule::parse(draw, "movenumber").map_err(|cause| format!("--draw: {cause}"))?,
        })
    }

    /// `scores` holds White's and Black's, each from its own side, with `None` for a move without one.
    pub(super) fn verdict(&self, game: &Game, scores: &[Vec<Option<Score>>; 2]) -> Option<GameResult> {
        let holds = |rule: Rule, color: Color, test: fn(i64, i64) -> bool| {
            let latest = scores[color.index()].iter().rev().take(rule.moves).flatten();
            latest.filter(|&&score| test(worth(score), rule.cp.into())).count() == rule.moves
        };
        let resigns = |&color: &Color| {
            self.resign.is_some_and(|rule| {
                holds(rule, color, |score, cp| score <= -cp)
                    && (!rule.two_sided || holds(rule, !color, |score, cp| score >= cp))
            })
        };
        let is_drawn = self.draw.is_some_and(|rule| {
            // A capture or a man's move restarts the count. A race has no move that cannot be taken back.
            let is_settled = game.variant().is_race() || game.reversible_plies() / 2 >= rule.moves;
            is_settled
                && game.move_number() > rule.after_move
                && Color::BOTH.into_iter().all(|color| holds(rule, color, |score, cp| score.abs() <= cp))
        });
        let is_long = self.most_moves.is_some_and(|moves| game.plies() / 2 >= moves as usize);
        let is_stalled =
            is_long || game.reversible_plies() >= STALLED_PLIES || game.plies() >= Game::MAX_PLIES;
        let loser = Color::BOTH.into_iter().find(resigns);
        match loser {
            Some(loser) => Some(GameResult::Win(!loser)),
            None if is_drawn || is_stalled => Some(GameResult::Draw),
            None => None,
        }
    }
}

/// A proven result lies beyond every threshold.
fn worth(score: Score) -> i64 {
    match score {
        Score::Cp(cp) => cp.into(),
        Score::Win(_) => i64::MAX,
        Score::Loss(_) => -i64::MAX,
    }
}

impl Rule {
    fn parse(given: &[String], extra_key: &str) -> Result<Option<Self>, String> {
        if given.is_empty() {
            return Ok(None);
        }
        let mut rule = Self { moves: 1, cp: 0, after_move: 0, two_sided: false };
        let mut cp = None;
        for word in given {
            match key_value::split(word)? {
                (key @ "movecount", value) => rule.moves = key_value::positive(key, value)? as usize,
                (key @ "score", value) => cp = Some(key_value::whole(key, value)?),
                (key, _) if key != extra_key => {
                    return Err(key_value::unknown(key, &format!("movecount, score and {extra_key}")));
                }
                (key @ "twosided", value) => {
                    rule.two_sided =
                        value.parse().map_err(|_| key_value::bad_value(key, value, "true or false"))?;
                }
                (key, value) => rule.after_move = key_value::whole(key, value)?,
            }
        }
        rule.cp = cp.ok_or("it needs score=, in hundredths of a move")?;
        Ok(Some(rule))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

    use super::*;
    use ugolki_core::rules::Settings;

    #[test]
    fn kings_that_wander_for_a_hundred_moves_are_drawn() {
        let mut game =
            Game::from_fen("pool".parse().unwrap(), Settings::default(), "B:WK29,K21:BK4,K12").unwrap();
        let verdict = |game: &Game| Adjudication::default().verdict(game, &Default::default());
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..200 {
            assert_eq!(verdict(&game), None);
            let mut moves = game.legal_moves();
            moves.shuffle(&mut rng);
            let mut sequels = moves.iter().map(|mv| {
                let mut next = game.clone();
                next.play(&mv).unwrap();
                next
            });
            let is_quiet = |next: &Game| next.legal_moves().iter().all(|mv| mv.as_str().contains('-'));
            game = sequels.find(|next| next.outcome().is_none() && is_quiet(next)).unwrap();
        }
        assert_eq!(verdict(&game), Some(GameResult::Draw));
    }
}
