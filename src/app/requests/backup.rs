//! One file with all of a user's games and progress, and the way back from it. It may be larger than memory, so it
//! is written and read a game at a time.

mod boards;

use std::{
    collections::{HashMap, HashSet},
    fmt,
    io::{BufReader, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use ugolki_files::StoreError;

use self::boards::KeptBoard;
use super::{Context, Failure, Report, RequestError, Upload, envelope::to_json};
use crate::{
    play::{GameFile, Importer, local_time},
    store::Progress,
    text::say,
};

const FORMAT: u32 = 1;
const PIECE_BYTES: usize = 1 << 20;

#[derive(Deserialize, Serialize)]
struct SavedGame {
    pdn: String,
    removed: bool,
    /// What the backup's boards call it, if one of them is its review. An identity would not do, since copies that
    /// have gone different ways share theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u64>,
}

#[derive(Deserialize)]
struct Versioned {
    #[serde(rename = "ugolkiBackup")]
    format: u32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub struct BackUp {
    /// Whether to report the text in numbered pieces, and answer with the last. A browser's strings are too short
    /// for a large library.
    in_pieces: Option<bool>,
    boards: Option<Vec<KeptBoard>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BackupPiece {
    /// That of the whole file.
    name: String,
    /// From 0.
    piece: usize,
    text: String,
}

pub(super) fn write(
    context: &mut Context,
    BackUp { in_pieces, boards }: BackUp,
) -> Result<BackupPiece, Failure> {
    let name = format!("ugolki-{}.json", local_time().strftime("%Y-%m-%d"));
    let progress = to_json(&Progress::load(&context.app.store)?);
    let mut text = format!("{{\"ugolkiBackup\": {FORMAT},\n\"progress\": {progress},\n");
    let mut reviewed = HashSet::new();
    if let Some(mut boards) = boards {
        // One that is damaged would have the whole backup refused.
        boards.retain(KeptBoard::is_tree);
        reviewed.extend(boards.iter().filter_map(|board| board.game));
        text += &format!("\"boards\": {},\n", to_json(&boards));
    }
    text += "\"games\": [";
    let mut separator = "";
    let mut piece = 0;
    context.games().each_text(|id, pdn, removed| {
        let number = reviewed.get(&id).copied();
        text += &format!("{separator}\n{}", to_json(&SavedGame { pdn, removed, number }));
        separator = ",";
        if in_pieces == Some(true) && text.len() >= PIECE_BYTES {
            let text = std::mem::take(&mut text);
            (context.report)(Report::Backup(BackupPiece { name: name.clone(), piece, text }));
            piece += 1;
        }
    })?;
    text += "\n]}\n";
    Ok(BackupPiece { name, piece, text })
}

/// The backup is the file that comes with it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restore {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    summary: String,
    /// For the page to add to its own.
    boards: Vec<KeptBoard>,
}

/// All that a backup holds beside its games.
struct Rest {
    progress: Progress,
    boards: Vec<KeptBoard>,
}

/// It removes nothing, so what has been played since the backup stays. Nothing is taken from a damaged one.
pub(super) fn restore(context: &mut Context, _: Restore) -> Result<Restored, Failure> {
    let file = context.upload.take().ok_or(RequestError::NoBackup)?;
    // A browser begins the request again for each file that it has to fetch, so those come before the long work.
    let mut importer = Importer::for_backup(context.games())?;
    Progress::load(&context.app.store)?;

    let Versioned { format } = serde_json::from_reader(decoded(file)?).or(Err(RequestError::NoBackup))?;
    if format > FORMAT {
        return Err(StoreError::Newer { path: "JSON".into(), format }.into());
    }
    let mut games = 0;
    let Rest { progress, mut boards } = read(file, &mut |_, _| {
        games += 1;
        Ok(())
    })?;
    if !boards.iter().all(KeptBoard::is_tree) {
        return Err(RequestError::NoBackup.into());
    }
    Progress::change(&context.app.store, |own| own.absorb(progress))?;
    let mut new_numbers = HashMap::new();
    read(file, &mut |game, saved| {
        let known = importer.restore(game, saved.removed)?;
        if let Some(number) = saved.number {
            new_numbers.insert(number, if known.is_some() { known } else { importer.newest_number()? });
        }
        Ok(())
    })?;
    let added = importer.finish()?.len();
    let summary = say!(context.language, "restored", games = added, known = games - added);
    for board in &mut boards {
        board.game = board.game.and_then(|number| *new_numbers.get(&number)?);
    }
    Ok(Restored { summary, boards })
}

/// The file from its start. An editor may have given it a byte-order mark, or saved it as UTF-16.
fn decoded(file: &mut dyn Upload) -> Result<impl Read, RequestError> {
    file.rewind().or(Err(RequestError::NoBackup))?;
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)))
}

type TakeGame<'a> = dyn FnMut(GameFile, &SavedGame) -> Result<(), Failure> + 'a;

/// Gives `take` each game, with its entry in the backup.
fn read(file: &mut dyn Upload, take: &mut TakeGame) -> Result<Rest, Failure> {
    let mut games = GameVisitor { take, failure: None };
    let rest =
        serde_json::Deserializer::from_reader(decoded(file)?).deserialize_map(BackupVisitor(&mut games));
    rest.map_err(|_| games.failure.unwrap_or(RequestError::NoBackup.into()))
}

struct BackupVisitor<'a, 'b, 'c>(&'a mut GameVisitor<'b, 'c>);

impl<'de> Visitor<'de> for BackupVisitor<'_, '_, '_> {
    type Value = Rest;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a backup")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Rest, A::Error> {
        let mut games = None;
        let mut progress = None;
        let mut boards = Vec::new();
        while let Some(name) = fields.next_key::<String>()? {
            match name.as_str() {
                "games" => games = Some(fields.next_value_seed(&mut *self.0)?),
                "progress" => progress = Some(fields.next_value()?),
                "boards" => boards = fields.next_value()?,
                _ => {
                    fields.next_value::<IgnoredAny>()?;
                }
            }
        }
        let progress = games.and(progress).ok_or_else(|| de::Error::custom("a part is missing"))?;
        Ok(Rest { progress, boards })
    }
}

struct GameVisitor<'a, 'b> {
    take: &'a mut TakeGame<'b>,
    /// Why `take` has refused a game, which an error of serde cannot carry.
    failure: Option<Failure>,
}

impl<'de> DeserializeSeed<'de> for &mut GameVisitor<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut GameVisitor<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of games")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut games: A) -> Result<(), A::Error> {
        while let Some(saved) = games.next_element::<SavedGame>()? {
            let game =
                GameFile::read(saved.pdn.as_bytes()).map_err(|_| de::Error::custom("a game is damaged"))?;
            if let Err(failure) = (self.take)(game, &saved) {
                self.failure = Some(failure);
                return Err(de::Error::custom("a game was refused"));
            }
        }
        Ok(())
    }
}
