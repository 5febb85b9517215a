//! All that can be asked of the lab, and what each does.

use bevy::{math::DVec2, picking::pointer::PointerPressState, prelude::*};

use super::{
    LabSystems,
    editor::{Draft, Editor, Status},
    fields::Field,
    files,
    panels::{Panel, Panels},
    scale::snap,
    time::{self, reset},
};
use crate::{
    app::screens::{
        flow,
        widgets::{Transport, has_no_keys_waiting},
    },
    app::storage::Settings,
    scene::{SceneBody, Unit},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>().init_resource::<Panels>().add_systems(
        RunFixedMainLoop,
        (act.run_if(has_no_keys_waiting), end_drag).chain().in_set(LabSystems::Act),
    );
}

/// They are queued, and not done by each button's observer, because a number that is still being typed
/// has to be taken first.
#[derive(Component, Clone, Debug, PartialEq)]
pub(super) enum Action {
    Tab(usize),
    Leave,
    CloseTheWindow,
    Open,
    /// To the file that it came from.
    Save,
    SaveAs,
    Export,
    Light,
    Panel(Panel),

    Transport(Transport),
    Reset,
    /// Goes to the one at this place in the history.
    Impact(usize),

    Choose(usize),
    /// The body this many further on.
    Cycle(isize),
    Undo,
    Redo,
    Edit(Edit),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    Add,
    Copy,
    Remove,
    Walls,
    Metres,
    Type(Field, String),
    Slide(Field, f32),
    Move(DVec2),
    Aim(DVec2),
}

/// What has been asked for and not yet done, in order.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Asked(Vec<Action>);

fn act(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Asked>().0) {
        action.perform(world);
    }
}

fn end_drag(pointers: Query<&PointerPressState>, mut editor: ResMut<Editor>) {
    if !pointers.iter().any(PointerPressState::is_any_pressed) {
        editor.bypass_change_detection().is_mid_drag = false;
    }
}

impl Action {
    fn perform(self, world: &mut World) {
        let mut editor = world.resource_mut::<Editor>();
        // A refusal stays until it has been put right.
        if let Some(Status::Done(_)) = editor.status {
            editor.status = None;
        }
        match self {
            Self::Tab(tab) => {
                let file = editor.tabs[tab].clone();
                files::open_scene(world, file);
            }
            Self::Leave => files::unless_unsaved(world, flow::go_to_title),
            Self::CloseTheWindow => files::unless_unsaved(world, flow::quit),
            Self::Open => files::open(world),
            Self::Save => files::save(world, None),
            Self::SaveAs => files::save_as(world),
            Self::Export => files::export(world),
            Self::Light => world.resource_mut::<Settings>().light_lab ^= true,
            Self::Panel(panel) => world.resource_mut::<Panels>().raise(panel),

            Self::Transport(request) => time::obey(world, request),
            Self::Reset => restart(world),
            Self::Impact(place) => time::go_to_impact(world, place),

            Self::Choose(body) => editor.draft.chosen = body,
            Self::Cycle(step) => {
                let count = editor.scene().bodies.len().max(1) as isize;
                editor.draft.chosen =
                    (editor.draft.chosen as isize + step).rem_euclid(count) as usize;
            }
            Self::Undo if editor.undo() => restart(world),
            Self::Redo if editor.redo() => restart(world),
            Self::Undo | Self::Redo => {}
            Self::Edit(edit) => {
                if edit.make(&mut editor) {
                    reset(world);
                }
            }
        }
    }
}

fn restart(world: &mut World) {
    world.resource_mut::<Editor>().status = None;
    reset(world);
}

impl Edit {
    fn make(self, editor: &mut Editor) -> bool {
        let step = editor.scale.length_step;
        let span = if let Self::Slide(field, _) = self { field.span(editor) } else { None };
        let is_a_drag = matches!(self, Self::Slide(..) | Self::Move(_) | Self::Aim(_));
        editor.is_mid_drag &= is_a_drag;
        let is_changed = editor.edit(|draft: &mut Draft| {
            match self {
                Self::Add => {
                    let arena = draft.scene.arena;
                    let size = snap(arena.max_element() / 16.0, step).min(arena.min_element());
                    draft.add(SceneBody { size: DVec2::splat(size), ..default() }, step);
                }
                Self::Copy => draft.body().cloned().map(|body| draft.add(body, step))?,
                Self::Remove => draft.remove()?,
                Self::Walls => draft.scene.walls ^= true,
                Self::Metres => {
                    draft.scene.unit =
                        if draft.scene.unit == Unit::Any { Unit::Metre } else { Unit::Any }
                }
                Self::Type(field, typed) => field.type_in(draft, &typed)?,
                Self::Slide(field, place) => {
                    span.map_or(Ok(()), |span| field.slide(draft, place.into(), &span))?
                }
                Self::Move(position) => draft.place(position)?,
                Self::Aim(velocity) => draft.body()?.velocity = velocity,
            }
            Ok(())
        });
        editor.is_mid_drag &= is_a_drag;
        is_changed
    }
}
