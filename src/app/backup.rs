//! One file with all of a user's games and progress, and the way back from it.

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::json;

use super::{Answered, AppError, Upload, Visit};
use crate::{
    play::{Importer, local_time, read_saved},
    record::TextLines,
    store::{Progress, StoreError},
    text::say,
};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Backup {
    #[serde(rename = "ugolkiBackup")]
    format: u32,
    games: Vec<SavedGame>,
    progress: Progress,
}

#[derive(Deserialize, Serialize)]
struct SavedGame {
    pdn: String,
    removed: bool,
}

#[derive(Deserialize)]
struct Versioned {
    #[serde(rename = "ugolkiBackup")]
    format: u32,
}

pub(super) fn write(visit: &Visit, _: IgnoredAny) -> Answered {
    let games = visit.games().texts()?.into_iter().map(|(pdn, removed)| SavedGame { pdn, removed }).collect();
    let backup = Backup { format: FORMAT, games, progress: Progress::load(&visit.app.store)? };
    let name = format!("ugolki-{}.json", local_time().strftime("%Y-%m-%d"));
    Ok(json!({ "name": name, "text": format!("{:#}\n", json!(backup)) }))
}

/// It only adds, so what has been played since the backup stays. Nothing is taken from a damaged one.
pub(super) fn restore(visit: &Visit, _: IgnoredAny, file: &mut dyn Upload) -> Answered {
    let (mut lines, mut text) = (TextLines::new(file), String::new());
    while let Some(line) = lines.next_line().or(Err(AppError::NoBackup))? {
        text += &line.text;
    }
    if let Ok(Versioned { format }) = serde_json::from_str(&text)
        && format > FORMAT
    {
        return Err(StoreError::Newer { path: "JSON".into(), format }.into());
    }
    let Backup { games, progress, .. } = serde_json::from_str(&text).or(Err(AppError::NoBackup))?;
    let session = |game: &SavedGame| read_saved(game.pdn.as_bytes()).or(Err(AppError::NoBackup));
    games.iter().try_for_each(|game| session(game).map(drop))?;
    Progress::change(&visit.app.store, |own| own.absorb(progress))?;
    let mut importer = Importer::new(visit.games())?;
    for game in &games {
        importer.restore(&session(game)?, game.removed)?;
    }
    let added = importer.finish()?.len();
    Ok(json!({ "summary": say!(visit.language, "restored", games = added, known = games.len() - added) }))
}
