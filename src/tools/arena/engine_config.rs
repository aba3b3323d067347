//! One engine of a match: how to start it, and how long it may think.

use std::{
    env::{self, consts::EXE_SUFFIX},
    path::{self, Path, PathBuf},
    process::Command,
    time::Duration,
};

use serde_json::json;
use ugolki_core::{
    engine::VARIANT_OPTION,
    excerpt::excerpt,
    record::one_line,
    rules::HOUSE_RULES,
    search::{Clock, Limits},
};

use super::{build::Build, client::Protocol, key_value, time_control::TimeControl};

const KEYS: &str = "cmd, name, arg, args, dir, proto, option.NAME, tc, st, depth, plies, nodes, timemargin, timeout and restart";
/// An engine that is told to use all of `st=` cannot also answer within it.
const FIXED_TIME_MARGIN: Duration = Duration::from_millis(100);
const DATA_OPTIONS: [&str; 2] = ["EvalFile", "BookFile"];
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const MOVE_TIMEOUT: Duration = Duration::from_secs(30);

/// An engine as the words of `--engine` and `--each` describe it.
#[derive(Clone, Debug, Default)]
pub struct EngineConfig {
    pub name: String,
    pub(super) program: String,
    arguments: Vec<String>,
    folder: Option<String>,
    pub(super) protocol: Protocol,
    pub(super) options: Vec<(String, String)>,
    /// The names of the options that it has only from `--each`.
    pub(super) common_options: Vec<String>,
    pub(super) time_control: Option<TimeControl>,
    move_time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    margin: Option<Duration>,
    timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub(super) restarts: bool,
    /// Its files as they were when the match began.
    pub(super) build: Option<Build>,
}

impl EngineConfig {
    /// Reads each engine's words, which overrule the words that are for `each`.
    pub fn parse_all(word_lists: &[Vec<String>], each: &[String]) -> Result<Vec<Self>, String> {
        let mut common = Self::default();
        common.apply(each).map_err(|cause| format!("--each: {cause}"))?;
        common.common_options = common.options.iter().map(|(name, _)| name.clone()).collect();
        let mut engines: Vec<Self> = Vec::new();
        for (own, number) in word_lists.iter().zip(1..) {
            let mut engine = common.clone();
            let numbered = |cause: String| format!("engine {number}: {cause}");
            engine.apply(own).map_err(numbered)?;
            engine.complete(&engines).map_err(numbered)?;
            engine.check_limit().map_err(numbered)?;
            engine.build = engine.files().and_then(Build::of);
            engines.push(engine);
        }
        Ok(engines)
    }

    /// Reads the words of an engine that plays no match, and so needs no limit.
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let mut engine = Self::default();
        engine.apply(words)?;
        engine.complete(&[])?;
        Ok(engine)
    }

    fn check_limit(&self) -> Result<(), String> {
        let is_endless = self.limits(self.time_control.map(TimeControl::start)).is_endless();
        if is_endless { Err("it needs a limit: tc=, st=, depth= or nodes=".into()) } else { Ok(()) }
    }

    /// A limit on time in `words` replaces an earlier one of either kind.
    fn apply(&mut self, words: &[String]) -> Result<(), String> {
        if words.iter().any(|word| word.starts_with("tc=") || word.starts_with("st=")) {
            self.time_control = None;
            self.move_time = None;
        }
        for word in words {
            let (key, value) = key_value::split(word)?;
            self.set(key, value)?;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "cmd" => self.program = value.into(),
            "name" => self.name = one_line(value).trim().into(),
            "arg" => self.arguments.push(value.into()),
            "args" => self.arguments.extend(key_value::of_command(key, value)?),
            "dir" => self.folder = Some(value.into()),
            "proto" => self.protocol = value.parse()?,
            "tc" if matches!(value, "inf" | "infinite") => self.time_control = None,
            "tc" => self.time_control = Some(value.parse()?),
            "st" => self.move_time = Some(key_value::positive_seconds(key, value)?),
            "depth" | "plies" => {
                self.depth = Some(key_value::positive(key, value)?.try_into().unwrap_or(u32::MAX))
            }
            "nodes" => self.nodes = Some(key_value::positive(key, value)?),
            "timemargin" => {
                self.margin = Some(Duration::from_millis(key_value::whole::<u32>(key, value)?.into()))
            }
            "restart" if matches!(value, "on" | "off" | "auto") => self.restarts = value == "on",
            "restart" => return Err(key_value::bad_value(key, value, "on, off or auto")),
            "timeout" => self.timeout = Some(key_value::positive_seconds(key, value)?),
            _ => match key.strip_prefix("option.") {
                Some(name) if !name.is_empty() => self.set_option(one_line(name), value)?,
                _ => return Err(key_value::unknown(key, KEYS)),
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: String, value: &str) -> Result<(), String> {
        let rules = HOUSE_RULES.iter().map(|rule| (rule.option, rule.flag));
        for (option, flag) in rules.chain([(VARIANT_OPTION, "--variant")]) {
            if option.eq_ignore_ascii_case(&name) {
                return Err(format!("the referee must know option.{name} too, so set it with {flag}"));
            }
        }
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(&name));
        self.common_options.retain(|earlier| !earlier.eq_ignore_ascii_case(&name));
        self.options.push((name, one_line(value)));
        Ok(())
    }

    /// Splits a `cmd=` that has arguments in it, and gives the engine a name that no `earlier` one has.
    fn complete(&mut self, earlier: &[Self]) -> Result<(), String> {
        if self.program.contains(' ') && !self.located().exists() {
            let mut words = key_value::of_command("cmd", &self.program)?.into_iter();
            self.program = words.next().unwrap_or_default();
            self.arguments.splice(..0, words);
        }
        if self.program.is_empty() {
            return Err("it needs a program, as in cmd=./ugolki".into());
        }
        if self.time_control.is_some() && self.move_time.is_some() {
            return Err("tc= and st= do not go together".into());
        }
        let is_taken = |name: &str| earlier.iter().any(|other| other.name == name);
        if self.name.is_empty() {
            let stem = one_line(&Path::new(&self.program).file_stem().unwrap_or_default().to_string_lossy());
            self.name = if is_taken(&stem) { format!("{stem}-{}", earlier.len() + 1) } else { stem };
        }
        if is_taken(&self.name) {
            return Err(format!("another engine is named '{}' too", excerpt(&self.name)));
        }
        Ok(())
    }

    /// A relative path is looked for in the engine's own folder, and then in ours. Its `.exe` may be left out.
    fn located(&self) -> PathBuf {
        let program = Path::new(&self.program);
        let mut candidates = Vec::new();
        if let Some(folder) = &self.folder {
            candidates.extend(spellings(Path::new(folder).join(program)));
        }
        if program.components().count() > 1 {
            candidates.extend(spellings(program.to_owned()));
        }
        let found = candidates.into_iter().find(|path| path.is_file());
        found.and_then(|path| path::absolute(path).ok()).unwrap_or_else(|| program.into())
    }

    /// What makes up the engine: its program, the script that an interpreter is given, its net and its book.
    pub fn files(&self) -> Option<Vec<PathBuf>> {
        let program = self.located();
        let mut candidates = Vec::new();
        if program.is_absolute() {
            candidates.push(program.clone());
        }
        for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
            candidates.extend(spellings(folder.join(&program)));
        }
        let mut files = vec![candidates.into_iter().find(|path| path.is_file())?];
        let folder = Path::new(self.folder.as_deref().unwrap_or_default());
        for name in self.arguments.iter().take(1).chain(self.data_files()) {
            let path = folder.join(name);
            if path.is_file() {
                files.push(path);
            }
        }
        Some(files)
    }

    /// Its net and its book, as its options name them.
    pub(super) fn data_files(&self) -> impl Iterator<Item = &String> {
        let is_data = |name: &str| DATA_OPTIONS.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.options.iter().filter(move |(name, _)| is_data(name)).map(|(_, value)| value)
    }

    pub(super) fn changed_build_message(&self, when: &str) -> String {
        format!(
            "the program of {} has changed {when}; name another file, or run again with --mixed-builds to count \
             both builds as one engine",
            excerpt(&self.name)
        )
    }

    pub(super) fn command(&self) -> Result<Command, String> {
        let mut command = Command::new(self.located());
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            if !Path::new(folder).is_dir() {
                return Err(format!("dir={folder} is not a folder"));
            }
            command.current_dir(folder);
        }
        Ok(command)
    }

    pub(super) fn limits(&self, clock: Option<Clock>) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.move_time, clock, ..Limits::default() }
    }

    /// The time after which a move loses on time, if there is one.
    pub(super) fn time_forfeit_after(&self, clock: Option<Clock>) -> Option<Duration> {
        match clock {
            Some(clock) => Some(clock.remaining + self.margin()),
            None => Some(self.move_time? + self.margin.unwrap_or(FIXED_TIME_MARGIN)),
        }
    }

    /// The overstep that is forgiven, where one was asked for.
    pub(super) fn margin(&self) -> Duration {
        self.margin.unwrap_or_default()
    }

    /// The time after which a move that has no clock counts as a hang.
    pub(super) fn move_timeout(&self) -> Duration {
        self.timeout.unwrap_or(MOVE_TIMEOUT)
    }

    /// The same for starting up, and for getting ready for a game.
    pub(super) fn answer_timeout(&self) -> Duration {
        self.timeout.unwrap_or(ANSWER_TIMEOUT)
    }

    /// All that can change its games, but for `timeout=`, which may be raised midway.
    pub(super) fn identity(&self) -> serde_json::Value {
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis() as u64);
        let time_control = self.time_control.map(|control| control.to_string());
        let program =
            json!([self.name, self.program, self.arguments, self.folder, self.protocol.name(), self.options]);
        let limits =
            json!([time_control, millis(self.move_time), self.depth, self.nodes, millis(self.margin)]);
        let mut parts = vec![program, limits];
        if self.restarts {
            parts.push(json!("restart"));
        }
        parts.into()
    }
}

/// A path with and without the `.exe` of Windows.
fn spellings(path: PathBuf) -> [PathBuf; 2] {
    let mut with_suffix = path.clone();
    with_suffix.as_mut_os_string().push(EXE_SUFFIX);
    [with_suffix, path]
}
