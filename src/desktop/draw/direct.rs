//! Drawing straight into the window.
//!
//! Bevy draws into a texture, for effects to work on, and then copies that to the window. Where each
//! pixel is dear, as on a weak phone, the copy is most of a frame. So it is left out for as long as
//! nothing needs it: add a second camera, multisampling or a pass of your own, and Bevy draws as usual.

use bevy::{
    camera::NormalizedRenderTarget,
    core_pipeline::{
        Core2d,
        core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
        tonemapping::Tonemapping,
    },
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases},
        render_resource::{RenderPassDescriptor, StoreOp},
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ExtractedWindow, ViewDepthStencilTexture, ViewTarget},
    },
    ui_render::{TransparentUi, UiCameraView},
};

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(NeedsDepth(true))
            .add_systems(Direct, (draw_sprites, draw_ui).chain())
            .add_systems(
                Render,
                go_direct
                    .run_if(has_only_the_usual_passes)
                    .after(RenderSystems::ExtractCommands)
                    .before(RenderSystems::CreateViews),
            );
    }
}

/// Runs for the camera in place of [`Core2d`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Direct;

/// Whether the pipelines of this frame's sprites expect a depth buffer.
#[derive(Resource)]
pub(super) struct NeedsDepth(pub bool);

/// A run condition, for the render world. While it holds, a colour goes to the window as it is.
pub(super) fn is_direct(cameras: Query<&ExtractedCamera>) -> bool {
    cameras.iter().any(|camera| camera.schedule == Direct.intern())
}

fn has_only_the_usual_passes(schedules: Res<Schedules>) -> bool {
    // Opaque, transparent, tonemapping, UI, and the copy.
    schedules.get(Core2d).is_some_and(|passes| passes.systems_len() == 5)
}

fn go_direct(
    camera: Single<(Entity, &mut ExtractedCamera, Option<(&Msaa, &Tonemapping, &UiCameraView)>)>,
    window: Single<&ExtractedWindow>,
    mut views: Query<&mut ExtractedView>,
) {
    let (entity, mut camera, settings) = camera.into_inner();
    let fills_the_window = matches!(camera.target, Some(NormalizedRenderTarget::Window(_)))
        && camera.viewport.is_none();
    if let Some((Msaa::Off, Tonemapping::None, &UiCameraView(ui))) = settings
        && fills_the_window
        && camera.schedule == Core2d.intern()
        && let Some(format) = window.swap_chain_texture_view_format
        && let Ok([mut world, mut ui]) = views.get_many_mut([entity, ui])
        // It is not, with `Hdr` or with blending in another colour space.
        && world.target_format.is_srgb()
    {
        (world.target_format, ui.target_format) = (format, format);
        camera.schedule = Direct.intern();
    }
}

fn draw_sprites(
    world: &World,
    view: ViewQuery<(&ExtractedView, &ViewTarget, &ViewDepthStencilTexture)>,
    opaque: Res<ViewBinnedRenderPhases<Opaque2d>>,
    masked: Res<ViewBinnedRenderPhases<AlphaMask2d>>,
    transparent: Res<ViewSortedRenderPhases<Transparent2d>>,
    (needs_depth, mut context): (Res<NeedsDepth>, RenderContext),
) -> Result {
    let camera = view.entity();
    let (ExtractedView { retained_view_entity: key, .. }, target, depth) = view.into_inner();
    let Some(mut window) = target.out_texture_color_attachment(None) else { return Ok(()) };
    // This clears it with the camera's colour.
    window.ops = target.get_color_attachment().ops;
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        color_attachments: &[Some(window)],
        depth_stencil_attachment: needs_depth.0.then(|| depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    opaque.get(key).map(|phase| phase.render(&mut pass, world, camera)).transpose()?;
    masked.get(key).map(|phase| phase.render(&mut pass, world, camera)).transpose()?;
    transparent.get(key).map(|phase| phase.render(&mut pass, world, camera)).transpose()?;
    Ok(())
}

fn draw_ui(
    world: &World,
    view: ViewQuery<(&UiCameraView, &ViewTarget)>,
    views: Query<&ExtractedView>,
    phases: Res<ViewSortedRenderPhases<TransparentUi>>,
    mut context: RenderContext,
) -> Result {
    let (&UiCameraView(ui), target) = view.into_inner();
    if let Some(phase) = phases.get(&views.get(ui)?.retained_view_entity)
        && let Some(window) = target.out_texture_color_attachment(None)
    {
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            color_attachments: &[Some(window)],
            ..default()
        });
        phase.render(&mut pass, world, ui)?;
    }
    Ok(())
}

/// It needs a graphics driver, which on Linux `scripts/test` installs.
#[cfg(all(test, target_os = "linux"))]
#[test]
fn bevys_own_passes_are_all_known_and_any_other_turns_this_off() {
    use bevy::{audio::AudioPlugin, gilrs::GilrsPlugin, log::LogPlugin, winit::WinitPlugin};

    let mut app = App::new();
    let bevy = DefaultPlugins.build().disable::<WinitPlugin>().disable::<LogPlugin>();
    app.add_plugins(bevy.disable::<AudioPlugin>().disable::<GilrsPlugin>()).finish();
    let renderer = app.sub_app_mut(RenderApp);
    assert!(renderer.world_mut().run_system_cached(has_only_the_usual_passes).unwrap());
    renderer.add_systems(Core2d, || {});
    assert!(!renderer.world_mut().run_system_cached(has_only_the_usual_passes).unwrap());
}
