//! Asking before something is lost.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{
    callback::{Callback, IntoCallback},
    page::Page,
};
use crate::{app::screens::states::Menu, desktop::Tint};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Confirmation), spawn);
}

/// The menu that a dialog goes back to.
#[derive(Resource)]
struct Interrupted(Menu);

/// Opens a confirmation or a file dialog, in place of any other.
pub(crate) fn open_dialog(world: &mut World, dialog: Menu) {
    world.insert_resource(Interrupted(menu_behind(world)));
    world.resource_mut::<NextState<Menu>>().set(dialog);
}

/// The menu that is open, or that a dialog is open over.
pub(crate) fn menu_behind(world: &World) -> Menu {
    match **world.resource::<State<Menu>>() {
        Menu::Confirmation | Menu::FileDialog => world.resource::<Interrupted>().0,
        menu => menu,
    }
}

pub(crate) fn close_dialog(world: &mut World) {
    if matches!(**world.resource::<State<Menu>>(), Menu::Confirmation | Menu::FileDialog) {
        let menu = world.resource::<Interrupted>().0;
        world.resource_mut::<NextState<Menu>>().set(menu);
    }
}

/// A question, with Cancel and the answers that go ahead. Queue it to ask. The resource is the last
/// one asked.
#[derive(Resource, Clone)]
pub(crate) struct Confirmation {
    question: &'static str,
    /// What would be lost.
    cost: String,
    answers: Vec<(&'static str, Callback)>,
    /// The answer that has the focus at first, in place of Cancel.
    pub safe_answer: Option<&'static str>,
    is_needed: bool,
}

impl Confirmation {
    pub fn new(question: &'static str, cost: impl Into<String>) -> Self {
        Self {
            question,
            cost: cost.into(),
            answers: Vec::new(),
            safe_answer: None,
            is_needed: true,
        }
    }

    pub fn answer<M: 'static>(mut self, words: &'static str, action: impl IntoCallback<M>) -> Self {
        self.answers.push((words, Callback::new(action)));
        self
    }

    /// With nothing to lose, it goes ahead with the last answer and does not ask.
    pub fn only_if(self, would_lose: bool) -> Self {
        Self { is_needed: would_lose, ..self }
    }
}

impl Command for Confirmation {
    type Out = ();

    fn apply(mut self, world: &mut World) {
        if self.is_needed {
            world.insert_resource(self);
            open_dialog(world, Menu::Confirmation);
        } else if let Some((_, action)) = self.answers.pop() {
            action.apply(world);
        }
    }
}

fn spawn(commands: Commands, asked: Res<Confirmation>) {
    let mut page = Page::new(commands, Menu::Confirmation);
    page.preview(None);
    page.start_on(asked.safe_answer);
    page.heading(asked.question);
    page.line(&asked.cost, Tint::Quiet);
    page.back_row("Cancel", close_dialog);
    for (words, action) in asked.answers.iter().cloned() {
        page.row(words).observe(move |_: On<Activate>, mut commands: Commands| {
            commands.queue(close_dialog);
            commands.queue(action.clone());
        });
    }
}
