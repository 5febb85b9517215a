//! The game in a web page, in place of the command line. `assets/web/page.js` is the other half.

use bevy::{diagnostic::FrameCount, prelude::*, text::EditableText};
use wasm_bindgen::prelude::*;

use crate::{
    app::screens::{
        Copied, Opening, PageRequest, enter_text, has_unsaved_scene, is_on_the_title, open_file,
        whole_game,
    },
    app::storage::Settings,
    definition::Game,
    desktop::{NoFullScreen, Preferences, awake::InPlay, devices::UsesTouch},
    replay::Playback,
};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn font() -> Vec<u8>;
    fn drawn();
    fn tell(json: &str);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    #[wasm_bindgen(js_name = takeFile)]
    fn take_file() -> Option<OpenedFile>;
    fn download(name: &str, bytes: &[u8]);
    fn copy(text: &str);
    #[wasm_bindgen(js_name = takeCopied)]
    fn take_copied() -> bool;
    fn prompt(name: &str, text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = isFullScreen)]
    fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = canFillTheScreen)]
    fn can_fill_the_screen() -> bool;
    #[wasm_bindgen(js_name = isForFingers)]
    fn is_for_fingers() -> bool;
    fn stop();
    #[cfg(feature = "online")]
    #[wasm_bindgen(js_name = setRoom)]
    fn set_room(link: Option<&str>);
    #[wasm_bindgen(js_name = setOnTitle)]
    fn set_on_title(is_on_title: bool);
    #[wasm_bindgen(js_name = setInPlay)]
    fn set_in_play(is_in_play: bool);
    #[wasm_bindgen(js_name = setVolume)]
    fn set_volume(volume: f32);
    #[wasm_bindgen(js_name = setUnsaved)]
    fn set_unsaved(is_unsaved: bool);
}

#[wasm_bindgen]
extern "C" {
    type OpenedFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &OpenedFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &OpenedFile) -> Vec<u8>;
}

/// The first few frames build shaders and are long, so a connection made in them could time out.
fn is_the_first_even_frame(frames: Res<FrameCount>) -> bool {
    frames.0 == 3
}

impl Game {
    /// Opens the title screen or, if the page's address ends in a room's code, that room.
    pub fn run(self) -> impl std::process::Termination {
        run(self)
    }
}

fn run(game: Game) {
    #[cfg(feature = "online")]
    let mut app = online::app(game);
    #[cfg(not(feature = "online"))]
    let mut app = whole_game(&game, Opening::Title);
    crate::desktop::theme::set_font(&mut app, font());
    // A page may fill the screen only when it has just been asked to.
    app.world_mut().resource_mut::<Settings>().full_screen = false;
    if !can_fill_the_screen() {
        app.insert_resource(NoFullScreen);
    }

    app.insert_resource(UsesTouch(is_for_fingers()))
        .add_systems(Update, drawn.run_if(is_the_first_even_frame))
        .add_systems(Update, (open_files, notice_copying, follow_full_screen, tell_of_replays))
        .add_systems(Last, |world: &mut World| set_unsaved(has_unsaved_scene(world)))
        .add_systems(Last, |preferences: Res<Preferences>| set_volume(preferences.volume))
        .add_systems(Last, |world: &World| set_on_title(is_on_the_title(world)))
        .add_systems(Last, |play: InPlay| set_in_play(play.holds()))
        .add_systems(Last, stop.run_if(on_message::<AppExit>))
        .add_observer(prompt_on_a_tap)
        .add_observer(|request: On<PageRequest>| match &*request {
            PageRequest::OpenFile => pick_file(),
            PageRequest::Download { name, bytes } => download(name, bytes),
            PageRequest::Copy(text) => copy(text),
        })
        .run();
}

#[cfg(feature = "online")]
mod online {
    use super::*;
    use crate::{
        app::screens::{Milestone, join_room, online_of},
        net::Link,
    };

    /// It opens in the lobby if the page's address is a link to a room.
    pub(super) fn app(game: Game) -> App {
        let address = web_sys::window().and_then(|window| window.location().href().ok());
        let invitation = address.as_deref().and_then(Link::of_page);
        let mut app =
            whole_game(&game, if invitation.is_some() { Opening::Lobby } else { Opening::Title });
        let join = move |world: &mut World| {
            invitation.clone().into_iter().for_each(|link| join_room(world, link))
        };
        app.add_systems(Update, (join.run_if(is_the_first_even_frame), follow_the_room))
            .add_observer(tell_of_the_room);
        app
    }

    /// The page's address is the room's link while the player is in it, so that a reload comes back.
    fn follow_the_room(world: &World, mut last: Local<Option<Link>>) {
        let link = online_of(world).map(|online| online.link());
        if link != last.as_ref() {
            set_room(link.map(Link::to_string).as_deref());
            *last = link.cloned();
        }
    }

    fn tell_of_the_room(milestone: On<Milestone>) {
        let news = match &*milestone {
            Milestone::Open(link) => serde_json::json!({ "link": link.to_string() }),
            Milestone::Won { hash } => serde_json::json!({ "hash": format!("{hash:016x}") }),
        };
        tell(&news.to_string());
    }
}

fn open_files(world: &mut World) {
    if let Some(file) = take_file() {
        open_file(world, file.name().into(), Ok(std::io::Cursor::new(file.bytes())));
    }
}

fn notice_copying(mut commands: Commands) {
    if take_copied() {
        commands.trigger(Copied);
    }
}

/// A phone shows no keyboard for a canvas, so the browser asks for the text.
fn prompt_on_a_tap(
    tap: On<PointerClick>,
    mut commands: Commands,
    touches: Res<Touches>,
    boxes: Query<(&Name, &EditableText)>,
) {
    if let Ok((name, text)) = boxes.get(tap.entity)
        && tap.pointer.id.is_touch()
        && touches.iter_just_released().all(|finger| finger.distance().length() < 10.0)
        && let Some(words) = prompt(name, &text.value().to_string())
    {
        commands
            .entity(tap.entity)
            .queue(move |text_box: EntityWorldMut| enter_text(text_box, &words));
    }
}

/// The browser leaves full screen on Esc, without asking.
fn follow_full_screen(mut was: Local<bool>, mut settings: ResMut<Settings>) {
    if std::mem::replace(&mut *was, is_full_screen()) && !*was {
        settings.full_screen = false;
    }
}

fn tell_of_replays(playback: Option<Res<Playback>>, mut was_over: Local<bool>) {
    let ended = playback.filter(|playback| playback.is_at_the_end());
    if let (false, Some(playback)) = (std::mem::replace(&mut *was_over, ended.is_some()), ended) {
        let exact = playback.first_difference().is_none();
        tell(&serde_json::json!({ "ticks": playback.tick(), "exact": exact }).to_string());
    }
}
