//! The commands that come through `enginecommand`.

use ugolki_core::{Game, Move, Settings, excerpt::excerpt};

use crate::{
    board::{Layout, jumped, number},
    session::Session,
};

/// CheckerBoard greys out a setting for which it gets this reply.
const UNKNOWN: &str = "?";
/// The reference promises 1024 bytes for a reply, but the GUI mostly has 256.
const LONGEST_REPLY: usize = 255;
/// The GUI's list has room for this many moves, and it writes past the end if it is given more.
const MOST_MOVES: usize = 28;
const ITALIAN: u32 = 22;

/// The reply, which is an error if the command was not carried out.
pub fn answer(session: &Session, command: &str) -> Result<String, String> {
    let (verb, rest) = first_word(command);
    let (name, value) = first_word(rest);
    let layout = session.layout;
    let title = format!("Ugolki {} ({})", env!("CARGO_PKG_VERSION"), layout.variant);
    let reply = match (verb, name) {
        ("name", _) => Ok(title),
        ("about", _) => Ok(format!("{title}\n\nAn engine for Corners, draughts and Halma")),
        ("get", "protocolversion") => Ok("2".into()),
        ("get", "gametype") => Ok(layout.game_type.to_string()),
        // The GUI knows the English rules itself, and three flying kings have more moves than it has room for.
        ("get", "movelist") if layout.game_type == ITALIAN => Ok(move_list(layout, value)),
        ("get", "hashsize") => Ok(session.state().hash_megabytes.to_string()),
        ("get", "searchthreads") => Ok(session.state().engine.options().threads.to_string()),
        ("get", "depth") => Ok(session.state().depth.to_string()),
        ("set", "hashsize") => set_option(session, "Hash", value),
        ("set", "searchthreads") => set_option(session, "Threads", value),
        ("set", "depth") => set_depth(session, value),
        ("set", "gamehist") => set_history(session, value),
        ("setoption", "name") => {
            let (name, value) = value.split_once(" value").unwrap_or((value, ""));
            set_option(session, name.trim(), value.trim())
        }
        _ => Err(UNKNOWN.into()),
    };
    reply.map_err(|cause| cause.chars().take(LONGEST_REPLY).collect())
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn set_option(session: &Session, name: &str, value: &str) -> Result<String, String> {
    if name.eq_ignore_ascii_case(ugolki_core::engine::VARIANT_OPTION) {
        return Err("each variant has a DLL of its own".into());
    }
    let mut state = session.state();
    state.engine.set_option(name, value).map_err(|error| error.to_string())?;
    if name.eq_ignore_ascii_case("Hash") {
        state.hash_megabytes = value.parse().unwrap_or(state.hash_megabytes);
    }
    if let Some(note) = state.engine.take_notes(session.layout.variant).pop() {
        return Err(note);
    }
    Ok(format!("{name} is set"))
}

fn set_depth(session: &Session, value: &str) -> Result<String, String> {
    let depth =
        value.parse().map_err(|_| format!("depth takes a number of plies, not '{}'", excerpt(value)))?;
    session.state().depth = depth;
    Ok("depth is set".into())
}

/// Reads a FEN, and the moves since.
fn set_history(session: &Session, text: &str) -> Result<String, String> {
    session.state().history = None;
    let (fen, moves) = first_word(text);
    let mut game = Game::from_fen(session.layout.variant, Settings::default(), fen)
        .map_err(|error| error.to_string())?;
    for mv in moves.split_whitespace() {
        game.play(mv).map_err(|error| error.to_string())?;
    }
    session.state().history = Some(game);
    Ok("gamehist is set".into())
}

/// A position that the rules refuse has no moves. CheckerBoard sends one to learn whether this command is known.
fn move_list(layout: Layout, fen: &str) -> String {
    const LONGEST_LIST: usize = 1000;
    let mut entries = String::new();
    let mut count = 0;
    if let Ok(game) = Game::from_fen(layout.variant, Settings::default(), fen) {
        for mv in game.legal_moves().iter().take(MOST_MOVES) {
            let entry = list_entry(layout, &game, mv);
            if entries.len() + entry.len() <= LONGEST_LIST {
                entries += &entry;
                count += 1;
            }
        }
    }
    if count == 0 { "movelist 0".into() } else { format!("movelist {count},{entries}") }
}

fn list_entry(layout: Layout, game: &Game, mv: &Move) -> String {
    let described = layout.describe(game, mv);
    let mut fields = vec![described.jumps, described.old_piece, described.new_piece];
    fields.extend([number(mv.start()), number(mv.end())]);
    for (index, square) in jumped(mv).enumerate() {
        fields.extend([number(mv.path()[index + 1]), number(square), described.captured_pieces[index]]);
    }
    let fields: Vec<String> = fields.iter().map(i32::to_string).collect();
    fields.join(",") + ";"
}
