use rustix::{
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::Child,
};

use super::*;

pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const ENTER: &str = "\r";

/// The terminal client on a real pseudo-terminal of 80×24.
pub(crate) struct Terminal {
    pty: pty_process::Pty,
    emulator: vt100::Parser,
    process: Child,
}

impl Terminal {
    pub(crate) async fn open(server: &Server) -> Self {
        let (pty, pts) = pty_process::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::Command::new(popfall_program()).current_dir(server.folder.path()).env_clear();
        let command = command.args(["--server", &server.url, "--profile", "profile.json"]).kill_on_drop(true);
        let emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let mut terminal = Self { pty, emulator, process: command.spawn(pts).unwrap() };
        // The nickname comes with the lists of stages, and a guest's ends in digits.
        terminal
            .until(|text| text.lines().any(|line| line.contains("nickname") && line.contains(char::is_numeric)))
            .await;
        terminal
    }

    pub(crate) fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Returns false once the program has gone.
    async fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.pty.read(&mut bytes).await.unwrap_or(0);
        self.emulator.process(&bytes[..count]);
        count > 0
    }

    pub(crate) async fn until(&mut self, is_shown: impl Fn(&str) -> bool) {
        let reading = async { while !is_shown(&self.text()) && self.read().await {} };
        let _ = tokio::time::timeout(PATIENCE, reading).await;
        assert!(is_shown(&self.text()), "the screen shows:\n{}", self.text());
    }

    pub(crate) async fn press(&mut self, keys: &str) {
        self.pty.write_all(keys.as_bytes()).await.unwrap();
    }

    /// Types, and waits for the screen to show something.
    pub(crate) async fn press_for(&mut self, keys: &str, shown: &str) {
        self.press(keys).await;
        self.until(|text| text.contains(shown)).await;
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.process.id().unwrap() as i32).unwrap(), signal).unwrap();
    }

    /// Whether a shell would find the terminal as it left it.
    pub(crate) fn is_restored(&self) -> bool {
        let (screen, modes) = (self.emulator.screen(), tcgetattr(&self.pty).unwrap().local_modes);
        !screen.alternate_screen() && !screen.hide_cursor() && modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// Waits for the program to end, and says whether it succeeded.
    pub(crate) async fn exit(&mut self) -> bool {
        in_time(async { while self.read().await {} }).await;
        self.process.wait().await.unwrap().success()
    }
}
