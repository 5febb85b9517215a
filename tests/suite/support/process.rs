//! Other programs, which no test waits for without end.

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command},
    sync::mpsc::{RecvTimeoutError, sync_channel},
    time::{Duration, Instant},
};

/// Only so that a program that hangs fails its test. Nothing comes near it.
pub const PATIENCE: Duration = Duration::from_secs(300);

/// Tries something until it gives an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A program that is killed when this is dropped.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self(child),
            Err(error) => panic!("{command:?}: {error}; run scripts/test"),
        }
    }

    /// The lines of its standard output, which must be piped. Dropping them closes the pipe.
    pub fn lines(&mut self) -> impl Iterator<Item = String> + use<> {
        let (pipe, (sender, receiver)) = (self.0.stdout.take().unwrap(), sync_channel(100));
        std::thread::spawn(move || {
            BufReader::new(pipe)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        std::iter::from_fn(move || match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("gave up waiting for a line"),
            line => line.ok(),
        })
    }

    /// Its exit code and, if that was piped, what it wrote on standard error.
    #[track_caller]
    pub fn finish(mut self) -> (Option<i32>, String) {
        let status = wait_for("a program to end", || self.0.try_wait().unwrap());
        let mut errors = String::new();
        self.0.stderr.take().map(|mut pipe| pipe.read_to_string(&mut errors).unwrap());
        (status.code(), errors)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
