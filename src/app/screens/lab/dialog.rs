//! Showing a question about a file, over the lab.

use std::path::{Path, PathBuf};

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{AutoFocus, FocusedInput, tab_navigation::TabGroup},
    prelude::*,
    text::{EditableText, TextEdit},
    ui_widgets::Activate,
};

use super::{
    LabSystems,
    actions::{Action, Asked},
    column,
    editor::Editor,
    files::{self, Answer, FileAction, Question},
    row,
};
use crate::{
    app::screens::{
        states::Screen,
        widgets::{button, small_button, text_box},
    },
    app::storage::disk::typed_path,
    desktop::{
        Tint,
        theme::{WARM, label},
    },
    text::{file_name, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(answer_on_enter).add_observer(take_suggestion).add_systems(
        RunFixedMainLoop,
        (
            read_path.in_set(LabSystems::Read),
            (show_question.run_if(resource_changed_or_removed::<Question>), suggest)
                .chain()
                .in_set(LabSystems::Spawn),
        ),
    );
}

const MAX_SUGGESTIONS: usize = 24;

#[derive(Component)]
pub(super) struct Dialog;

#[derive(Component)]
struct PathBox;

/// The files and folders to offer, and the path that they were listed for.
#[derive(Component, Default)]
struct Suggestions(Option<String>);

#[derive(Component)]
struct Suggestion(PathBuf);

fn show_question(
    mut commands: Commands,
    question: Option<Res<Question>>,
    old: Query<Entity, With<Dialog>>,
) {
    old.iter().for_each(|dialog| commands.entity(dialog).despawn());
    let Some(question) = question else { return };
    let (words, yes) = match &*question {
        Question::Unsaved => ("This scene has changes that are not saved.".into(), "Save changes"),
        Question::Where(FileAction::Open, ..) => {
            ("Open a scene, or drop one on the window".into(), "Open it")
        }
        Question::Where(FileAction::Save, ..) => ("Save the scene as".into(), "Save it"),
        Question::Where(FileAction::Export, ..) => ("Export the impacts as".into(), "Export"),
        Question::Replace(_, path) => (
            format!("{} is there already, with something else in it.", file_name(path)),
            "Replace it",
        ),
    };
    let screen = Node {
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Start,
        ..default()
    };
    let card = Node {
        width: px(600),
        max_width: percent(96),
        margin: px(110).top(),
        padding: px(16).all(),
        ..column(12.0)
    };
    let dialog = (
        Dialog,
        screen,
        Tint::Haze,
        GlobalZIndex(2),
        TabGroup::modal(),
        DespawnOnExit(Screen::Lab),
    );
    let card = (card, Tint::Surround, ChildOf(commands.spawn(dialog).id()));
    commands.spawn(card).with_children(|card| {
        card.spawn(label(words, 18.0, Tint::Ink));
        if let Question::Where(_, path, mistake) = &*question {
            card.spawn((Node::default(), Tint::Line)).with_children(|line| {
                let path = path.clone();
                line.spawn((PathBox, text_box(4096, 15.0), Name::new("path"), AutoFocus))
                    .entry::<EditableText>()
                    .and_modify(move |mut text| fill(&mut text, &path));
            });
            mistake.iter().for_each(|words| _ = card.spawn(label(words.clone(), 14.0, WARM)));
        }
        card.spawn(row(8.0)).with_children(|answers| {
            let mut offer = |answer, words, is_safe: bool| {
                answers
                    .spawn(button(Action::Answer(answer), words, 0.0))
                    .insert_if(AutoFocus, || is_safe);
            };
            offer(Answer::Yes, yes, *question == Question::Unsaved);
            if *question == Question::Unsaved {
                offer(Answer::Discard, "Discard changes", false);
            }
            offer(Answer::Cancel, "Cancel", matches!(*question, Question::Replace(..)));
        });
        card.spawn((
            Suggestions::default(),
            Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row(4.0) },
        ));
    });
}

fn fill(text: &mut EditableText, path: &str) {
    text.editor_mut().set_text(path);
    text.queue_edit(TextEdit::TextEnd(false));
}

fn read_path(path_box: Single<&EditableText, With<PathBox>>, mut question: If<ResMut<Question>>) {
    if let Question::Where(_, path, _) = question.bypass_change_detection() {
        *path = path_box.value().to_string();
    }
}

fn answer_on_enter(
    key: On<FocusedInput<KeyboardInput>>,
    boxes: Query<(), With<PathBox>>,
    mut asked: ResMut<Asked>,
) {
    let KeyboardInput { key_code, state, repeat, .. } = key.input;
    let is_enter = matches!(key_code, KeyCode::Enter | KeyCode::NumpadEnter);
    if is_enter && state.is_pressed() && !repeat && boxes.contains(key.focused_entity) {
        asked.push(Action::Answer(Answer::Yes));
    }
}

fn suggest(
    mut commands: Commands,
    (question, editor): (If<Res<Question>>, Res<Editor>),
    list: Single<(Entity, &mut Suggestions)>,
) {
    let (Question::Where(file_action, typed, _), (list, mut shown)) =
        (&**question, list.into_inner())
    else {
        return;
    };
    if shown.0.replace(typed.clone()).as_ref() == Some(typed) {
        return;
    }
    let (folder, name) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |end| end + 1));
    let folder = files::folder(&editor).join(typed_path(folder));
    // A name to open narrows the list, and one to save under is kept from folder to folder.
    let (start, name) = if *file_action == FileAction::Open { (name, "") } else { ("", name) };
    let up = folder.parent().map(|parent| ("..".to_owned(), parent.join(name)));
    let found = up.into_iter().chain(entries(&folder, start, file_action.extension()).map(
        |(is_folder, path)| {
            let words = shortened_to(&file_name(&path), 30);
            if is_folder { (words + "/", path.join(name)) } else { (words, path) }
        },
    ));
    commands.entity(list).despawn_children().with_children(|list| {
        for (count, (words, path)) in found.enumerate() {
            if count == MAX_SUGGESTIONS {
                list.spawn(label("and more", 14.0, Tint::Quiet));
                break;
            }
            list.spawn(small_button(Suggestion(path), words));
        }
    });
}

/// The files of one kind and then the folders, in a folder, whose names start with a text.
fn entries(
    folder: &Path,
    start: &str,
    extension: &str,
) -> impl Iterator<Item = (bool, PathBuf)> + use<> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_named = |name: String| name.starts_with(&start.to_lowercase()) && !name.starts_with('.');
    let mut found: Vec<_> = paths
        .filter(|path| is_named(file_name(path).to_lowercase()))
        .map(|path| (path.is_dir(), path))
        .filter(|(is_folder, path)| {
            *is_folder || path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
        })
        .collect();
    found.sort();
    found.into_iter()
}

/// A file to open is opened at once.
fn take_suggestion(
    event: On<Activate>,
    suggestions: Query<&Suggestion>,
    mut path_box: Single<&mut EditableText, With<PathBox>>,
    (question, mut asked): (If<Res<Question>>, ResMut<Asked>),
) {
    if let Ok(Suggestion(path)) = suggestions.get(event.entity) {
        fill(&mut path_box, &path.to_string_lossy());
        if matches!(**question, Question::Where(FileAction::Open, ..)) && path.is_file() {
            asked.push(Action::Answer(Answer::Yes));
        }
    }
}
