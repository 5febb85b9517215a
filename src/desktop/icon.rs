//! The window's icon. The scripts make the site's and the downloads' from the same drawing.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

const DRAWING: &str = include_str!("../../assets/icon.xpm");
const SIDE: u32 = 16;
/// A desktop would blur the drawing if it had to enlarge it.
const SCALE: usize = 8;

fn set_icon(_: NonSendMarker) {
    let icon = Icon::from_rgba(pixels(), SIDE * SCALE as u32, SIDE * SCALE as u32).ok();
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}

fn pixels() -> Vec<u8> {
    let lines = || DRAWING.split('"').skip(1).step_by(2);
    let colour = |key: char| {
        let hex = lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" c "));
        hex.and_then(|hex| Srgba::hex(hex).ok()).unwrap_or_default().to_u8_array()
    };
    let rows = lines().filter(|line| !line.contains(' '));
    let enlarged =
        |row: &str| Vec::from_iter(row.chars().flat_map(|key| colour(key).repeat(SCALE)));
    rows.flat_map(|row| enlarged(row).repeat(SCALE)).collect()
}
