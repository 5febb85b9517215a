//! Asking before something is lost.

use std::sync::Arc;

use bevy::prelude::*;

use super::{page::Page, row::runs};
use crate::{app::screens::states::Menu, desktop::Tint};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Confirmation), spawn);
}

/// The menu that a dialog goes back to.
#[derive(Resource)]
struct Interrupted(Menu);

/// Opens a confirmation or a file dialog, in place of any other.
pub(crate) fn open_dialog(world: &mut World, dialog: Menu) {
    let menu = **world.resource::<State<Menu>>();
    if !matches!(menu, Menu::Confirmation | Menu::FileDialog) {
        world.insert_resource(Interrupted(menu));
    }
    world.resource_mut::<NextState<Menu>>().set(dialog);
}

pub(crate) fn close_dialog(world: &mut World) {
    if matches!(**world.resource::<State<Menu>>(), Menu::Confirmation | Menu::FileDialog) {
        let menu = world.resource::<Interrupted>().0;
        world.resource_mut::<NextState<Menu>>().set(menu);
    }
}

/// A question, with Cancel and the answers that go ahead. The resource is the last one asked.
#[derive(Resource, Clone)]
pub(crate) struct Confirmation {
    question: &'static str,
    /// What would be lost.
    cost: String,
    answers: Vec<(&'static str, Arc<dyn Fn(&mut World) + Send + Sync>)>,
    /// The answer that has the focus at first, in place of Cancel.
    pub safe_answer: Option<&'static str>,
}

impl Confirmation {
    pub fn new(question: &'static str, cost: impl Into<String>) -> Self {
        Self { question, cost: cost.into(), answers: Vec::new(), safe_answer: None }
    }

    pub fn answer(
        mut self,
        words: &'static str,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        self.answers.push((words, Arc::new(action)));
        self
    }

    pub fn ask(self, world: &mut World) {
        world.insert_resource(self);
        open_dialog(world, Menu::Confirmation);
    }

    /// Asks if there is something to lose, and otherwise goes ahead with the last answer.
    pub fn ask_if(self, would_lose: bool, world: &mut World) {
        match self.answers.last() {
            Some((_, action)) if !would_lose => action(world),
            _ => self.ask(world),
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
        page.row(words).observe(runs(move |world| {
            close_dialog(world);
            action(world);
        }));
    }
}
