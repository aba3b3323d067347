//! The three functions that CheckerBoard calls. It searches on one thread, and calls the others meanwhile.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_char},
    panic::{self, AssertUnwindSafe},
    sync::{
        LazyLock,
        atomic::{AtomicI32, Ordering},
    },
};

use crate::{
    board::{Grid, GuiMove},
    commands, module,
    session::{Claim, Session, Watcher},
    time::Level,
};

/// The size of the buffers for a reply and for the status bar.
const TEXT_SIZE: usize = 1024;

static SESSION: LazyLock<Result<Session, String>> = LazyLock::new(|| {
    let file = module::pin().ok_or("Ugolki cannot find its DLL")?;
    module::variant_of(&file).map(Session::new)
});

/// A panic must not take the GUI with it, and the user's game.
fn guarded<T>(call: impl FnOnce(&Session) -> Result<T, String>) -> Result<T, String> {
    let called = panic::catch_unwind(AssertUnwindSafe(|| call(SESSION.as_ref()?)));
    called.unwrap_or_else(|_| Err("Ugolki has met a fault of its own".into()))
}

/// Writes `text` in ASCII, since the GUI's code page is not known.
///
/// # Safety
/// `buffer` is null, or has room for the text and its zero, up to [`TEXT_SIZE`] bytes.
unsafe fn write_text(buffer: *mut c_char, text: &str) {
    if buffer.is_null() {
        return;
    }
    let ascii = text.chars().map(|c| if c.is_ascii() { c as u8 } else { b'?' });
    let bytes: Vec<u8> = ascii.take(TEXT_SIZE - 1).chain([0]).collect();
    // The zero goes first, since the GUI reads the status bar at any time.
    for (index, &byte) in bytes.iter().enumerate().rev() {
        // SAFETY: the caller has promised the room.
        unsafe { buffer.add(index).write_volatile(byte as c_char) };
    }
}

/// The pointers that `getmove` was given. It is made only there, and does not outlive the call.
struct Gui {
    status: *mut c_char,
    play_now: *mut i32,
}

impl Watcher for Gui {
    fn show(&self, status: &str) {
        // SAFETY: `getmove`'s caller has promised the buffer.
        unsafe { write_text(self.status, status) };
    }

    fn wants_move_now(&self) -> bool {
        // SAFETY: `getmove`'s caller has promised the flag, which another thread sets.
        !self.play_now.is_null() && unsafe { AtomicI32::from_ptr(self.play_now) }.load(Ordering::Relaxed) != 0
    }
}

/// Plays a move on `board`, and describes it in `played`.
///
/// # Safety
/// Each pointer is null, or valid during the call. `status` has 1024 bytes.
#[unsafe(no_mangle)]
unsafe extern "system" fn getmove(
    board: Option<&mut Grid>,
    color: i32,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut i32,
    info: i32,
    more_info: i32,
    played: *mut GuiMove,
) -> i32 {
    let gui = Gui { status, play_now };
    let level = Level { seconds, info, more_info };
    let answer = guarded(|session| session.play(board.ok_or("there is no board")?, color, level, &gui));
    let (mv, claim) = answer.unwrap_or_else(|cause| {
        gui.show(&cause);
        (GuiMove::NONE, Claim::Unknown)
    });
    if !played.is_null() {
        // SAFETY: the caller has promised that it can be written.
        unsafe { played.write(mv) };
    }
    claim as i32
}

/// Says whether a move between two numbered squares is legal, and if so describes it in `found`.
///
/// # Safety
/// Each pointer is null, or valid during the call.
#[unsafe(no_mangle)]
unsafe extern "system" fn islegal(
    board: Option<&Grid>,
    color: i32,
    from: i32,
    to: i32,
    found: *mut GuiMove,
) -> i32 {
    let answer =
        guarded(|session| session.layout.find_move(board.ok_or("there is no board")?, color, [from, to]));
    let Ok(mv) = answer else { return 0 };
    if !found.is_null() {
        // SAFETY: the caller has promised that it can be written.
        unsafe { found.write(mv) };
    }
    1
}

/// Answers a command in `reply`, and says whether it was carried out.
///
/// # Safety
/// `command` is null or a C string. `reply` is null or has 256 bytes, and 1024 for `get movelist`.
#[unsafe(no_mangle)]
unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> i32 {
    if command.is_null() {
        return 0;
    }
    // SAFETY: the caller has promised a C string.
    let command = unsafe { CStr::from_ptr(command) }.to_string_lossy().into_owned();
    let mut answer = guarded(|session| commands::answer(session, &command));
    // The window's title is where a user will see why the DLL does not play.
    if command == "name" {
        answer = answer.or_else(Ok);
    }
    let (Ok(text) | Err(text)) = &answer;
    // SAFETY: `commands::answer` keeps to the sizes that the caller has promised.
    unsafe { write_text(reply, text) };
    answer.is_ok().into()
}
