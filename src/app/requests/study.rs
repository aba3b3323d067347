//! A game as a tree of variations, to and from a record.

use serde::{Deserialize, Serialize};
use ugolki_core::{
    excerpt::excerpt,
    record::{Record, RecordedMove, SideLine},
    rules::Game,
};

use super::{
    Context, Failure, GameFields, RequestError, analysis::DeclaredEnding, games::GameState, view::Download,
};
use crate::{
    play::{Ending, Identity, Session, Shelf},
    text::{COACHS_LINE, say},
};

/// As deep as a record's side lines may be nested.
const DEEPEST: usize = 100;

/// One move. The first node is the start, and has none. Of the nodes with one parent, the first is the main line.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct StudyNode {
    /// The place of an earlier node.
    pub parent: usize,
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

/// A study as the page has it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub(super) struct Study {
    /// The rules, and the first position.
    line: GameFields,
    nodes: Vec<StudyNode>,
    /// The saved game that it was opened from.
    pub game: Option<u64>,
    /// How its main line ended, if the board does not show it.
    ending: Option<DeclaredEnding>,
    /// After how many plies it did. The moves that were tried from there on become a side line.
    ended_at: Option<usize>,
    title: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenStudy {
    game: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedStudy {
    game: GameState,
    nodes: Vec<StudyNode>,
    /// The game's fingerprint.
    seen: String,
    identity: Identity,
    /// How the game ended, if the board does not show it.
    ending: Option<DeclaredEnding>,
    annotator: Option<String>,
    /// The whole of the tag `Event`, which a list may shorten.
    title: Option<String>,
}

pub(super) fn open(context: &mut Context, OpenStudy { game: id }: OpenStudy) -> Result<OpenedStudy, Failure> {
    let session = context.games().load(id)?;
    Ok(OpenedStudy {
        game: GameState::of(id, &session, context.language),
        nodes: nodes_of(&session),
        seen: session.fingerprint().to_string(),
        identity: session.identity(),
        ending: session.declared().map(DeclaredEnding::from),
        annotator: session.tag("Annotator").map(String::from),
        title: session.tag("Event").map(String::from),
    })
}

fn nodes_of(session: &Session) -> Vec<StudyNode> {
    let record = session.to_record();
    let mut nodes = vec![StudyNode { comment: record.comment, ..StudyNode::default() }];
    add_line(&mut nodes, 0, &mut session.game().rewound(0), &record.moves, "");
    nodes
}

/// Adds a line after `parent`, whose position `game` is in.
fn add_line(
    nodes: &mut Vec<StudyNode>,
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
        nodes.push(StudyNode {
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
            add_line(nodes, parent, game, &line.moves, &line.comment);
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

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportStudy(Study);

pub(super) fn export(context: &mut Context, ExportStudy(study): ExportStudy) -> Result<Download, Failure> {
    let name = study.file_name();
    let text = study.into_export(context)?.to_record().to_string();
    Ok(Download { name, text })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SaveStudy {
    #[serde(flatten)]
    study: Study,
    /// That of the study which this board is saved as. A study that was opened is saved over itself without it.
    identity: Option<Identity>,
    /// The fingerprint of the study that may be replaced.
    seen: Option<String>,
    /// Whether to make a new study in any case.
    copy: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum SaveAnswer {
    Saved {
        game: u64,
        identity: Identity,
    },
    /// The study is in the library with other contents, so nothing was saved. With this `seen` it is replaced.
    Question {
        question: String,
        seen: String,
    },
}

pub(super) fn save(context: &mut Context, request: SaveStudy) -> Result<SaveAnswer, Failure> {
    let SaveStudy { study, identity, seen, copy } = request;
    let games = context.games();
    // Two windows must not both find that the study is new.
    let _turn = context.app.store.take_turn("study")?;
    let source = study.source(context);
    let is_copy = copy == Some(true);
    let target = match &source {
        _ if is_copy => None,
        Some(source) if source.shelf() == Shelf::Studies => study.game.filter(|&id| games.load(id).is_ok()),
        _ => saved_as(context, identity)?,
    };
    let Some(id) = target else {
        let identity = identity.filter(|_| !is_copy).unwrap_or_else(Identity::random);
        let mut session = study.into_session(source.as_ref())?;
        session.identify(identity);
        return Ok(SaveAnswer::Saved { game: games.save_new(&session)?, identity });
    };
    let saved = games.load(id)?;
    let session = study.into_session(Some(source.as_ref().unwrap_or(&saved)))?;
    if games.save_over(id, session, seen.and_then(|seen| seen.parse().ok()))? {
        return Ok(SaveAnswer::Saved { game: id, identity: saved.identity() });
    }
    let title = saved.tag("Event").map_or_else(|| format!("#{id}"), excerpt);
    let question = say!(context.language, "replace-question", title = title);
    Ok(SaveAnswer::Question { question, seen: saved.fingerprint().to_string() })
}

/// The number of the study that has this identity.
fn saved_as(context: &Context, identity: Option<Identity>) -> Result<Option<u64>, Failure> {
    let Some(identity) = identity else { return Ok(None) };
    let games = context.games().identities()?;
    let study = games.iter().find(|game| game.identity == identity && game.shelf == Shelf::Studies);
    Ok(study.map(|study| study.id))
}

impl Study {
    pub fn file_name(&self) -> String {
        match self.game {
            Some(id) => format!("ugolki-{id}.pdn"),
            None => "ugolki-study.pdn".into(),
        }
    }

    /// The board with every note, and with every tag of its source that is still true.
    pub fn into_export(self, context: &Context) -> Result<Session, Failure> {
        let source = self.source(context);
        let mut session = self.into_session(source.as_ref())?;
        if let Some(source) = &source {
            session.export_as(source);
        }
        Ok(session)
    }

    /// Another window may have removed it since.
    fn source(&self, context: &Context) -> Option<Session> {
        context.games().load_even_if_removed(self.game?).ok()
    }

    fn into_session(self, source: Option<&Session>) -> Result<Session, Failure> {
        let mut tree = Tree::of(self.nodes);
        if let Some(source) = source {
            tree.recover_unplayed(nodes_of(source));
        }
        let mut game = self.line.game()?;
        game.rewind(0);
        let mut moves = tree.line(tree.children[0].first().copied(), true, &mut game, 0)?;
        let mut ending = self.ending;
        match self.ended_at.filter(|&plies| plies < moves.len()) {
            None => {}
            // There is no move for a side line to repeat.
            Some(0) => ending = None,
            Some(plies) => {
                end_after(plies, &mut moves);
                game.rewind(plies);
            }
        }
        let mut record = Record::of_game(&game);
        record.moves = moves;
        record.comment = tree.nodes[0].comment.clone();
        if let Some(title) = self.title.filter(|title| !title.trim().is_empty()) {
            record.set_tag("Event", title);
        }
        Ok(Session::study(game, record, source, ending.map(Ending::from)))
    }
}

/// Ends a line after so many plies. PDN has no place for the rest but a side line that repeats the last move.
fn end_after(plies: usize, moves: &mut Vec<RecordedMove>) {
    let last = plies - 1;
    let mut rest = vec![RecordedMove { text: moves[last].text.clone(), ..RecordedMove::default() }];
    rest.extend(moves.drain(plies..));
    moves[last].side_lines.push(SideLine { comment: String::new(), moves: rest });
}

struct Tree {
    nodes: Vec<StudyNode>,
    children: Vec<Vec<usize>>,
}

impl Tree {
    fn of(mut nodes: Vec<StudyNode>) -> Self {
        if nodes.is_empty() {
            nodes.push(StudyNode::default());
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
    fn recover_unplayed(&mut self, opened: Vec<StudyNode>) {
        let main_end = self.onward(Some(0)).last();
        let mut places: Vec<Option<usize>> = Vec::new();
        let mut is_paired = vec![false; self.nodes.len()];
        for old in opened {
            // Side lines may begin with the same move, and then pair off in their order.
            let is_same = |child: &usize| self.nodes[*child].text == old.text && !is_paired[*child];
            let place = match places.get(old.parent) {
                None => Some(0),
                Some(parent) => parent.and_then(|parent| self.children[parent].iter().copied().find(is_same)),
            };
            places.push(place);
            if let Some(place) = place {
                is_paired[place] = true;
            }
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
            return Err(RequestError::TooDeep { most: DEEPEST }.into());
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
            let comment = if leads && node.preface != COACHS_LINE {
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
