//! Asking before something is lost.

use bevy::prelude::*;

use super::{page::Page, row::runs};
use crate::{app::screens::states::Menu, desktop::Tint};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Confirmation), spawn);
}

#[derive(Clone, Copy)]
pub(crate) struct Confirmation {
    pub question: &'static str,
    /// What would be lost.
    pub cost: &'static str,
    /// The row that goes ahead.
    pub yes: &'static str,
    pub action: fn(&mut World),
}

/// The last one that was asked, and the menu that it was asked from.
#[derive(Resource)]
struct Asked(Confirmation, Menu);

impl Confirmation {
    /// Asks if there is something to lose, and otherwise goes ahead.
    pub fn ask_if(self, would_lose: bool, world: &mut World) {
        if !would_lose {
            return (self.action)(world);
        }
        world.insert_resource(Asked(self, **world.resource::<State<Menu>>()));
        world.resource_mut::<NextState<Menu>>().set(Menu::Confirmation);
    }
}

fn spawn(commands: Commands, asked: Res<Asked>) {
    let (Asked(asked, _), mut page) = (&*asked, Page::new(commands, Menu::Confirmation));
    page.preview(None);
    page.heading(asked.question);
    page.line(asked.cost, Tint::Quiet);
    page.back_row("Cancel", |world| {
        let menu = world.resource::<Asked>().1;
        world.resource_mut::<NextState<Menu>>().set(menu);
    });
    page.row(asked.yes).observe(runs(asked.action));
}
