//! One game in the terminal, from its first prompt to its end or to `quit`.

use std::{
    ops::ControlFlow,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::Result;
use ugolki_app::{
    coach::{Cancel, Coach},
    play::{Clocks, Computer, PlayError, SavedGames, Session},
    text::{Language, say, side},
};
use ugolki_core::{
    excerpt::excerpt,
    rules::{Color, Move},
};
use ugolki_files::{Claim, Draft};

use super::{
    board,
    console::{Console, report_damage, style, tell},
};
use crate::cli::output::print;

pub(super) struct Table<'a> {
    games: SavedGames<'a>,
    id: u64,
    language: Language,
    /// The game as it was last read.
    session: Session,
    computer: Computer,
    coach: Coach,
    rates_moves: bool,
    viewer: Color,
    /// The position on the screen.
    shown: Option<String>,
    console: Console,
}

impl<'a> Table<'a> {
    pub fn new(
        games: SavedGames<'a>,
        id: u64,
        language: Language,
        computer: Computer,
        rates_moves: bool,
    ) -> Result<Self> {
        let session = games.load(id)?;
        let coach = Coach::new(Coach::NODES, Cancel::default());
        let console = Console::new();
        Ok(Self {
            games,
            id,
            language,
            viewer: session.person(),
            session,
            computer,
            coach,
            rates_moves,
            shown: None,
            console,
        })
    }

    pub fn run(mut self) -> Result<()> {
        let games = self.games;
        let id = self.id;
        thread::scope(|scope| {
            // The clock runs while the prompt waits, and a crash loses no more of it than a heartbeat.
            let (_until_done, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                while done.recv_timeout(Clocks::HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                    games.update(id, |_| Ok(())).ok();
                }
            });
            self.converse()
        })?;
        self.say_goodbye()
    }

    fn converse(&mut self) -> Result<()> {
        let [white, black] = Color::BOTH.map(|color| self.language.player(&self.session, color));
        let variant = self.language.variant(self.session.game().variant());
        tell(style::STRONG, &format!("{variant}: {white} – {black}"))?;
        self.language
            .house_rules(self.session.game())
            .iter()
            .try_for_each(|rules| tell(style::PLAIN, rules))?;
        tell(style::FAINT, &say!(self.language, "play-welcome"))?;
        loop {
            self.session = self.games.update(self.id, |_| Ok(()))?;
            report_damage(self.games.0, self.language);
            if self.session.is_computers_turn() {
                self.let_computer_move()?;
                continue;
            }
            if self.session.ending().is_some() {
                return self.show();
            }
            if self.shown != Some(self.session.game().fen()) {
                self.show()?;
            }
            let Some(line) = self.console.ask(&self.prompt())? else { return Ok(()) };
            match self.obey(&line) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) => tell(style::BAD, &self.language.refusal(&error.downcast()?))?,
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let seen = &self.session.game().fen();
        match command.to_lowercase().as_str() {
            "" | "board" => self.shown = None,
            "flip" => (self.viewer, self.shown) = (!self.viewer, None),
            "help" | "?" => self.help()?,
            "moves" => tell(style::PLAIN, &list(&self.session.game().legal_moves()))?,
            "hint" => self.hint()?,
            "undo" => self.change(|session| session.undo(seen))?,
            "resign" => self.resign(rest.trim())?,
            "draw" => self.offer_draw()?,
            "save" => self.save(rest.trim())?,
            "quit" | "exit" => return Ok(ControlFlow::Break(())),
            _ => self.play(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn show(&mut self) -> Result<()> {
        let game = self.session.game();
        board::show(game, self.viewer, &[])?;
        tell(style::STRONG, &self.language.status(game, self.session.ending()))?;
        if let Some(warning) =
            self.language.warning(game, game.turn()).filter(|_| self.session.ending().is_none())
        {
            tell(style::WARNING, &warning)?;
        }
        if let Some(clocks) = self.session.clocks() {
            let reading =
                |color| format!("{} {}", self.language.player(&self.session, color), time(clocks, color));
            print(Color::BOTH.map(reading).join("   "))?;
        }
        self.shown = Some(game.fen());
        Ok(())
    }

    fn prompt(&self) -> String {
        let clock = self.session.clocks().map(|clocks| time(clocks, self.session.game().turn()));
        format!("{}> ", clock.unwrap_or_default())
    }

    fn help(&self) -> Result<()> {
        let language = self.language;
        let example = self.session.game().legal_moves().pop().map(|mv| mv.to_string()).unwrap_or_default();
        let commands = [
            (example.as_str(), say!(language, "help-move")),
            ("moves", say!(language, "help-moves")),
            ("hint", say!(language, "hint")),
            ("undo", say!(language, "undo")),
            ("draw", say!(language, "offer-draw")),
            ("resign", say!(language, "resign")),
            ("flip", say!(language, "flip")),
            ("save FILE", say!(language, "help-save")),
            ("quit", say!(language, "help-quit")),
        ];
        Ok(commands
            .iter()
            .try_for_each(|(command, meaning)| print(format_args!("  {command:<12}{meaning}")))?)
    }

    fn change(&self, change: impl FnOnce(&mut Session) -> Result<(), PlayError>) -> Result<()> {
        if let Some(id) = self.games.update(self.id, change)?.original {
            tell(style::FAINT, &say!(self.language, "original-kept", id = id.to_string()))?;
        }
        Ok(())
    }

    /// Of two people, the one that is `named`, or else the one to move.
    fn resign(&mut self, named: &str) -> Result<()> {
        let language = self.language;
        let is_shared = self.session.level(!self.session.person()).is_none();
        let loser =
            Color::BOTH.into_iter().find(|&color| is_shared && side(color).eq_ignore_ascii_case(named));
        if is_shared && loser.is_none() && (self.console.is_typed() || !named.is_empty()) {
            return Ok(tell(style::PLAIN, &say!(language, "resign-which"))?);
        }
        if !is_shared && self.console.is_typed() && !self.confirm(&say!(language, "resign-question"))? {
            return Ok(());
        }
        self.change(|session| session.resign(&self.session.game().fen(), loser))
    }

    fn confirm(&mut self, question: &str) -> Result<bool> {
        tell(style::PLAIN, &format!("{question} (y/n)"))?;
        Ok(self.console.ask("> ")?.unwrap_or_default().to_lowercase().starts_with(['y', 'д', 'и']))
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let before = self.session.game();
        let mv = before.parse_move(text).map_err(PlayError::from)?;
        self.change(|session| session.play(&before.fen(), text))?;
        if let Some(rating) = self.rates_moves.then(|| self.coach.rate(before, &mv)).flatten() {
            tell(
                style::of(rating.verdict),
                &format!("{mv}: {}", self.language.rating(before.variant(), &rating)),
            )?;
        }
        Ok(())
    }

    fn let_computer_move(&mut self) -> Result<()> {
        let plies = self.session.game().plies();
        let color = self.session.game().turn();
        let session = self.computer.reply(self.games, self.id)?;
        if let Some(mv) = session.game().history().get(plies) {
            print(format_args!("{}: {mv}", self.language.player(&session, color)))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        if let Some(mv) = self.coach.hint(self.session.game()) {
            board::show(self.session.game(), self.viewer, mv.path())?;
            tell(style::GOOD, &say!(self.language, "hint-move", best = mv.as_str()))?;
        }
        Ok(())
    }

    fn offer_draw(&mut self) -> Result<()> {
        let is_shared = self.session.level(!self.session.person()).is_none();
        if is_shared && !self.confirm(&say!(self.language, "draw-question"))? {
            return Ok(tell(style::PLAIN, &say!(self.language, "draw-declined"))?);
        }
        if self.computer.offer_draw(self.games, self.id, &self.session.game().fen())?.ending().is_none() {
            tell(style::PLAIN, &say!(self.language, "draw-declined"))?;
        }
        Ok(())
    }

    /// Every move is saved anyway; this writes a copy, and never over another file.
    fn save(&self, path: &str) -> Result<()> {
        if path.is_empty() {
            let own = self.games.path(self.id).display().to_string();
            return Ok(tell(style::PLAIN, &say!(self.language, "saved-as", path = own))?);
        }
        match Draft::with(Path::new(path), Claim::New, self.session.to_record().to_string().as_bytes())
            .and_then(Draft::commit)
        {
            Ok(()) => tell(style::PLAIN, &say!(self.language, "saved-as", path = excerpt(path)))?,
            Err(error) => tell(style::BAD, &self.language.refusal(&error.into()))?,
        }
        Ok(())
    }

    fn say_goodbye(&self) -> Result<()> {
        let session = self.games.update(self.id, |session| {
            session.put_away();
            Ok(())
        })?;
        let path = self.games.path(self.id).display().to_string();
        Ok(print(match session.ending() {
            None => say!(self.language, "resume-with", id = self.id.to_string()),
            Some(_) => say!(self.language, "review-with", path = shlex::try_quote(&path).unwrap_or_default()),
        })?)
    }
}

pub(super) fn list(moves: &[Move]) -> String {
    moves.iter().map(Move::as_str).collect::<Vec<_>>().join(" ")
}

fn time(clocks: &Clocks, color: Color) -> String {
    let seconds = clocks.remaining(color).as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
