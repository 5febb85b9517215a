//! The real binary, in a real window under Xvfb, with real key presses.
//!
//! `scripts/test` installs the programs that these need.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::support::{
    assert_refuses, pong,
    process::{PATIENCE, Process, wait_for},
};

const LEFT: [u8; 3] = [0x45, 0xc8, 0xf5];
const RIGHT: [u8; 3] = [0xff, 0xa2, 0x45];

/// An X server of this test's own, the size of the game's window.
struct Screen {
    display: String,
    home: TempDir,
    _server: Process,
}

impl Screen {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"];
        let home = tempfile::tempdir().unwrap();
        let announced = home.path().join("display");
        let out = File::create(&announced).unwrap();
        let server =
            Process::start(Command::new("Xvfb").args(arguments).stdout(out).stderr(Stdio::null()));
        let number = wait_for("Xvfb", || {
            fs::read_to_string(&announced).ok().filter(|it| it.ends_with('\n'))
        });
        Self { display: format!(":{}", number.trim()), home, _server: server }
    }

    /// A program on this screen, run from an empty folder that also takes its settings and records.
    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(self.home.path())
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("DISPLAY", &self.display)
            .env("XDG_CONFIG_HOME", self.home.path())
            .env("XDG_DATA_HOME", self.home.path())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn xdotool(&self, arguments: &str) {
        let (code, _) = Process::start(&mut self.command("xdotool", arguments)).finish();
        assert_eq!(code, Some(0), "{arguments}");
    }

    /// Waits until one of several sets of pixels has its colours, and says which.
    #[track_caller]
    fn wait_for_any(&self, what: &str, sets: &[[(usize, usize, [u8; 3]); 2]]) -> usize {
        wait_for(what, || {
            let import = self.command("import", "-silent -window root -depth 8 rgb:-");
            let image = assert_cmd::Command::from_std(import).timeout(PATIENCE).unwrap().stdout;
            let matches = |&(x, y, colour): &(usize, usize, [u8; 3])| {
                image[3 * (800 * y + x)..]
                    .iter()
                    .zip(colour)
                    .all(|(seen, wanted)| seen.abs_diff(wanted) < 6)
            };
            sets.iter().position(|pixels| pixels.iter().all(matches))
        })
    }

    /// The top of a menu's focused row, which is held between two paddles, once it is at a height or lower.
    #[track_caller]
    fn wait_for_row(&self, what: &str, from: usize) -> usize {
        let rows: Vec<_> = (from..600).map(|y| [(243, y, LEFT), (556, y, RIGHT)]).collect();
        from + self.wait_for_any(what, &rows)
    }
}

#[test]
fn two_people_play_a_match_see_the_winner_start_a_rematch_and_quit() {
    let screen = Screen::new();
    let mut game =
        screen.command(env!("CARGO_BIN_EXE_pong"), "play --points 2 --rules classic --seed 1");
    let game = Process::start(game.stderr(Stdio::piped()));
    let centred = [[(27, 300, LEFT), (772, 300, RIGHT)]];
    screen.wait_for_any("both paddles", &centred);

    screen.xdotool("search --sync --name ^Pong$ windowfocus --sync keydown w keydown Down");
    screen.wait_for_any("the paddles at opposite walls", &[[(27, 4, LEFT), (772, 595, RIGHT)]]);
    screen.xdotool("keyup w keyup Down");

    screen.wait_for_row("Rematch on the result screen", 0);
    screen.xdotool("key Return");
    screen.wait_for_any("a new match", &centred);

    screen.xdotool("key Escape");
    let quit = screen.wait_for_row("Resume on the pause menu", 0) + 4 * 44 + 20;
    screen.xdotool(&format!("mousemove 402 {quit} sleep 0.3 mousemove 400 {quit}"));
    screen.wait_for_row("Quit under the pointer", quit);
    screen.xdotool("click 1");

    let (code, log) = game.finish();
    assert_eq!(code, Some(0), "{log}");
    assert!(!log.contains("pong") && !log.contains("ERROR"), "{log}");
}

#[cfg(feature = "online")]
#[test]
fn two_windows_play_each_other_from_the_command_line_and_print_the_same_result() {
    let screens = [Screen::new(), Screen::new()];
    let start = |screen: &Screen, arguments: &str| {
        let mut command = screen.command(env!("CARGO_BIN_EXE_pong"), arguments);
        let mut game = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let lines = game.lines();
        (game, lines.map(|line| serde_json::from_str::<serde_json::Value>(&line).unwrap()))
    };
    let (_host, mut host_says) =
        start(&screens[0], "host --bind 127.0.0.1 --port 0 --points 4 --seed 1 --json");
    let link = host_says.next().unwrap()["link"].take();
    let (_guest, mut guest_says) =
        start(&screens[1], &format!("join {} --json", link.as_str().unwrap()));

    // Only with both there is the first row this low.
    let ready: Vec<_> = (372..382).map(|y| [(70, y, LEFT), (383, y, RIGHT)]).collect();
    for screen in &screens {
        screen.wait_for_any("Ready", &ready);
        screen.xdotool("search --sync --name ^Pong$ windowfocus --sync key Return");
    }
    screens[1].wait_for_any("both paddles", &[[(27, 300, LEFT), (772, 300, RIGHT)]]);
    screens[1].xdotool("keydown s");
    screens[0]
        .wait_for_any("the guest's paddle at the wall", &[[(27, 300, LEFT), (772, 595, RIGHT)]]);
    let result = host_says.next().unwrap();
    assert!(result["hash"].is_string() && Some(&result) == guest_says.next().as_ref());
}

#[test]
fn ctrl_c_closes_the_window_quietly() {
    let screen = Screen::new();
    let game =
        Process::start(screen.command(env!("CARGO_BIN_EXE_pong"), "play").stderr(Stdio::piped()));
    screen.wait_for_any("both paddles", &[[(27, 300, LEFT), (772, 300, RIGHT)]]);
    Process::start(Command::new("sh").args(["-c", &format!("kill -INT {}", game.0.id())])).finish();
    let (code, log) = game.finish();
    assert!(code == Some(130) && !log.contains("pong"), "{code:?} {log}");
}

#[test]
fn with_no_gpu_driver_it_says_what_to_install() {
    let screen = Screen::new();
    let no_driver = screen.home.path().join("none.json");
    let mut game = pong("play");
    game.env("DISPLAY", &screen.display)
        .env("VK_DRIVER_FILES", &no_driver)
        .env("VK_ICD_FILENAMES", &no_driver);
    assert_refuses(&mut game, 1, &["no usable graphics driver", "mesa-vulkan-drivers"]);
}
