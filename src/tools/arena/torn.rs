//! Recognises a half-written last game, which a killed match leaves, and tells it from text that a person has
//! added.
//!
//! The proof is to read the end with the usual reader and write it again: it must be the beginning of a
//! game just as we would have written it.

use ugolki_core::{
    record::{Assumed, BOOK, Games, Reader, Record, RecordedMove, without_zeros},
    rules::Game,
};

use super::{Plan, tags};

/// How many of a file's last bytes are a torn write of this match.
pub(super) fn length(ending: &[u8], plan: &Plan) -> Option<usize> {
    let written = without_zeros(ending);
    let last_game = written.windows(3).rposition(|bytes| bytes == b"\n\n[").map_or(0, |index| index + 2);
    if text_of(&written[last_game..]).is_some_and(|text| is_torn(text, plan)) {
        return Some(ending.len() - last_game);
    }
    written.ends_with(b"\n\n").then_some(ending.len() - written.len())
}

/// The cut may fall within a letter.
fn text_of(bytes: &[u8]) -> Option<&str> {
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => str::from_utf8(&bytes[..error.valid_up_to()]).ok(),
        text => text.ok(),
    }
}

fn is_torn(text: &str, plan: &Plan) -> bool {
    let opening = tags::first_line(plan);
    if !text.starts_with(&opening) {
        return !text.is_empty() && opening.starts_with(text);
    }
    match text.split_once("\n\n") {
        _ if text.contains('\r') => false,
        Some((tags, moves)) => are_our_tags(tags) && are_our_first_moves(tags, moves, &plan.start),
        None => text.rsplit_once('\n').is_some_and(|(tags, cut)| {
            let has_all_tags = tags.contains("\n[Result ");
            are_our_tags(tags) && (cut.is_empty() || (cut.starts_with('[') && !has_all_tags))
        }),
    }
}

fn are_our_tags(tags: &str) -> bool {
    // Earlier releases doubled every backslash.
    let plain = |text: &str| text.replace('\\', "");
    let read = Reader::new(tags.as_bytes()).next();
    matches!(read, Some(Ok(record)) if plain(&record.to_string()).starts_with(&plain(tags)))
}

fn are_our_first_moves(tags: &str, moves: &str, start: &Game) -> bool {
    // Every move has a comment, so the last whole one shows how far the text is sound.
    let (whole, cut) = moves.split_at(moves.rfind('}').map_or(0, |index| index + 1));
    let assumed = Assumed { variant: Some(start.variant()), settings: start.settings() };
    let Some(Ok(read)) = Games::new(format!("{tags}\n\n{whole}").as_bytes(), assumed).next() else {
        return false;
    };
    let comment = cut.split_once('{').map_or("", |(_, comment)| comment);
    let mut comments = read.record.moves.iter().map(|mv| mv.comment.as_str()).chain([comment]);
    if read.fault.is_some() || read.record.is_closed || comment.contains('\n') || !comments.all(is_ours) {
        return false;
    }
    // The cut fell in the result, in the remark on a game without moves, or in one of the legal moves.
    let comment = format!("{comment}...");
    let with_move = read.game.legal_moves().into_iter().filter_map(|mv| {
        let text = read.game.after(&mv)?.recorded_moves().pop()?;
        let mut record = read.record.clone();
        record.moves.push(RecordedMove { text, comment: comment.clone(), ..RecordedMove::default() });
        Some(record)
    });
    let mut with_remark = read.record.clone();
    if whole.is_empty() {
        with_remark.comment.clone_from(&comment);
    }
    // A line breaks earlier when its last phrase is whole.
    let found = moves.replace('\n', " ");
    [read.record.clone(), with_remark].into_iter().chain(with_move).any(|record| {
        let ours = move_text(&record);
        ours.starts_with(&found) && ours.len() > found.len()
    })
}

fn move_text(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap_or_default().1.trim_end().replace('\n', " ")
}

/// Whether a comment begins as the referee's do: with a score or a time, or with one of a few words.
fn is_ours(comment: &str) -> bool {
    let begins_as = |words: &str| comment.starts_with(words) || words.starts_with(comment);
    comment.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-')
        || [BOOK, "White forfeits", "Black forfeits"].into_iter().any(begins_as)
}
