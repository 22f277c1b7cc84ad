//! Lays a list out down as many columns as it needs, and says how many did not fit.

use crate::screen::terminal::{Canvas, Style};

/// No list has columns narrower than this.
pub const NARROWEST_COLUMN: usize = 19;
const GAP: usize = 2;

/// The narrowest and the widest that an item can be drawn.
#[derive(Clone, Copy)]
pub struct Widths(pub usize, pub usize);

/// Draws `items`, which are the start of a list of `total`. If the player's own item does not fit,
/// it replaces the last one that does.
pub fn draw<T>(
    canvas: &mut Canvas,
    (items, total): (&[T], usize),
    Widths(narrowest, widest): Widths,
    is_own: fn(&T) -> bool,
    draw_item: impl Fn(&mut Canvas, &T),
) {
    let most_columns = ((canvas.width + GAP) / (narrowest + GAP)).max(1);
    let (total, capacity) = (total.max(items.len()), most_columns * canvas.height);
    let count = if total > capacity { capacity.saturating_sub(1) } else { total }.min(items.len());
    let own = items[count..].iter().find(|item| is_own(item)).filter(|_| count > 0);
    let shown = items[..count - own.iter().len()].iter().chain(own);
    let cells = count + usize::from(total > count);
    let columns = cells.div_ceil(canvas.height.max(1)).clamp(1, most_columns);
    let (rows, width) =
        (cells.div_ceil(columns).max(1), ((canvas.width + GAP) / columns).min(widest + GAP));
    let pitch = if 2 * rows <= canvas.height + 1 && canvas.height > 16 { 2 } else { 1 };
    let mut canvas = canvas.middle((columns * width).saturating_sub(GAP));
    let place = |index: usize| (index / rows * width, index % rows * pitch);
    for (index, item) in shown.enumerate() {
        let (x, y) = place(index);
        draw_item(&mut canvas.part(x, y, width.saturating_sub(GAP), 1), item);
    }
    if total > count {
        let (x, y) = place(count);
        canvas.put(x, y, Style::Faint, format_args!("and {} more", total - count));
    }
}
