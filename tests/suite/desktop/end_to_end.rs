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
    shot::{BOTTOM, MIDDLE, RIGHT, Shot, TOP, paddles_at},
};

/// An X server of this test's own, the size of the game's window.
pub struct Screen {
    display: String,
    pub home: TempDir,
    _server: Process,
}

impl Screen {
    pub fn new() -> Self {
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
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(self.home.path())
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("DISPLAY", &self.display)
            .env_remove("PONG_HOME")
            .env("XDG_CONFIG_HOME", self.home.path())
            .env("XDG_DATA_HOME", self.home.path())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Tests that run in the background ignore Ctrl+C, and would pass that on.
    fn start_interruptible(&self, arguments: &str) -> Process {
        let mut command = self.command("env", "--default-signal=INT");
        command.arg(env!("CARGO_BIN_EXE_pong")).args(arguments.split(' '));
        Process::start(command.stderr(Stdio::piped()))
    }

    fn xdotool(&self, arguments: &str) {
        let (code, _) = Process::start(&mut self.command("xdotool", arguments)).finish();
        assert_eq!(code, Some(0), "{arguments}");
    }

    #[track_caller]
    pub fn look_for<T>(&self, what: &str, find: impl Fn(&Shot) -> Option<T>) -> T {
        wait_for(what, || {
            let import = self.command("import", "-silent -window root -depth 8 rgb:-");
            let image = assert_cmd::Command::from_std(import).timeout(PATIENCE).unwrap().stdout;
            find(&Shot { width: 800, pixels: image.as_chunks().0.into() })
        })
    }
}

#[test]
fn two_people_play_a_match_see_the_winner_start_a_rematch_and_quit() {
    let screen = Screen::new();
    let mut game =
        screen.command(env!("CARGO_BIN_EXE_pong"), "play --points 2 --rules classic --seed 1");
    let game = Process::start(game.stderr(Stdio::piped()));
    screen.look_for("both paddles", paddles_at(MIDDLE, MIDDLE));

    screen.xdotool("search --sync --name ^Pong$ windowfocus --sync keydown w keydown Down");
    screen.look_for("the paddles at opposite walls", paddles_at(TOP, BOTTOM));
    screen.xdotool("keyup w keyup Down");

    screen.look_for("Rematch on the result screen", Shot::focused_row);
    screen.xdotool("key Return");
    screen.look_for("a new match", paddles_at(MIDDLE, MIDDLE));

    screen.xdotool("key Escape");
    let resume = screen.look_for("Resume on the pause menu", Shot::focused_row);
    // The keys find Quit, which is last, and then the mouse goes there.
    screen.xdotool("key Up");
    let quit @ [x, y] =
        screen.look_for("Quit", |shot| shot.focused_row().filter(|&row| row != resume));
    screen.xdotool("key Down");
    screen.look_for("Resume again", |shot| shot.focused_row().filter(|&row| row == resume));
    screen.xdotool(&format!("mousemove {} {y} sleep 0.3 mousemove {x} {y}", x + 2));
    screen.look_for("Quit under the pointer", |shot| shot.focused_row().filter(|&row| row == quit));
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

    for screen in &screens {
        screen.look_for("Ready", Shot::ready_row);
        // The host's title begins with a call.
        screen.xdotool("search --sync --name Pong$ windowfocus --sync key Return");
    }
    screens[1].look_for("both paddles", paddles_at(MIDDLE, MIDDLE));
    screens[1].xdotool("keydown s");
    screens[0].look_for("the guest's paddle at the wall", paddles_at(MIDDLE, BOTTOM));
    let result = host_says.next().unwrap();
    assert!(result["hash"].is_string() && Some(&result) == guest_says.next().as_ref());
}

#[test]
fn ctrl_c_closes_the_window_quietly() {
    let screen = Screen::new();
    let game = screen.start_interruptible("play");
    screen.look_for("both paddles", paddles_at(MIDDLE, MIDDLE));
    Process::start(Command::new("sh").args(["-c", &format!("kill -INT {}", game.0.id())])).finish();
    let (code, log) = game.finish();
    assert!(code == Some(130) && !log.contains("pong"), "{code:?} {log}");
}

#[test]
fn the_window_has_an_icon_and_a_scene_that_is_not_saved_outlives_a_quit_that_asks_nothing() {
    let screen = Screen::new();
    let scene = "[[body]]\nposition = [0, 0]\n[[body]]\nposition = [99, 0] # kept\n";
    fs::write(screen.home.path().join("cart.toml"), scene).unwrap();
    let game = screen.start_interruptible("lab cart.toml");
    let has_second_body = |shot: &Shot| (0..600).any(|y| (0..800).any(|x| shot.is(x, y, RIGHT)));
    screen.look_for("the scene", |shot| has_second_body(shot).then_some(()));
    let xprop = screen.command("xprop", "-name Pong -notype 32c =$0,$1,$2 _NET_WM_ICON");
    let icon = assert_cmd::Command::from_std(xprop).timeout(PATIENCE).unwrap().stdout;
    assert_eq!(str::from_utf8(&icon).unwrap(), format!("_NET_WM_ICON=128,128,{}", 0xff10_162a_u32));

    screen.xdotool("search --sync --name ^Pong$ windowfocus --sync key Delete");
    screen.look_for("one body", |shot| (!has_second_body(shot)).then_some(()));
    Process::start(Command::new("sh").args(["-c", &format!("kill -INT {}", game.0.id())])).finish();
    let (_, log) = game.finish();
    let path = log.lines().find_map(|line| line.split_once("not saved is in ")).expect(&log).1;
    assert_eq!(fs::read_to_string(path).unwrap(), "[[body]]\nposition = [99, 0] # kept\n");
    assert_eq!(fs::read_to_string(screen.home.path().join("cart.toml")).unwrap(), scene);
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
