//! The system's own file dialog, through `rfd`.

use std::path::PathBuf;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    tasks::block_on,
    window::{PrimaryWindow, WindowFocused},
    winit::WINIT_WINDOWS,
};
use rfd::AsyncFileDialog;

use super::{page::OwnPageSystems, request::FileRequest};
use crate::{
    app::screens::{
        states::Menu,
        widgets::{Notices, Page, Topic, close_dialog, runs},
    },
    app::storage::disk::{Job, start_job},
    desktop::Tint,
    text::file_name,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Menu::FileDialog),
        open.run_if(not(resource_exists::<SystemDialog>)).before(OwnPageSystems),
    )
    .configure_sets(
        OnEnter(Menu::FileDialog),
        OwnPageSystems.run_if(not(any_with_component::<Waiting>)),
    )
    .add_systems(Update, take_the_answer);
}

/// The page that stands behind the dialog.
#[derive(Component)]
struct Waiting;

/// Present while it is open. The game cannot close it, so it may outlast that page.
#[derive(Resource)]
struct SystemDialog {
    answer: Option<Job<Option<PathBuf>>>,
    /// `rfd` gives no path both when it is cancelled and when it cannot open. Only the first takes the focus.
    was_seen: bool,
}

fn open(
    commands: Commands,
    request: Res<FileRequest>,
    window: Single<Entity, With<PrimaryWindow>>,
    _: NonSendMarker,
) {
    let dialog = WINIT_WINDOWS.with_borrow(|all| {
        all.get_window(*window).map(|window| AsyncFileDialog::new().set_parent(&**window))
    });
    let Some(dialog) = dialog.filter(|_| request.tries_the_system) else { return };
    let dialog = dialog
        .set_title(request.title)
        .set_directory(request.folder())
        .add_filter(request.extension, &[request.extension]);
    let name = request.path.file_name().filter(|_| request.to_save.is_some());
    let name = name.map(|name| name.to_string_lossy().into_owned());
    let answer = start_job(move || {
        let file = match name {
            Some(name) => block_on(dialog.set_file_name(name).save_file()),
            None => block_on(dialog.pick_file()),
        };
        file.map(PathBuf::from)
    });

    let mut page = Page::new(commands, Menu::FileDialog);
    page.commands.insert_resource(SystemDialog { answer: Some(answer), was_seen: false });
    page.commands.entity(page.root).insert(Waiting);
    page.preview(None);
    page.heading(request.title);
    page.line("Choose it in the window that has opened", Tint::Quiet);
    page.row("Choose it here").observe(runs(use_the_games_page));
    page.back_row("Cancel", close_dialog);
}

fn use_the_games_page(world: &mut World) {
    FileRequest { tries_the_system: false, ..world.resource::<FileRequest>().clone() }.ask(world);
}

fn take_the_answer(
    mut commands: Commands,
    mut changes: MessageReader<WindowFocused>,
    (mut dialog, page): (If<ResMut<SystemDialog>>, Query<&Waiting>),
    mut notices: ResMut<Notices>,
) {
    dialog.was_seen |= changes.read().any(|change| !change.focused);
    let Some(answer) = dialog.answer.take_if(|job| job.is_finished()) else { return };
    commands.remove_resource::<SystemDialog>();
    match answer.join().ok().flatten() {
        Some(path) if page.is_empty() => {
            let words = format!(
                "Nothing was done with {}, since the game had gone on without it",
                file_name(&path)
            );
            notices.set(Topic::OpeningAFile, Some(words));
        }
        None if page.is_empty() => {}
        Some(path) => commands.queue(move |world: &mut World| {
            world.resource::<FileRequest>().clone().answer(world, path, true)
        }),
        None if dialog.was_seen => commands.queue(close_dialog),
        None => commands.queue(use_the_games_page),
    }
}
