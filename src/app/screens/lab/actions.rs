//! All that can be asked of the lab, and what each does.

use bevy::{math::DVec2, picking::pointer::PointerPress, prelude::*, text::EditableText};

use super::{
    LabSystems,
    editor::{Draft, Editor, Status},
    fields::Field,
    files::{self, Answer, FileAction, Question},
    panels::{Panel, Panels},
    scale::snap,
    time::{self, reset},
};
use crate::{
    app::screens::flow::go_to_title,
    app::storage::Settings,
    desktop::{
        Paused,
        clock::{GameClock, show_one_tick, stop_clock},
    },
    scene::{SceneBody, Unit},
    state::TickCount,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>().init_resource::<Panels>().add_systems(
        RunFixedMainLoop,
        (act.run_if(has_no_keys_waiting), end_drag).chain().in_set(LabSystems::Act),
    );
}

pub(super) const SLOW_MOTION: f32 = 0.125;

#[derive(Component, Clone, Debug, PartialEq)]
pub(super) enum Action {
    Tab(usize),
    /// The tab this many further on.
    CycleTabs(isize),
    Leave,
    /// The window.
    Close,
    File(FileAction),
    /// To the file that it came from.
    Save,
    Answer(Answer),
    Light,
    Panel(Panel),

    RunOrPause,
    Step,
    StepBack,
    Slow,
    Reset,
    GoTo(u64),
    PreviousImpact,
    NextImpact,
    /// By its place in the history.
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

/// Bevy puts a key into its box only as the frame ends. What was typed has to count before the Enter
/// or the click that came just after it.
pub(super) fn has_no_keys_waiting(boxes: Query<&EditableText>) -> bool {
    boxes.iter().all(|text| text.pending_edits.is_empty())
}

fn act(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Asked>().0) {
        let is_an_answer = matches!(action, Action::Answer(_));
        if is_an_answer == world.contains_resource::<Question>() || action == Action::Close {
            action.perform(world);
        }
    }
}

fn end_drag(pointers: Query<&PointerPress>, mut editor: ResMut<Editor>) {
    if !pointers.iter().any(PointerPress::is_any_pressed) {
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
            Self::CycleTabs(step) => {
                Self::Tab(cycle(editor.tab, step, editor.tabs.len())).perform(world)
            }
            Self::Leave => files::unless_unsaved(world, go_to_title),
            Self::Close => {
                files::unless_unsaved(world, |world| _ = world.write_message(AppExit::Success))
            }
            Self::File(file_action) => files::ask_where(world, file_action),
            Self::Save => files::save(world),
            Self::Answer(answer) => files::answer(world, answer),
            Self::Light => world.resource_mut::<Settings>().light_lab ^= true,
            Self::Panel(panel) => world.resource_mut::<Panels>().raise(panel),

            Self::RunOrPause => world.resource_mut::<Paused>().toggle(),
            Self::Step => {
                stop_clock(world);
                show_one_tick(&mut world.resource_mut());
            }
            Self::StepBack => {
                time::go_to_tick(world, world.resource::<TickCount>().0.saturating_sub(1))
            }
            Self::Slow => {
                let speed = &mut world.resource_mut::<GameClock>().into_inner().speed;
                *speed = Some(if *speed == Some(SLOW_MOTION) { 1.0 } else { SLOW_MOTION });
            }
            Self::Reset => restart(world),
            Self::GoTo(tick) => time::go_to_tick(world, tick),
            Self::PreviousImpact => time::go_to_previous_impact(world),
            Self::NextImpact => time::go_to_next_impact(world),
            Self::Impact(place) => time::go_to_impact(world, place),

            Self::Choose(body) => editor.draft.chosen = body,
            Self::Cycle(step) => {
                editor.draft.chosen = cycle(editor.draft.chosen, step, editor.scene().bodies.len())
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

fn cycle(place: usize, step: isize, count: usize) -> usize {
    (place as isize + step).rem_euclid(count.max(1) as isize) as usize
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
