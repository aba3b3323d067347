//! A game as a tree of variations, to and from a record.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Answered, AppError, Visit, games,
    request::{Line, Saved},
};
use crate::{
    api::Failure,
    play::Session,
    record::{Record, RecordedMove, SideLine},
    rules::Game,
};

/// As deep as a record's side lines may be nested.
const DEEPEST: usize = 100;

/// One move. The first node is the start, and has none. Of the nodes with one parent, the first is the main line.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    /// The place of an earlier node.
    parent: usize,
    text: String,
    comment: String,
    /// As PDN numbers them.
    marks: Vec<u8>,
    /// The comment that opens its side line.
    preface: String,
}

#[derive(Deserialize)]
pub(super) struct Study {
    /// The rules, and the first position.
    line: Line,
    nodes: Vec<Node>,
    /// The saved game that it was opened from, and that game's fingerprint at the time.
    game: Option<u64>,
    seen: Option<String>,
    title: Option<String>,
}

pub(super) fn open(visit: &Visit, Saved { game: id }: Saved) -> Answered {
    let session = visit.games().load(id)?;
    let (mut start, record) = (session.game().rewound(0), session.to_record());
    let mut nodes = vec![Node { comment: record.comment.clone(), ..Node::default() }];
    plant(&mut nodes, 0, &mut start, &record.moves, "");
    Ok(json!({
        "game": games::describe(visit, id, &session),
        "nodes": nodes,
        "seen": session.fingerprint().to_string(),
        "annotator": session.tag("Annotator"),
    }))
}

/// Adds a line after `parent`, whose position `game` is in. A record's side lines are not checked when it is read,
/// so from a move that is not legal they stay as words.
fn plant(
    nodes: &mut Vec<Node>,
    mut parent: usize,
    game: &mut Game,
    moves: &[RecordedMove],
    mut preface: &str,
) {
    let mut forks = Vec::new();
    for (index, written) in moves.iter().enumerate() {
        let Some(mv) = game.parse_move(&written.text).ok().filter(|mv| game.make(mv).is_ok()) else {
            let words = format!("{} ({})", nodes[parent].comment, as_words(preface, &moves[index..]));
            nodes[parent].comment = words.trim().into();
            break;
        };
        let (comment, marks) = (written.comment.clone(), written.nags.clone());
        nodes.push(Node {
            parent,
            text: mv.to_string(),
            comment,
            marks,
            preface: std::mem::take(&mut preface).into(),
        });
        forks.push((parent, &written.side_lines));
        parent = nodes.len() - 1;
    }
    // The whole line comes first, since a side line may begin with the same moves.
    for (parent, side_lines) in forks.into_iter().rev() {
        game.undo();
        side_lines.iter().for_each(|line| plant(nodes, parent, game, &line.moves, &line.comment));
    }
}

fn as_words(preface: &str, moves: &[RecordedMove]) -> String {
    let words = moves.iter().flat_map(|mv| {
        let lines = mv.side_lines.iter().map(|line| format!("({})", as_words(&line.comment, &line.moves)));
        [mv.text.clone() + &mv.marks(), mv.comment.clone()].into_iter().chain(lines)
    });
    [preface.into()]
        .into_iter()
        .chain(words)
        .filter(|word: &String| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) fn export(visit: &Visit, study: Study) -> Answered {
    Ok(json!({ "name": "ugolki-study.pdn", "text": study.into_session(visit)?.to_record().to_string() }))
}

pub(super) fn save(visit: &Visit, study: Study) -> Answered {
    let opened = study.game.zip(study.seen.as_deref().and_then(|seen| seen.parse().ok()));
    Ok(json!({ "game": visit.games().save_study(&study.into_session(visit)?, opened)? }))
}

impl Study {
    fn into_session(self, visit: &Visit) -> Result<Session, Failure> {
        let mut tree = Tree { nodes: &self.nodes, children: vec![Vec::new(); self.nodes.len().max(1)] };
        for (place, node) in
            self.nodes.iter().enumerate().skip(1).filter(|(place, node)| node.parent < *place)
        {
            tree.children[node.parent].push(place);
        }
        let mut game = self.line.game()?;
        game.rewind(0);
        let moves = tree.line(tree.children[0].first().copied(), true, &mut game, 0)?;
        let mut record = Record::of_game(&game);
        (record.moves, record.comment) =
            (moves, self.nodes.first().map(|start| start.comment.clone()).unwrap_or_default());
        let source = self.game.and_then(|id| visit.games().load(id).ok());
        self.title
            .into_iter()
            .filter(|title| !title.trim().is_empty())
            .for_each(|title| record.set_tag("Event", title));
        Ok(Session::study(game, record, source.as_ref()))
    }
}

struct Tree<'a> {
    nodes: &'a [Node],
    children: Vec<Vec<usize>>,
}

impl Tree<'_> {
    /// Plays the line that begins with `first`, whose siblings are its side lines if it `leads` them.
    fn line(
        &self,
        first: Option<usize>,
        mut leads: bool,
        game: &mut Game,
        depth: usize,
    ) -> Result<Vec<RecordedMove>, Failure> {
        if depth > DEEPEST {
            return Err(AppError::TooDeep { most: DEEPEST }.into());
        }
        let (plies, mut moves) = (game.plies(), Vec::new());
        for place in std::iter::successors(first, |&place| self.children[place].first().copied()) {
            let (node, mut side_lines) = (&self.nodes[place], Vec::new());
            for &sibling in self.children[node.parent].iter().skip(1).filter(|_| leads) {
                let fork = game.plies();
                let moves = self.line(Some(sibling), false, game, depth + 1)?;
                side_lines.push(SideLine { comment: self.nodes[sibling].preface.clone(), moves });
                game.rewind(fork);
            }
            game.play(&node.text)?;
            // Only a side line has a place for words before its move.
            let comment = if leads {
                format!("{} {}", node.preface, node.comment).trim().into()
            } else {
                node.comment.clone()
            };
            moves.push(RecordedMove {
                comment,
                nags: node.marks.clone(),
                side_lines,
                ..RecordedMove::default()
            });
            leads = true;
        }
        moves.iter_mut().zip(game.recorded_moves().drain(plies..)).for_each(|(mv, text)| mv.text = text);
        Ok(moves)
    }
}
