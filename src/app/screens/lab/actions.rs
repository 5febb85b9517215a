//! All that can be asked of the lab, and what each does.

use bevy::{math::DVec2, picking::pointer::PointerPress, prelude::*, text::EditableText};

use super::{
    LabSystems,
    bench::{Bench, Draft, Remark},
    fields::Field,
    files::{self, Answer, Errand, Question},
    panels::{Panel, Panels},
    scale::snap,
    time::{self, reset},
};
use crate::{
    app::screens::flow::go_to_title,
    app::storage::Settings,
    desktop::{
        Paused,
        clock::{Pace, show_one_tick, stop_clock},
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
    File(Errand),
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
    boxes.iter().all(|it| it.pending_edits.is_empty())
}

fn act(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Asked>().0) {
        let is_an_answer = matches!(action, Action::Answer(_));
        if is_an_answer == world.contains_resource::<Question>() || action == Action::Close {
            action.perform(world);
        }
    }
}

fn end_drag(pointers: Query<&PointerPress>, mut bench: ResMut<Bench>) {
    if !pointers.iter().any(PointerPress::is_any_pressed) {
        bench.bypass_change_detection().is_mid_drag = false;
    }
}

impl Action {
    fn perform(self, world: &mut World) {
        let mut bench = world.resource_mut::<Bench>();
        // A refusal stays until it has been put right.
        if let Some(Remark::Done(_)) = bench.remark {
            bench.remark = None;
        }
        match self {
            Self::Tab(tab) => {
                let file = bench.tabs[tab].clone();
                files::open_scene(world, file);
            }
            Self::CycleTabs(step) => {
                Self::Tab(cycle(bench.tab, step, bench.tabs.len())).perform(world)
            }
            Self::Leave => files::unless_unsaved(world, go_to_title),
            Self::Close => {
                files::unless_unsaved(world, |world| _ = world.write_message(AppExit::Success))
            }
            Self::File(errand) => files::ask_where(world, errand),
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
                let speed = &mut world.resource_mut::<Pace>().into_inner().speed;
                *speed = Some(if *speed == Some(SLOW_MOTION) { 1.0 } else { SLOW_MOTION });
            }
            Self::Reset => restart(world),
            Self::GoTo(tick) => time::go_to_tick(world, tick),
            Self::PreviousImpact => time::go_to_previous_impact(world),
            Self::NextImpact => time::go_to_next_impact(world),
            Self::Impact(place) => time::go_to_impact(world, place),

            Self::Choose(body) => bench.draft.chosen = body,
            Self::Cycle(step) => {
                bench.draft.chosen = cycle(bench.draft.chosen, step, bench.scene().bodies.len())
            }
            Self::Undo if bench.undo() => restart(world),
            Self::Redo if bench.redo() => restart(world),
            Self::Undo | Self::Redo => {}
            Self::Edit(edit) => {
                if edit.make(&mut bench) {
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
    world.resource_mut::<Bench>().remark = None;
    reset(world);
}

impl Edit {
    fn make(self, bench: &mut Bench) -> bool {
        let step = bench.scale.length_step;
        let span = if let Self::Slide(field, _) = self { field.span(bench) } else { None };
        let is_a_drag = matches!(self, Self::Slide(..) | Self::Move(_) | Self::Aim(_));
        bench.is_mid_drag &= is_a_drag;
        let is_changed = bench.edit(|draft: &mut Draft| {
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
        bench.is_mid_drag &= is_a_drag;
        is_changed
    }
}
