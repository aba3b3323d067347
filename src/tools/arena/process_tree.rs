//! A process and all that it starts, since an engine is often a script that starts the real program.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

/// All of it ends when this is dropped.
pub(super) struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// Starts the process apart from our terminal. Ctrl-C goes to all who share that, and an engine that died
    /// of it would seem to crash.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            // With `KillOnDrop`, Windows ends the job even if we are ended by force.
            command.wrap(wrap::CreationFlags(CREATE_NO_WINDOW)).wrap(wrap::JobObject).wrap(wrap::KillOnDrop);
        }
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// How the first process ended, whatever the others do.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.first().try_wait()
    }

    /// The process that we started. It lies under two wrappers at most, and `inner_mut` on it gives itself.
    fn first(&mut self) -> &mut dyn ChildWrapper {
        self.0.inner_mut().inner_mut()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.0.start_kill().ok();
        // It may have left its group. Once it has been waited for, its id may be another's.
        if matches!(self.try_wait(), Ok(None)) {
            self.first().kill().ok();
        }
    }
}
