//! The built site, in Chromium. `scripts/test-web` builds it and runs these.

#![cfg(unix)]

#[path = "../suite/support/cable.rs"]
mod cable;
mod chromium;
mod online;
mod phones;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support/process.rs"]
mod process;
#[path = "../suite/support/shot.rs"]
mod shot;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use pong::prelude::{Rules, Side};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::{
    chromium::Tab,
    process::{Process, wait_for},
    shot::{BOTTOM, Colour, LEFT, MIDDLE, RIGHT, Shot, TOP, paddles_at},
};

const SURROUND: Colour = [0x07, 0x0a, 0x14];

/// The desktop program, with a home of its own.
struct Program {
    lines: Box<dyn Iterator<Item = String>>,
    process: Process,
    home: TempDir,
}

impl Program {
    fn start(arguments: &str) -> Self {
        let (home, mut command) =
            (tempfile::tempdir().unwrap(), Command::new(env!("CARGO_BIN_EXE_pong")));
        let site = std::env::var("PONG_SITE").expect("run scripts/test-web");
        command.args(arguments.split(' ').map(|word| if word == "SITE" { &site } else { word }));
        command.current_dir(&home).env("PONG_HOME", home.path());
        command.stderr(fs::File::create(home.path().join("log")).unwrap());
        let mut process = Process::start(command.stdout(Stdio::piped()));
        Self { lines: Box::new(process.lines()), process, home }
    }

    fn says(&mut self) -> String {
        self.lines.next().unwrap_or_else(|| panic!("{}", self.log()))
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    fn json(&mut self) -> Value {
        serde_json::from_str(&self.says()).unwrap()
    }
}

/// A relay that serves the site, and the address of a folder there.
fn relay() -> (Program, String) {
    let mut relay = Program::start("relay --port 0 --web SITE");
    let address = relay.says().replace("Relaying at ", "") + "/games/pong/";
    (relay, address)
}

fn with_settings(mut tab: Tab, settings: &str) -> Tab {
    tab.before_each_page(&format!("localStorage['pong/settings.toml'] ??= {}", json!(settings)));
    tab
}

fn desktop_tab() -> Tab {
    Tab::new(800, 600, 1, &[])
}

fn stored_replays(tab: &mut Tab) -> Value {
    tab.evaluate(
        r"Object.keys(localStorage).filter((key) => /^pong\/replays\/[^\/]*$/.test(key)).length",
    )
}

#[test]
fn two_people_play_a_match_by_keys_and_nothing_is_fetched_from_elsewhere() {
    let ((_relay, address), mut tab) =
        (relay(), with_settings(desktop_tab(), "players = 2\npoints = 5"));
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    tab.press(&["Enter", "Enter"]);
    tab.look_for("both paddles", paddles_at(MIDDLE, MIDDLE));
    tab.key("keyDown", "KeyW");
    tab.key("keyDown", "ArrowDown");
    tab.look_for("the paddles at opposite walls", paddles_at(TOP, BOTTOM));
    tab.look_for("the result", Shot::focused_row);
    assert_eq!(stored_replays(&mut tab), 1);

    let fetched = tab.events.iter().filter_map(|it| it["params"]["request"]["url"].as_str());
    let fetched: Vec<_> = fetched.filter(|url| !url.starts_with("data:")).collect();
    // A browser asks for these two when it likes.
    let games_own =
        fetched.iter().filter(|url| !url.contains("/icon.png") && !url.contains("/manifest.json"));
    assert!(
        games_own.count() == 5 && fetched.iter().all(|url| url.starts_with(&address)),
        "{fetched:?}"
    );
}

#[test]
fn a_gamepad_works_the_menus_and_steers() {
    let ((_relay, address), mut tab) = (relay(), desktop_tab());
    // DevTools has no gamepads, so this stands in for the browser's list of them.
    tab.before_each_page(
        "const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = { id: 'pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
        navigator.getGamepads = () => [structuredClone(pad)];",
    );
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    for value in [0, 1, 0, 1, 0] {
        tab.evaluate(&format!("pad.buttons[0] = {{ pressed: {value} > 0, value: {value} }}"));
        tab.frames();
    }
    tab.look_for("its paddle", |shot| shot.has_paddle(Side::Left, MIDDLE).then_some(()));
    for push in [-0.5, -1.0] {
        tab.evaluate(&format!("pad.axes[1] = {push}"));
        tab.frames();
    }
    tab.look_for("its paddle at the top", |shot| shot.has_paddle(Side::Left, TOP).then_some(()));
}

#[test]
fn sound_starts_with_the_first_key() {
    let (_relay, address) = relay();
    let mut tab = Tab::new(800, 600, 1, &["--autoplay-policy=document-user-activation-required"]);
    tab.before_each_page(
        "const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
            window.audio = this.context;
            window.isAudible ||= this.buffer.getChannelData(0).some((sample) => sample != 0);
            start.apply(this, when);
        }",
    );
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    assert_eq!(
        wait_for("a device", || tab.evaluate("window.audio?.state").as_str().map(String::from)),
        "suspended"
    );
    wait_for("a sound", || {
        tab.press(&["ArrowDown"]);
        (tab.evaluate("isAudible && audio.state") == "running").then_some(())
    });
}

#[test]
fn a_setting_survives_a_reload() {
    let ((_relay, address), mut tab) = (relay(), desktop_tab());
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    // With no Quit, More is last. In that, Settings comes before Back.
    tab.press(&[
        "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter",
    ]);
    let in_high_contrast = |shot: &Shot| shot.is(2, 590, [0x1c; 3]).then_some(());
    tab.look_for("high contrast", in_high_contrast);
    tab.go_to("about:blank");
    tab.go_to(&address);
    tab.look_for("high contrast again", in_high_contrast);
    assert_eq!(tab.evaluate("localStorage['pong/settings.toml']"), "high_contrast = true\n");
}

#[test]
fn storage_that_is_blocked_or_full_gives_a_notice_and_the_game_goes_on() {
    let (_relay, address) = relay();
    let block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })";
    let fill = "for (let size = 1 << 23, key = 0; size >= 1; ) \
        try { localStorage[key++] = 'x'.repeat(size) } catch { size /= 2 }";
    for trouble in [block, fill] {
        let mut tab = desktop_tab();
        tab.before_each_page(trouble);
        tab.go_to(&address);
        tab.look_for("the title", Shot::focused_row);
        tab.press(&["ArrowDown", "Enter"]);
        tab.look_for("a notice", |shot| {
            (shot.is(2, 2, RIGHT) && shot.is(2, 590, SURROUND)).then_some(())
        });
        tab.press(&["Enter"]);
        tab.look_for("both paddles", paddles_at(MIDDLE, MIDDLE));
    }
}

#[test]
fn a_desktop_replay_that_is_dropped_on_the_page_is_exact_there() {
    let twists = "--twist multiball --twist bumpers --twist power-ups --twist curve";
    let mut desktop = Program::start(&format!(
        "simulate --left hard --right hard --points 5 {twists} --record . --json"
    ));
    let ticks = desktop.json()["ticks"].take();
    let ((_relay, address), mut tab) = (relay(), desktop_tab());
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    tab.drop_file(&desktop.home.path().join("0.pong"));
    tab.look_for("the viewer", no_menu);
    tab.press(&["Equal"; 3]);
    let told = tab.told("exact");
    assert!(told["exact"] == true && told["ticks"].as_u64() >= ticks.as_u64(), "{told}");
}

#[test]
fn a_stage_that_is_dropped_on_the_page_is_played() {
    let ((relay, address), mut tab) = (relay(), desktop_tab());
    let path = relay.home.path().join("long.toml");
    fs::write(&path, "left_paddle = 250").unwrap();
    tab.go_to(&address);
    let title = tab.look_for("the title", Shot::focused_row);
    tab.drop_file(&path);
    tab.look_for("its briefing", |shot| shot.focused_row().filter(|&row| row != title));
    tab.press(&["Enter"]);
    tab.look_for("a long paddle", |shot| {
        [-120, 120]
            .iter()
            .all(|&by| shot.has_paddle(Side::Left, MIDDLE.strict_add_signed(by)))
            .then_some(())
    });
}

#[test]
fn the_page_says_so_if_there_is_no_webgl2_or_the_download_fails() {
    let (_relay, address) = relay();
    for (flags, blocked, words) in [
        (&["--disable-3d-apis"][..], "*.none", "no WebGL2"),
        (&[], "*.wasm*", "could not be downloaded"),
    ] {
        let mut tab = Tab::new(800, 600, 1, flags);
        tab.call("Network.setBlockedURLs", json!({ "urls": [blocked] }));
        tab.go_to(&address);
        wait_for(words, || {
            tab.evaluate("document.body.innerText").as_str()?.contains(words).then_some(())
        });
    }
}

fn no_menu(shot: &Shot) -> Option<()> {
    shot.focused_row().is_none().then_some(())
}

fn take_download(path: &Path) -> String {
    let text =
        wait_for("the download", || fs::read_to_string(path).ok().filter(|text| !text.is_empty()));
    fs::remove_file(path).unwrap();
    text
}

#[test]
fn a_scene_is_dropped_on_the_page_changed_downloaded_with_its_comments_and_opened_again() {
    let ((relay, address), mut tab) = (relay(), desktop_tab());
    let (path, downloads) = (relay.home.path().join("cart.toml"), relay.home.path().join("got"));
    fs::write(&path, "# Mine\n[[body]]\nposition = [0, 0]\n[[body]]\nposition = [99, 0] # kept\n")
        .unwrap();
    tab.call("Page.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": downloads }));
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    tab.drop_file(&path);
    // The second time, there is a body to delete only if the file has opened again.
    for _ in 0..2 {
        tab.look_for("the lab", no_menu);
        tab.press(&["Delete"]);
        tab.drop_file(&path);
        tab.look_for("Save changes", Shot::focused_row);
        tab.press(&["Enter"]);
        assert_eq!(
            take_download(&downloads.join("cart.toml")),
            "[[body]]\nposition = [99, 0] # kept\n\n# Mine\n"
        );
    }
}

#[test]
fn a_tap_on_a_box_asks_for_it_by_name_and_a_files_name_is_made_safe() {
    let ((relay, address), mut tab) = (relay(), desktop_tab());
    let downloads = relay.home.path().join("got");
    tab.call("Page.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": downloads }));
    tab.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    tab.before_each_page(
        "window.prompt = (...asked) => ((window.asked = asked), '3 kg at 0.7 m/s')",
    );
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    tab.press(&["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"]);
    tab.look_for("the lab", no_menu);
    tab.press(&["Delete", "Escape", "Enter", "ArrowDown"]);
    let [x, y] = tab.look_for("Save it", Shot::focused_row);
    // The box is the row above.
    tab.tap([x, y - 40]);
    assert!(take_download(&downloads.join("3 kg at 0.7 m-s.toml")).contains("[[body]]"));
    assert_eq!(tab.evaluate("asked"), json!(["File name", "elastic-collision.toml"]));
}
