//! A lighter shader for the UI.
//!
//! Bevy's works out rounded corners and borders for each pixel of every node and letter, which doubles
//! their cost. The game has neither, so it uses this one until some node does.

use bevy::{
    prelude::*,
    render::{Extract, RenderApp, RenderStartup, render_resource::SpecializedRenderPipelines},
    ui_render::{UiPipeline, init_ui_pipeline},
};

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .add_systems(RenderStartup, swap_in.after(init_ui_pipeline))
            .add_systems(ExtractSchedule, swap_back);
    }
}

/// Bevy's shader, while it is not in use.
#[derive(Resource)]
pub(super) struct Spare(Handle<Shader>);

/// A run condition, for the render world: whether this shader is in use.
pub(super) fn is_square(spare: Option<Res<Spare>>) -> bool {
    spare.is_some()
}

fn swap_in(mut commands: Commands, mut pipeline: ResMut<UiPipeline>, assets: Res<AssetServer>) {
    let own =
        assets.add(Shader::from_wgsl(include_str!("../../../assets/square_ui.wgsl"), file!()));
    commands.insert_resource(Spare(std::mem::replace(&mut pipeline.shader, own)));
}

/// It is for good, since each change of shader takes a moment.
fn swap_back(
    mut commands: Commands,
    spare: If<Res<Spare>>,
    nodes: Extract<Query<(&ComputedNode, Has<OuterColor>)>>,
    mut pipeline: ResMut<UiPipeline>,
    mut compiled: ResMut<SpecializedRenderPipelines<UiPipeline>>,
) {
    if nodes.iter().any(|(node, has_outer_color)| {
        node.border_radius != default() || node.border != default() || has_outer_color
    }) {
        (pipeline.shader, *compiled) = (spare.0.0.clone(), default());
        commands.remove_resource::<Spare>();
    }
}
