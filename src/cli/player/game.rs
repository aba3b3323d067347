//! One game in the terminal, from its first prompt to its end or to `quit`.

use std::{
    ops::ControlFlow,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::Result;
use ugolki_app::{
    coach::Cancel,
    play::{Clocks, PlayError, SavedGames, Shelf},
    requests::{
        App, Context,
        games::{Change, GameState, GetGame, GetReply, OfferDraw, UpdateGame},
        review::{GetHint, GetRecord, Rate},
        view::{BySide, Side},
    },
    text::{Language, say},
};
use ugolki_core::excerpt::excerpt;
use ugolki_files::{Claim, Draft};

use super::{
    board,
    client::{Client, Refused, list},
    console::{Console, style, tell},
};
use crate::cli::output::print;

/// Shows a game, and turns what is typed into requests.
pub(super) struct GameLoop<'a> {
    app: &'a App,
    client: Client<'a>,
    id: u64,
    language: Language,
    /// The game as it was last read.
    state: GameState,
    rates_moves: bool,
    viewer: Side,
    /// The position on the screen.
    shown: Option<String>,
    console: Console,
}

impl<'a> GameLoop<'a> {
    pub fn new(app: &'a App, mut client: Client<'a>, id: u64, rates_moves: bool) -> Result<Self> {
        let state = client.call(GetGame { game: id })?;
        let language = client.language();
        let viewer = state.computer.map_or(state.position.turn, opposite);
        Ok(Self {
            app,
            client,
            id,
            language,
            state,
            rates_moves,
            viewer,
            shown: None,
            console: Console::new(),
        })
    }

    pub fn run(mut self) -> Result<()> {
        let Self { app, id, language, .. } = self;
        thread::scope(|scope| {
            // The clock runs while the prompt waits, and a crash loses no more of it than a heartbeat.
            let (_until_done, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut context = Context::new(app, language, Cancel::default());
                while done.recv_timeout(Clocks::HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                    context.call(UpdateGame::new(id, Change::Attend)).ok();
                }
            });
            self.play_until_done()
        })?;
        self.say_goodbye()
    }

    fn play_until_done(&mut self) -> Result<()> {
        let summary = &self.state.summary;
        tell(
            style::STRONG,
            &format!("{}: {} – {}", summary.variant, summary.players.white, summary.players.black),
        )?;
        if let Some(rules) = &self.state.position.rules {
            tell(style::PLAIN, rules)?;
        }
        tell(style::FAINT, &say!(self.language, "play-welcome"))?;
        loop {
            self.state = self.client.call(UpdateGame::new(self.id, Change::Attend))?;
            let position = &self.state.position;
            if position.over {
                return self.show();
            }
            if self.state.computer == Some(position.turn) {
                self.let_computer_move()?;
                continue;
            }
            if self.shown.as_ref() != Some(&position.fen) {
                self.show()?;
            }
            let Some(line) = self.console.ask(&self.prompt())? else { return Ok(()) };
            match self.run_command(&line) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) => tell(style::BAD, &error.downcast::<Refused>()?.to_string())?,
            }
        }
    }

    fn run_command(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match command.to_lowercase().as_str() {
            "" | "board" => self.shown = None,
            "flip" => {
                self.viewer = opposite(self.viewer);
                self.shown = None;
            }
            "help" | "?" => self.help()?,
            "moves" => tell(style::PLAIN, &list(&self.state.position.legal))?,
            "hint" => self.hint()?,
            "undo" => self.update(UpdateGame::new(self.id, Change::Undo))?,
            "resign" => self.resign(rest.trim())?,
            "draw" => self.offer_draw()?,
            "save" => self.save(rest.trim())?,
            "quit" | "exit" => return Ok(ControlFlow::Break(())),
            _ => self.play(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn show(&mut self) -> Result<()> {
        let GameState { position, summary, clocks, .. } = &self.state;
        board::show(position, self.viewer, &[])?;
        tell(style::STRONG, &position.status)?;
        if let Some(warning) = &position.warning {
            tell(style::WARNING, warning)?;
        }
        if let Some(clocks) = clocks {
            let reading = |side| format!("{} {}", summary.players.get(side), time(clocks, side));
            print(format_args!("{}   {}", reading(Side::White), reading(Side::Black)))?;
        }
        self.shown = Some(position.fen.clone());
        Ok(())
    }

    fn prompt(&self) -> String {
        let clock = self.state.clocks.as_ref().map(|clocks| time(clocks, self.state.position.turn));
        format!("{}> ", clock.unwrap_or_default())
    }

    fn help(&self) -> Result<()> {
        let language = self.language;
        let example = self.state.position.legal.last().map_or("", |mv| &mv.text);
        let commands = [
            (example, say!(language, "help-move")),
            ("moves", say!(language, "help-moves")),
            ("hint", say!(language, "hint")),
            ("undo", say!(language, "undo")),
            ("draw", say!(language, "offer-draw")),
            ("resign", say!(language, "resign")),
            ("flip", say!(language, "flip")),
            ("save FILE", say!(language, "help-save")),
            ("quit", say!(language, "help-quit")),
        ];
        for (command, meaning) in commands {
            print(format_args!("  {command:<12}{meaning}"))?;
        }
        Ok(())
    }

    /// Makes a change in the position that is on the screen.
    fn update(&mut self, update: UpdateGame) -> Result<()> {
        let fen = Some(self.state.position.fen.clone());
        let state = self.client.call(UpdateGame { fen, ..update })?;
        self.take_update(state)
    }

    fn take_update(&mut self, state: GameState) -> Result<()> {
        self.state = state;
        if self.state.too_late {
            return Err(Refused::new(PlayError::Over, self.language).into());
        }
        if let Some(note) = &self.state.note {
            tell(style::FAINT, note)?;
        }
        Ok(())
    }

    /// Of two people, the one that is `named`, or else the one to move.
    fn resign(&mut self, named: &str) -> Result<()> {
        let side = match named.to_lowercase().as_str() {
            "white" => Some(Side::White),
            "black" => Some(Side::Black),
            _ => None,
        };
        let is_shared = self.state.computer.is_none();
        if is_shared && side.is_none() && (self.console.is_typed() || !named.is_empty()) {
            return Ok(tell(style::PLAIN, &say!(self.language, "resign-which"))?);
        }
        if !is_shared && self.console.is_typed() && !self.confirm(&say!(self.language, "resign-question"))? {
            return Ok(());
        }
        self.update(UpdateGame { side, ..UpdateGame::new(self.id, Change::Resign) })
    }

    fn confirm(&mut self, question: &str) -> Result<bool> {
        tell(style::PLAIN, &format!("{question} (y/n)"))?;
        Ok(self.console.ask("> ")?.unwrap_or_default().to_lowercase().starts_with(['y', 'д', 'и']))
    }

    fn play(&mut self, text: &str) -> Result<()> {
        self.update(UpdateGame { text: Some(text.into()), ..UpdateGame::new(self.id, Change::Move) })?;
        if self.rates_moves {
            let rating = self.client.call(Rate { game: self.id, ply: self.state.summary.plies })?;
            tell(style::of(rating.verdict), &format!("{}: {}", rating.played.text, rating.comment))?;
        }
        Ok(())
    }

    fn let_computer_move(&mut self) -> Result<()> {
        let after = self.client.call(GetReply { game: self.id })?;
        if let Some(mv) = after.position.line.moves.get(self.state.summary.plies) {
            print(format_args!("{}: {mv}", after.summary.players.get(self.state.position.turn)))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let hint = self.client.call(GetHint { game: self.id })?;
        board::show(&self.state.position, self.viewer, &hint.route)?;
        Ok(tell(style::GOOD, &say!(self.language, "hint-move", best = hint.text))?)
    }

    fn offer_draw(&mut self) -> Result<()> {
        if self.state.computer.is_some() || self.confirm(&say!(self.language, "draw-question"))? {
            let state =
                self.client.call(OfferDraw { game: self.id, fen: self.state.position.fen.clone() })?;
            self.take_update(state)?;
        }
        if !self.state.position.over {
            tell(style::PLAIN, &say!(self.language, "draw-declined"))?;
        }
        Ok(())
    }

    /// Every move is saved anyway; this writes a copy, and never over another file.
    fn save(&mut self, path: &str) -> Result<()> {
        if path.is_empty() {
            return Ok(tell(style::PLAIN, &say!(self.language, "saved-as", path = self.own_file()))?);
        }
        let record = self.client.call(GetRecord { game: self.id })?;
        let written =
            Draft::with(Path::new(path), Claim::New, record.text.as_bytes()).and_then(Draft::commit);
        written.map_err(|error| Refused::new(error, self.language))?;
        Ok(tell(style::PLAIN, &say!(self.language, "saved-as", path = excerpt(path)))?)
    }

    fn own_file(&self) -> String {
        SavedGames(&self.app.store).path(self.id).display().to_string()
    }

    fn say_goodbye(&mut self) -> Result<()> {
        let state = self.client.call(UpdateGame::new(self.id, Change::Leave))?;
        if !state.position.over {
            return Ok(print(say!(self.language, "resume-with", id = self.id.to_string()))?);
        }
        if state.summary.shelf == Shelf::Own {
            print(say!(self.language, "mistakes-with"))?;
        }
        let path = self.own_file();
        Ok(print(say!(self.language, "review-with", path = shlex::try_quote(&path).unwrap_or_default()))?)
    }
}

fn opposite(side: Side) -> Side {
    match side {
        Side::White => Side::Black,
        Side::Black => Side::White,
    }
}

fn time(clocks: &BySide<u64>, side: Side) -> String {
    let seconds = clocks.get(side).div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
