//! The link as a QR code, for a friend with a phone.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use qrcode::{Color, EcLevel, QrCode};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw);
}

/// The blank border that a scanner needs, in modules.
const BORDER: usize = 4;

/// A UI node that shows this text.
#[derive(Component)]
#[require(Node { width: px(185), height: px(185), margin: px(10).top(), flex_shrink: 0.0, ..default() })]
pub(crate) struct Qr(pub String);

fn draw(
    added: On<Add<Qr>>,
    mut commands: Commands,
    texts: Query<&Qr>,
    mut images: ResMut<Assets<Image>>,
) {
    let text = texts.get(added.entity).ok();
    let Some(Ok(code)) = text.map(|text| QrCode::with_error_correction_level(&text.0, EcLevel::L))
    else {
        return;
    };
    let (side, inside) = (code.width() + 2 * BORDER, BORDER..code.width() + BORDER);
    let pixel = |place: usize| {
        let (x, y) = (place % side, place / side);
        let is_dark = inside.contains(&x)
            && inside.contains(&y)
            && code[(x - BORDER, y - BORDER)] == Color::Dark;
        if is_dark { [0, 0, 0, 255] } else { [255; 4] }
    };
    let mut image = Image::new(
        Extent3d { width: side as u32, height: side as u32, depth_or_array_layers: 1 },
        TextureDimension::D2,
        (0..side * side).flat_map(pixel).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::nearest();
    commands.entity(added.entity).insert(ImageNode::new(images.add(image)));
}
