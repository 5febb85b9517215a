// Draws what Bevy's UI shader does, for nodes with square corners. The inputs are that shader's.

const TEXTURED = 0x1u;
const OUTLINE = 0xf00u;

// Filtering is for what is scaled or turned. It nearly doubles the cost.
override FILTERS = true;

// This is the first field of Bevy's `View`.
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // How far it is inside the border's inner edges: left, top, right and bottom.
    @location(2) depth: vec4f,
    @location(3) @interpolate(flat) flags: u32,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) flags: u32,
    @location(6) border: vec4f,
    @location(7) size: vec2f,
    @location(8) point: vec2f,
) -> Pixel {
    let depth = vec4(size / 2.0 + point, size / 2.0 - point) - border;
    // Text that is centred may start half way across a pixel, where either texel could be read.
    let is_snapped = !FILTERS && (flags & TEXTURED) != 0u;
    let corner = select(position.xy, floor(position.xy + 0.49), is_snapped);
    return Pixel(clip_from_world * vec4(corner, position.z, 1.0), uv, color, depth, flags);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    var texel: vec4f;
    if FILTERS {
        texel = textureSample(image, image_sampler, pixel.uv);
    } else {
        texel = textureLoad(image, vec2u(pixel.uv * vec2f(textureDimensions(image))), 0);
    }
    let color = pixel.color * select(vec4(1.0), texel, (pixel.flags & TEXTURED) != 0u);
    let depth = min(min(pixel.depth.x, pixel.depth.y), min(pixel.depth.z, pixel.depth.w));
    let cover = 0.5 + select(depth, -depth, (pixel.flags & OUTLINE) != 0u);
    return vec4(color.rgb, color.a * saturate(cover));
}
