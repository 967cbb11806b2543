//! A running program and its three pipes. Nothing here waits past a deadline.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const LONGEST_LINE: usize = 4 << 20;
const LOG_BYTES: usize = 8 << 10;
/// A program can end while a child of its own keeps the pipes open, which no poll would tell.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// The process group of the program and all that it has started.
static GROUP: Mutex<Option<Pid>> = Mutex::new(None);

pub struct Child {
    process: process::Child,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    unsent: Vec<u8>,
    /// What it has written and nobody has taken yet.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub log: Vec<u8>,
    echoes_log: bool,
    chunk: Box<[u8]>,
}

/// Why there is no line.
#[derive(PartialEq)]
pub enum Silence {
    Late,
    Ended,
    TooLong,
}

/// Kills the program and its children. While the guard is held, no other is started.
pub fn kill_all() -> MutexGuard<'static, Option<Pid>> {
    let mut group = GROUP.lock().unwrap_or_else(PoisonError::into_inner);
    group.take().inspect(|&group| _ = kill_process_group(group, Signal::KILL));
    group
}

/// The program is in a group of its own, so the terminal's Ctrl-C does not reach it.
pub fn kill_on_signals() -> io::Result<()> {
    // Under `nohup`, which leaves no terminal, a hang-up must stay ignored.
    let hang_up = (io::stdout().is_terminal() || io::stderr().is_terminal()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _no_other = kill_all();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

impl Child {
    pub fn start(words: &[String], echoes_log: bool) -> io::Result<Child> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = kill_all();
        let mut process = command.spawn()?;
        *group = Some(Pid::from_child(&process));
        let (stdin, stdout, stderr) = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        stdin.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        let (unsent, output, log) = Default::default();
        Ok(Child {
            process,
            stdin,
            stdout,
            stderr,
            unsent,
            output,
            log,
            echoes_log,
            chunk: vec![0; 1 << 16].into(),
        })
    }

    pub fn send(&mut self, line: &str) {
        self.unsent.extend(line.bytes().chain([b'\n']));
        self.write();
    }

    /// Whether it has left so much unread that the pipe is full.
    pub fn is_clogged(&self) -> bool {
        !self.unsent.is_empty() && self.stdin.is_some()
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    pub fn line(&mut self, deadline: Instant) -> Result<Vec<u8>, Silence> {
        let (mut searched, mut is_late) = (0, false);
        loop {
            if let Some(end) = self.output[searched..].iter().position(|&byte| byte == b'\n') {
                return Ok(self.output.drain(..=searched + end).collect());
            }
            searched = self.output.len();
            match () {
                () if searched > LONGEST_LINE => return Err(Silence::TooLong),
                () if self.stdout.is_none() => return Err(Silence::Ended),
                () if is_late => return Err(Silence::Late),
                // The reply may be waiting while this process was suspended, so it gets a last look.
                () => is_late = Instant::now() >= deadline,
            }
            if !self.pump(LOOK_EVERY) && self.status().is_some() && !self.pump(Duration::ZERO) {
                return Err(Silence::Ended);
            }
        }
    }

    /// Its exit status, if it ends within this time. Its output is read meanwhile.
    pub fn wait(&mut self, time: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        while (self.pump(Duration::from_millis(1)) || self.status().is_none()) && started.elapsed() < time {}
        let status = self.status();
        self.pump(Duration::ZERO);
        status
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }

    /// Moves what is ready through the pipes, and says whether anything was.
    pub fn pump(&mut self, time: Duration) -> bool {
        let pipes = [
            self.stdout
                .as_ref()
                .filter(|_| self.output.len() <= LONGEST_LINE)
                .map(|it| (it.as_fd(), PollFlags::IN)),
            self.stderr.as_ref().map(|it| (it.as_fd(), PollFlags::IN)),
            self.stdin.as_ref().filter(|_| self.is_clogged()).map(|it| (it.as_fd(), PollFlags::OUT)),
        ];
        let mut polled: Vec<_> =
            pipes.iter().flatten().map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
        _ = poll(&mut polled, Timespec::try_from(time).ok().as_ref());
        let mut events = polled.iter().map(|it| !it.revents().is_empty());
        let [has_output, has_log, has_room] = pipes.map(|pipe| pipe.is_some() && events.next() == Some(true));
        if has_output {
            self.output.extend(read(&mut self.stdout, &mut self.chunk));
        }
        if has_log {
            let bytes = read(&mut self.stderr, &mut self.chunk);
            if self.echoes_log {
                String::from_utf8_lossy(bytes).lines().for_each(|line| super::echo("!", line));
            }
            self.log.extend(bytes);
            self.log.drain(..self.log.len().saturating_sub(LOG_BYTES));
        }
        if has_room {
            self.write();
        }
        has_output || has_log || has_room
    }

    fn write(&mut self) {
        match self.stdin.as_mut().map(|pipe| pipe.write(&self.unsent)) {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Some(Err(_)) | None => self.stdin = None,
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        drop(kill_all());
        // It may have left its group.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Closes the pipe at its end.
fn read<'a>(pipe: &mut Option<impl Read>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(count @ 1..)) => return &chunk[..count],
        Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
    &[]
}
