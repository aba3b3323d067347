//! A game as a tree of variations, to and from a record.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ugolki_core::{
    record::{Record, RecordedMove, SideLine},
    rules::Game,
};

use super::{
    Answered, AppError, Visit, games,
    request::{Line, Saved},
};
use crate::{api::Failure, play::Session};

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
    /// Moves from this position that begin with one that is not legal. The page has them as words in `comment`.
    #[serde(skip)]
    unplayed: Vec<SideLine>,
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
    Ok(json!({
        "game": games::describe(visit, id, &session),
        "nodes": nodes_of(&session),
        "seen": session.fingerprint().to_string(),
        "annotator": session.tag("Annotator"),
    }))
}

fn nodes_of(session: &Session) -> Vec<Node> {
    let record = session.to_record();
    let mut nodes = vec![Node { comment: record.comment, ..Node::default() }];
    plant(&mut nodes, 0, &mut session.game().rewound(0), &record.moves, "");
    nodes
}

/// Adds a line after `parent`, whose position `game` is in.
fn plant(
    nodes: &mut Vec<Node>,
    mut parent: usize,
    game: &mut Game,
    moves: &[RecordedMove],
    mut preface: &str,
) {
    let mut forks = Vec::new();
    for (index, written) in moves.iter().enumerate() {
        let Some(mv) = game.parse_move(&written.text).ok().filter(|mv| game.play(mv).is_ok()) else {
            let rest = SideLine { comment: preface.into(), moves: moves[index..].to_vec() };
            let node = &mut nodes[parent];
            node.comment = format!("{} {}", node.comment, as_words(&rest)).trim().into();
            node.unplayed.push(rest);
            break;
        };
        let comment = written.comment.clone();
        let marks = written.nags.clone();
        nodes.push(Node {
            parent,
            text: mv.to_string(),
            comment,
            marks,
            preface: std::mem::take(&mut preface).into(),
            unplayed: Vec::new(),
        });
        forks.push((parent, &written.side_lines));
        parent = nodes.len() - 1;
    }
    // The whole line comes first, since a side line may begin with the same moves.
    for (parent, side_lines) in forks.into_iter().rev() {
        game.undo();
        for line in side_lines.iter() {
            plant(nodes, parent, game, &line.moves, &line.comment);
        }
    }
}

fn as_words(line: &SideLine) -> String {
    let mut words = vec![line.comment.clone()];
    for mv in &line.moves {
        words.push(mv.text.clone() + &mv.marks());
        words.push(mv.comment.clone());
        words.extend(mv.side_lines.iter().map(as_words));
    }
    words.retain(|word| !word.is_empty());
    format!("({})", words.join(" "))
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
        let source = self.game.and_then(|id| visit.games().load(id).ok());
        let mut tree = Tree::of(self.nodes);
        if let Some(source) = &source {
            tree.recover_unplayed(nodes_of(source));
        }
        let mut game = self.line.game()?;
        game.rewind(0);
        let moves = tree.line(tree.children[0].first().copied(), true, &mut game, 0)?;
        let mut record = Record::of_game(&game);
        record.moves = moves;
        record.comment = tree.nodes[0].comment.clone();
        if let Some(title) = self.title.filter(|title| !title.trim().is_empty()) {
            record.set_tag("Event", title);
        }
        Ok(Session::study(game, record, source.as_ref()))
    }
}

struct Tree {
    nodes: Vec<Node>,
    children: Vec<Vec<usize>>,
}

impl Tree {
    fn of(mut nodes: Vec<Node>) -> Self {
        if nodes.is_empty() {
            nodes.push(Node::default());
        }
        let mut children = vec![Vec::new(); nodes.len()];
        for (place, node) in nodes.iter().enumerate().filter(|(place, node)| node.parent < *place) {
            children[node.parent].push(place);
        }
        Self { nodes, children }
    }

    /// `first`, and the rest of its line.
    fn onward(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&place| self.children[place].first().copied())
    }

    /// Makes moves again of the words that stood for them when `opened` went to the page, if nobody has changed those.
    fn recover_unplayed(&mut self, opened: Vec<Node>) {
        let main_end = self.onward(Some(0)).last();
        let mut places: Vec<Option<usize>> = Vec::new();
        for old in opened {
            let is_same = |child: &usize| self.nodes[*child].text == old.text;
            let place = match places.get(old.parent) {
                None => Some(0),
                Some(parent) => parent.and_then(|parent| self.children[parent].iter().copied().find(is_same)),
            };
            places.push(place);
            // The main line has to stay legal.
            let Some(place) = place.filter(|_| place != main_end) else { continue };
            let node = &mut self.nodes[place];
            for line in old.unplayed {
                // At the end of a line there is no move to be an alternative to, so they can only carry it on.
                let has_room =
                    !self.children[place].is_empty() || (node.unplayed.is_empty() && line.comment.is_empty());
                if has_room && let Some((before, after)) = node.comment.rsplit_once(&as_words(&line)) {
                    node.comment = [before.trim_end(), after].concat().trim().into();
                    node.unplayed.push(line);
                }
            }
        }
    }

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
        let mut moves = Vec::new();
        for place in self.onward(first) {
            let node = &self.nodes[place];
            let mut side_lines = Vec::new();
            for &sibling in self.children[node.parent].iter().skip(1).filter(|_| leads) {
                let fork = game.plies();
                let moves = self.line(Some(sibling), false, game, depth + 1)?;
                side_lines.push(SideLine { comment: self.nodes[sibling].preface.clone(), moves });
                game.rewind(fork);
            }
            if leads {
                side_lines.extend_from_slice(&self.nodes[node.parent].unplayed);
            }
            game.play(&node.text)?;
            // Only a side line has a place for words before its move.
            let comment = if leads {
                format!("{} {}", node.preface, node.comment).trim().into()
            } else {
                node.comment.clone()
            };
            moves.push(RecordedMove {
                text: game.recorded_move(game.plies() - 1),
                comment,
                nags: node.marks.clone(),
                side_lines,
                ..RecordedMove::default()
            });
            if self.children[place].is_empty() {
                moves.extend(node.unplayed.iter().flat_map(|line| line.moves.clone()));
            }
            leads = true;
        }
        Ok(moves)
    }
}
