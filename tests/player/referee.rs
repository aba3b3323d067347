//! A second, plain statement of the moves of Corners, which shares no code with the engine.

type Square = (i32, i32);

#[derive(Clone)]
pub struct Board {
    ours: Vec<Square>,
    theirs: Vec<Square>,
    white_to_move: bool,
}

#[derive(Clone, Copy)]
pub struct Move {
    from: Square,
    to: Square,
    /// By the shortest route; 0 for a step.
    pub hops: u32,
}

impl Move {
    pub fn ends(self) -> String {
        let name = |(file, rank): Square| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
        name(self.from) + &name(self.to)
    }
}

pub fn in_target(white: bool, (file, rank): Square) -> bool {
    if white { file >= 5 && rank >= 5 } else { file <= 2 && rank <= 2 }
}

impl Board {
    pub fn read(fen: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut board = Self { ours: Vec::new(), theirs: Vec::new(), white_to_move: fields[1] == "w" };
        for (row, rank) in fields[0].rsplit('/').zip(0..) {
            let mut file = 0;
            for sign in row.chars() {
                if sign.is_alphabetic() {
                    let is_ours = sign.is_uppercase() == board.white_to_move;
                    if is_ours { &mut board.ours } else { &mut board.theirs }.push((file, rank));
                }
                file += sign.to_digit(10).unwrap_or(1) as i32;
            }
        }
        board
    }

    pub fn moves(&self) -> Vec<Move> {
        const WAYS: [Square; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let taken = |square: Square| self.ours.contains(&square) || self.theirs.contains(&square);
        let free =
            |square: Square| (0..8).contains(&square.0) && (0..8).contains(&square.1) && !taken(square);
        let mut moves = Vec::new();
        for &from in &self.ours {
            let steps = WAYS.map(|(x, y)| (from.0 + x, from.1 + y)).into_iter().filter(|&to| free(to));
            moves.extend(steps.map(|to| Move { from, to, hops: 0 }));
            let mut chains = vec![Move { from, to: from, hops: 0 }];
            let mut next = 0;
            while let Some(&Move { to: at, hops, .. }) = chains.get(next) {
                for (x, y) in WAYS {
                    let to = (at.0 + 2 * x, at.1 + 2 * y);
                    if taken((at.0 + x, at.1 + y)) && free(to) && chains.iter().all(|chain| chain.to != to) {
                        chains.push(Move { from, to, hops: hops + 1 });
                    }
                }
                next += 1;
            }
            moves.extend(&chains[1..]);
        }
        moves
    }

    /// The moves after which no man is `misplaced` within `count` moves, whatever the replies.
    pub fn forcing_moves(&self, count: usize, misplaced: fn(bool, Square) -> bool) -> Vec<Move> {
        self.moves().into_iter().filter(|&mv| self.forces(mv, count, misplaced)).collect()
    }

    fn forces(&self, mv: Move, count: usize, misplaced: fn(bool, Square) -> bool) -> bool {
        let next = self.play(mv);
        let left = next.theirs.iter().filter(|&&man| misplaced(self.white_to_move, man)).count();
        let is_met = |reply| {
            let board: Self = next.play(reply);
            let opponent_is_done = board.theirs.iter().all(|&man| in_target(next.white_to_move, man));
            !opponent_is_done && board.moves().into_iter().any(|mv| board.forces(mv, count - 1, misplaced))
        };
        left == 0 || left < count && next.moves().into_iter().all(is_met)
    }

    fn play(&self, mv: Move) -> Self {
        let moved = self.ours.iter().map(|&man| if man == mv.from { mv.to } else { man }).collect();
        Self { ours: self.theirs.clone(), theirs: moved, white_to_move: !self.white_to_move }
    }
}
