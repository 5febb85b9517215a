//! Filling rectangles of one colour cheaply.
//!
//! For each pixel of any sprite, Bevy reads a texture, tests a depth and blends. An opaque rectangle needs
//! none of those, and without them takes a quarter of the time. So this gives each sprite, and each part
//! of the UI, a copy of Bevy's pipeline with only what it needs.

use bevy::{
    asset::uuid_handle,
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
    math::FloatOrd,
    platform::collections::HashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases},
        render_resource::{CachedRenderPipelineId, PipelineCache},
    },
    sprite_render::ExtractedSprites,
    ui_render::{
        ExtractedUiItem, ExtractedUiNode, ExtractedUiNodes, NodeType, TransparentUi, queue_uinodes,
    },
};

use super::{
    direct::{NeedsDepth, is_direct},
    square_ui::is_square,
};

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        // The first has to see all that has been queued, and the second adds to what is sorted.
        let systems = (
            fill_sprites.in_set(RenderSystems::PhaseSort),
            fill_ui.in_set(RenderSystems::Queue).after(queue_uinodes).run_if(is_square),
        );
        renderer.init_gpu_resource::<Pipelines>().add_systems(Render, systems.run_if(is_direct));
        _ = app.world_mut().resource_mut::<Assets<Image>>().insert(&OPAQUE, default());
    }
}

/// As white as the default image. A change of image starts a new batch, which can have its own pipeline.
const OPAQUE: Handle<Image> = uuid_handle!("6f1d0c52-83a7-4b1e-9d35-2c7e4a90b8f1");

/// The shaders of sprites and of square UI both pass their colour here.
const SHADER: &str = "
    @fragment
    fn fragment(@location(1) @interpolate(flat) color: vec4f) -> @location(0) vec4f { return color; }";

/// In pixels. For a smaller panel, another draw would cost more than it saves.
const LARGE: f32 = 20_000.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fill {
    Opaque,
    Translucent,
    /// Square UI in which each pixel of a letter lands on one of the window.
    Unfiltered,
    /// A picture or a line, which keeps its own shader.
    Other,
}

#[derive(Resource)]
struct Pipelines {
    shader: Handle<Shader>,
    copies: HashMap<(CachedRenderPipelineId, Fill), CachedRenderPipelineId>,
}

impl FromWorld for Pipelines {
    fn from_world(world: &mut World) -> Self {
        let shader = world.resource::<AssetServer>().add(Shader::from_wgsl(SHADER, file!()));
        Self { shader, copies: default() }
    }
}

impl Pipelines {
    /// Until Bevy's own has been compiled, this gives one that draws nothing.
    fn lighter(
        &mut self,
        usual: CachedRenderPipelineId,
        fill: Fill,
        cache: &PipelineCache,
    ) -> CachedRenderPipelineId {
        if cache.get_render_pipeline(usual).is_none() {
            return CachedRenderPipelineId::INVALID;
        }
        *self.copies.entry((usual, fill)).or_insert_with(|| {
            let mut copy = cache.get_render_pipeline_descriptor(usual).clone();
            copy.depth_stencil = None;
            match (fill, &mut copy.fragment) {
                (Fill::Opaque | Fill::Translucent, Some(fragment)) => {
                    fragment.shader = self.shader.clone();
                    for target in fragment.targets.iter_mut().flatten() {
                        target.blend.take_if(|_| fill == Fill::Opaque);
                    }
                }
                (Fill::Unfiltered, Some(fragment)) => {
                    fragment.constants.push(("FILTERS".into(), 0.0));
                    copy.vertex.constants.push(("FILTERS".into(), 0.0));
                }
                _ => {}
            }
            cache.queue_render_pipeline(copy)
        })
    }
}

impl Fill {
    fn of(color: LinearRgba) -> Self {
        if color.is_fully_opaque() { Self::Opaque } else { Self::Translucent }
    }
}

fn fill_sprites(
    (mut pipelines, cache): (ResMut<Pipelines>, Res<PipelineCache>),
    opaque: Res<ViewBinnedRenderPhases<Opaque2d>>,
    masked: Res<ViewBinnedRenderPhases<AlphaMask2d>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    (mut extracted, mut needs_depth): (ResMut<ExtractedSprites>, ResMut<NeedsDepth>),
) {
    // Meshes do. Unlike sprites and gizmos, they stay queued from frame to frame.
    needs_depth.0 = opaque.values().any(|phase| !phase.is_empty())
        || masked.values().any(|phase| !phase.is_empty())
        || phases.values().any(|phase| phase.items.len() != phase.transient_items.len());
    if needs_depth.0 {
        return;
    }
    for item in phases.values_mut().flat_map(|phase| phase.items.values_mut()) {
        let mut fill = Fill::Other;
        if let Some(sprite) = extracted.sprites.get_mut(item.extracted_index)
            && sprite.render_entity == item.entity.0
            && sprite.image_handle_id == AssetId::default()
        {
            fill = Fill::of(sprite.color);
            if fill == Fill::Opaque {
                sprite.image_handle_id = OPAQUE.id();
            }
        }
        item.pipeline = pipelines.lighter(item.pipeline, fill, &cache);
    }
}

fn fill_ui(
    (mut pipelines, cache): (ResMut<Pipelines>, Res<PipelineCache>),
    mut phases: ResMut<ViewSortedRenderPhases<TransparentUi>>,
    extracted: Res<ExtractedUiNodes>,
) {
    let nodes = || {
        let all = extracted.uinodes.iter();
        all.flat_map(|(&main, (_, parts))| {
            parts.iter().map(move |(&part, node)| ((part, main), node))
        })
    };
    let rest = nodes().all(|(_, node)| needs_no_filter(node)).then_some(Fill::Unfiltered);
    for phase in phases.values_mut() {
        for ((part, main), node) in nodes() {
            let (Some(item), panel) = (phase.items.get_mut(&(part, main)), panel_fill(node)) else {
                continue;
            };
            if let Some(fill) = panel.or(rest) {
                item.pipeline = pipelines.lighter(item.pipeline, fill, &cache);
            }
            if panel.is_some() {
                // A panel needs a batch to itself. An item that is no node ends one, and draws nothing.
                let gap = |entity, depth| TransparentUi {
                    entity,
                    sort_key: FloatOrd(depth),
                    batch_range: 0..0,
                    extra_index: item.extra_index.clone(),
                    ..*item
                };
                let before = gap((part, Entity::PLACEHOLDER.into()), item.sort_key.0.next_down());
                let after = gap((Entity::PLACEHOLDER, main), item.sort_key.0.next_up());
                phase.add_transient(before);
                phase.add_transient(after);
            }
        }
    }
}

fn needs_no_filter(node: &ExtractedUiNode) -> bool {
    match node.item {
        ExtractedUiItem::Glyphs { .. } => node.transform.matrix2 == Mat2::IDENTITY,
        ExtractedUiItem::Node { .. } => node.image == AssetId::default(),
    }
}

/// `None` unless it is large, upright and of one colour.
fn panel_fill(node: &ExtractedUiNode) -> Option<Fill> {
    let ExtractedUiItem::Node { color, rect, node_type: NodeType::Rect, .. } = node.item else {
        return None;
    };
    let is_plain = node.image == AssetId::default() && node.transform.matrix2 == Mat2::IDENTITY;
    (is_plain && rect.size().element_product() > LARGE).then(|| Fill::of(color))
}
