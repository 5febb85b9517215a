//! The desktop game. All but `end_to_end` and `renderer` run its real plugins with no window and no GPU, and
//! feed them the messages that a keyboard, a mouse and gamepads would.

mod courts;
mod devices;
mod doubles;
mod drawing;
#[cfg(target_os = "linux")]
mod end_to_end;
mod fingers;
mod lab;
mod menus;
#[cfg(feature = "online")]
mod online;
mod own_game;
mod pads;
mod pausing;
mod pictures;
mod pointer;
mod records;
#[cfg(target_os = "linux")]
mod renderer;
mod replay_store;
mod replays;
mod results;
mod settings;
mod sound;
mod state;
mod touch;

use std::{path::PathBuf, time::Duration};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
        RawGamepadButtonChangedEvent, RawGamepadEvent,
    },
    input::{
        ButtonState,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    },
    input_focus::InputFocus,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowFocused},
    winit::WinitPlugin,
};
use pong::{
    app::screens::{Opening, OpeningCount, ScreensPlugin, wait_for_the_disk},
    prelude::*,
    testing::*,
};

/// What an example builds, at 60 frames a second.
fn bare_desktop() -> App {
    let mut app = window_alone();
    app.add_plugins(PongPlugin).set_refresh_rate(60.0);
    app
}

fn window_alone() -> App {
    let mut app = App::new();
    let no_gpu = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let bevy = DefaultPlugins
        .set(no_gpu)
        .disable::<AudioPlugin>()
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>();
    app.add_plugins(bevy.disable::<LogPlugin>().disable::<TerminalCtrlCHandlerPlugin>())
        .add_plugins(DesktopPlugin);
    app
}

/// What the binary builds.
fn desktop(opening: Opening, settings_file: Option<PathBuf>) -> App {
    launch(ScreensPlugin {
        opening,
        settings_file,
        records_file: None,
        replays_folder: None,
        seed: Seed(1),
    })
}

fn launch(screens: ScreensPlugin) -> App {
    launch_as(default(), screens)
}

/// Unlike the game, it waits for the disk as each frame begins, so that a test can read what was saved.
fn launch_as(game: Game, screens: ScreensPlugin) -> App {
    let mut app = window_alone();
    app.add_plugins((game, screens)).insert_resource(OpeningCount(None));
    app.add_systems(First, wait_for_the_disk).set_refresh_rate(60.0);
    app.frames(3);
    app
}

fn two_players() -> App {
    playing(MatchPlan { rules: Rules { points: 2.try_into().ok(), ..default() }, ..default() })
}

fn playing(plan: MatchPlan) -> App {
    desktop(Opening::Match(Box::new(plan)), None)
}

fn score_for(app: &mut App, side: Side, returns: u32) {
    let beyond_the_goal = crate::support::ball(side.outward() * -500.0, Vec2::ZERO);
    let ball = app.spawn((beyond_the_goal, Rally { returns, ..default() }));
    app.frames(1);
    app.despawn(ball);
}

/// Ends the match with rallies of this many returns, and skips to the result.
fn finish(app: &mut App, winner: Side, returns: u32) {
    while *app.resource::<Phase>() == Phase::Playing {
        score_for(app, winner, returns);
    }
    app.frames(65);
    app.tap(&[KeyCode::KeyX]);
}

trait Desktop {
    fn set_refresh_rate(&mut self, hertz: f64);
    fn frames(&mut self, count: usize);
    fn window(&mut self) -> Entity;
    fn set_focus(&mut self, focused: bool);
    fn tap(&mut self, keys: &[KeyCode]);
    /// The message for a key that goes down, and types what it says.
    fn key_down(&mut self, key_code: KeyCode, logical_key: Key) -> KeyboardInput;
    fn plug(&mut self, pad: Entity, connected: bool);
    fn new_pad(&mut self) -> Entity;
    fn set_button(&mut self, pad: Entity, button: GamepadButton, value: f32);
    fn set_stick(&mut self, pad: Entity, push: f32);
    /// As a real stick does, it reports a place on the way.
    fn lean(&mut self, pad: Entity, push: f32);
    fn press(&mut self, pad: Entity, buttons: &[GamepadButton]);
    /// The name of the widget that has the focus.
    fn focused(&mut self) -> String;
    /// Moves the focus down to a widget with the arrow key.
    fn go_to(&mut self, name: &str);
    fn choose(&mut self, name: &str);
    /// From the title screen.
    fn choose_under_more(&mut self, name: &str);
    fn shows(&mut self, words: &str) -> bool;
    fn height(&mut self, side: Side) -> f32;
    fn is_paused(&self) -> bool;
}

impl Desktop for App {
    fn set_refresh_rate(&mut self, hertz: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / hertz,
        )));
    }

    fn frames(&mut self, count: usize) {
        self.start();
        (0..count).for_each(|_| self.update());
    }

    fn window(&mut self) -> Entity {
        self.entities_with::<PrimaryWindow>()[0]
    }

    fn set_focus(&mut self, focused: bool) {
        let window = self.window();
        self.world_mut().get_mut::<Window>(window).unwrap().focused = focused;
        self.world_mut().write_message(WindowFocused { window, focused });
        if !focused {
            self.world_mut().write_message(KeyboardFocusLost);
        }
        self.frames(3);
    }

    fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.hold_key(key);
            self.frames(1);
            self.release_key(key);
            self.frames(2);
        }
    }

    fn key_down(&mut self, key_code: KeyCode, logical_key: Key) -> KeyboardInput {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let (state, window) = (ButtonState::Pressed, self.window());
        KeyboardInput { key_code, logical_key, state, text, repeat: false, window }
    }

    fn plug(&mut self, pad: Entity, connected: bool) {
        let connection = match connected {
            true => GamepadConnection::Connected {
                name: "pad".into(),
                vendor_id: None,
                product_id: None,
            },
            false => GamepadConnection::Disconnected,
        };
        self.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.frames(3);
    }

    fn new_pad(&mut self) -> Entity {
        let pad = self.spawn(());
        self.plug(pad, true);
        pad
    }

    fn set_button(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        self.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            pad, button, value,
        )));
    }

    fn set_stick(&mut self, pad: Entity, push: f32) {
        let change = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, push);
        self.world_mut().write_message(RawGamepadEvent::Axis(change));
    }

    fn lean(&mut self, pad: Entity, push: f32) {
        self.set_stick(pad, push / 2.0);
        self.set_stick(pad, push);
        self.frames(2);
    }

    fn press(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for (&button, value) in buttons.iter().flat_map(|button| [(button, 1.0), (button, 0.0)]) {
            self.set_button(pad, button, value);
            self.frames(2);
        }
    }

    fn focused(&mut self) -> String {
        let name = self
            .world()
            .resource::<InputFocus>()
            .get()
            .and_then(|widget| self.world().get::<Name>(widget));
        name.map(Name::to_string).unwrap_or_default()
    }

    #[track_caller]
    fn go_to(&mut self, name: &str) {
        for _ in 0..60 {
            if self.focused() == name {
                return;
            }
            self.tap(&[KeyCode::ArrowDown]);
        }
        panic!("there is no {name} to go to");
    }

    #[track_caller]
    fn choose(&mut self, name: &str) {
        self.go_to(name);
        self.tap(&[KeyCode::Enter]);
    }

    #[track_caller]
    fn choose_under_more(&mut self, name: &str) {
        self.choose("More");
        self.choose(name);
    }

    fn shows(&mut self, words: &str) -> bool {
        let mut texts = self.world_mut().query::<(&Text, &InheritedVisibility)>();
        texts.iter(self.world()).any(|(text, visible)| visible.get() && text.contains(words))
    }

    fn height(&mut self, side: Side) -> f32 {
        let paddle = self.paddle(side);
        self.position(paddle).y
    }

    fn is_paused(&self) -> bool {
        self.world().resource::<Time<Virtual>>().is_paused()
    }
}
