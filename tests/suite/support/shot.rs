//! Finding things in a screenshot. A paddle is where the rules put it, and a menu's row is searched for.

use pong::prelude::{Rules, Side};

pub type Colour = [u8; 3];

pub const LEFT: Colour = [0x45, 0xc8, 0xf5];
pub const RIGHT: Colour = [0xff, 0xa2, 0x45];
const ROW: Colour = [0x2a, 0x35, 0x58];

/// Heights in an arena of 800 by 600 that fills the screenshot.
pub const TOP: usize = 4;
pub const MIDDLE: usize = 300;
pub const BOTTOM: usize = 595;

pub struct Shot {
    pub width: usize,
    pub pixels: Vec<Colour>,
}

impl Shot {
    pub fn is(&self, x: usize, y: usize, colour: Colour) -> bool {
        let pixel = self.pixels.get(y * self.width + x);
        pixel.is_some_and(|seen| {
            seen.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) < 6)
        })
    }

    /// Whether a side's paddle covers a height.
    pub fn has_paddle(&self, side: Side, y: usize) -> bool {
        let x = Rules::default().paddle_position(side).x + self.width as f32 / 2.0;
        self.is(x as usize, y, if side == Side::Left { LEFT } else { RIGHT })
    }

    /// A point in a menu's focused row, which begins with the left player's paddle.
    pub fn focused_row(&self) -> Option<[usize; 2]> {
        let begins = |&[x, y]: &[usize; 2]| {
            self.is(x, y, LEFT)
                && self.is(x, y + 30, LEFT)
                && self.is(x + 3, y, ROW)
                && self.is(x + 3, y + 30, ROW)
        };
        let mut points =
            (0..self.pixels.len()).map(|place| [place % self.width, place / self.width]);
        points.find(begins).map(|[x, y]| [x + 60, y + 12])
    }

    /// The same in a lobby that has both players, where each is named in their colour above it.
    #[cfg(feature = "online")]
    pub fn ready_row(&self) -> Option<[usize; 2]> {
        let is_above = |[x, y]: [usize; 2], colour| {
            (0..y - 20).any(|up| (x..x + 200).any(|across| self.is(across, up, colour)))
        };
        self.focused_row().filter(|&row| is_above(row, LEFT) && is_above(row, RIGHT))
    }
}

pub fn paddles_at(left: usize, right: usize) -> impl Fn(&Shot) -> Option<()> {
    move |shot| {
        (shot.has_paddle(Side::Left, left) && shot.has_paddle(Side::Right, right)).then_some(())
    }
}
