//! Drawing boards. Every piece shows its letter, so colour is never the only cue.

use popfall_client::protocol::{
    self as rules, Hex,
    bubble::{Bubble, Flight},
    swap::{Piece, Spot},
    wire::{Board, BubbleBoard, Point, SwapBoard},
};
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::{Color, Style},
    text::Span,
};

use super::{cursor::Cursor, playback::Reel};

/// Columns for a cell, from the roomiest.
const BUBBLE_WIDTHS: [u16; 2] = [4, 2];
const SWAP_SIZES: [(u16, u16); 4] = [(5, 2), (4, 1), (3, 1), (2, 1)];
const ROW_HEIGHT: f64 = 0.866;

fn paint(color: rules::Color) -> Color {
    Color::Indexed([203, 214, 227, 77, 51, 69, 171, 255][color as usize])
}

fn filled(color: Option<rules::Color>) -> Style {
    color.map_or(Style::new().fg(Color::Indexed(255)).bg(Color::Indexed(240)), |color| {
        Style::new().fg(Color::Indexed(16)).bg(paint(color))
    })
}

pub(super) fn bubble_span(bubble: Bubble) -> Span<'static> {
    Span::styled(format!("{:^3}", bubble.to_string()), filled(bubble.color()))
}

/// The size of one cell and of the whole board, at the largest scale that fits in `room`.
pub(super) fn measure(board: &Board, room: Size) -> ((u16, u16), Size) {
    let fits = |(_, size): &((u16, u16), Size)| size.width <= room.width && size.height <= room.height;
    let scales: Vec<_> = match board {
        Board::Bubble(board) => {
            let height = (u16::from(board.view_rows) + 2).min(room.height);
            BUBBLE_WIDTHS.iter().map(|&width| ((width, 1), Size::new(width * u16::from(board.width), height))).collect()
        }
        Board::Swap(board) => {
            let (cols, rows) = (board.rows.first().map_or(0, Vec::len) as u16, board.rows.len() as u16);
            SWAP_SIZES
                .iter()
                .map(|&(width, height)| ((width, height), Size::new(width * cols, height * rows)))
                .collect()
        }
    };
    scales.iter().copied().find(fits).unwrap_or(scales[scales.len() - 1])
}

/// Writes only inside its area, whatever a board's size.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
}

impl Canvas<'_> {
    fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
            && x < self.area.width
            && y < self.area.height
        {
            self.buffer.set_stringn(self.area.x + x, self.area.y + y, text, (self.area.width - x).into(), style);
        }
    }
}

/// `cursor` is given for the player's own board.
pub(super) fn draw(reel: &Reel, cursor: Option<&Cursor>, area: Rect, buffer: &mut Buffer) {
    let (cell, _) = measure(&reel.seat.board, area.as_size());
    let mut canvas = Canvas { area: area.intersection(buffer.area), buffer };
    match &reel.seat.board {
        Board::Bubble(board) => draw_bubbles(board, reel, cursor, cell.0, &mut canvas),
        Board::Swap(board) => draw_pieces(board, reel, cursor, cell, &mut canvas),
    }
}

fn draw_bubbles(board: &BubbleBoard, reel: &Reel, cursor: Option<&Cursor>, cell_width: u16, canvas: &mut Canvas) {
    let (scale, width) = (f64::from(cell_width), usize::from(canvas.area.width));
    let launcher_row = i32::from(canvas.area.height) - 1;
    let screen_row = |r: i32| launcher_row - (i32::from(board.line) + 1 - r);
    let put_cell = |canvas: &mut Canvas, x: f64, r: i16, token: &str, style| {
        let text = if cell_width > 2 { format!("{token:^3}") } else { format!("{token:<2}") };
        canvas.put(((x - 0.5) * scale) as i32, screen_row(r.into()), &text, style);
    };
    for y in 0..screen_row(board.top.into()) {
        canvas.put(0, y, &"▒".repeat(width), Style::new().dim());
    }
    canvas.put(0, launcher_row - 1, &"╌".repeat(width), Style::new().red());

    let launcher_x = f64::from(board.width) / 2.0;
    if let Some(flight) = cursor.and_then(|cursor| Flight::on(board, cursor.angle).ok()) {
        let guide = Style::new().fg(board.loaded.color().map_or(Color::Reset, paint));
        let mut from = (launcher_x, f64::from(board.line + 1));
        for &Point { x, y } in &flight.path {
            let to = (f64::from(x) / 100.0, f64::from(y) / 100.0 / ROW_HEIGHT);
            let dots = (from.1 - to.1).abs().max((from.0 - to.0).abs()).ceil().max(1.0);
            for share in (1..=dots as u32).map(|dot| f64::from(dot) / dots) {
                let (x, r) = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
                canvas.put((x * scale - 0.5) as i32, screen_row(r.round() as i32), "·", guide);
            }
            from = to;
        }
        put_cell(
            canvas,
            flight.cell.center().0,
            flight.cell.r,
            if cell_width > 2 { "( )" } else { "()" },
            guide.bold(),
        );
    }
    let is_doomed = |cell: &Hex| reel.doomed_bubbles().contains(cell);
    for placed in &board.bubbles {
        let token = if is_doomed(&placed.cell) { "✦".into() } else { placed.bubble.to_string() };
        put_cell(canvas, placed.cell.center().0, placed.cell.r, &token, filled(placed.bubble.color()));
    }
    put_cell(canvas, launcher_x, board.line + 1, &board.loaded.to_string(), filled(board.loaded.color()).bold());
}

fn draw_pieces(
    board: &SwapBoard,
    reel: &Reel,
    cursor: Option<&Cursor>,
    (width, height): (u16, u16),
    canvas: &mut Canvas,
) {
    for (row, (pieces, jelly)) in (0..).zip(board.rows.iter().zip(&board.jelly)) {
        for (col, (&piece, &layers)) in (0..).zip(pieces.iter().zip(jelly)) {
            let (spot, x, y) = (Spot { col, row }, col * i32::from(width), row * i32::from(height));
            let is_doomed = reel.doomed_pieces().iter().any(|&cell| Spot::from(cell) == spot);
            let (token, mut style) = match piece {
                Piece::Hole | Piece::Gap => (String::new(), Style::new()),
                _ if is_doomed => ("✦".into(), filled(piece.color())),
                Piece::Locked(color) if width < 4 => (format!("{}]", color.letter()), filled(Some(color))),
                _ => (piece.to_string(), filled(piece.color())),
            };
            let brackets = match cursor {
                Some(cursor) if cursor.spot == spot => {
                    Some(if cursor.is_holding { ("«", "»") } else { ("▐", "▌") })
                }
                Some(cursor) if cursor.hinted == Some(spot) => Some(("?", "?")),
                _ => None,
            };
            let jelly_mark = ["", "~", "≈"][usize::from(layers.min(2))];
            if width < 5 && brackets.is_some() {
                style = style.reversed().underlined().bold();
            }
            match width {
                5.. => {
                    canvas.put(x + 1, y, &format!("{token:^3}"), style);
                    canvas.put(x + 1, y + 1, &jelly_mark.repeat(3), Style::new().magenta());
                    if let Some((left, right)) = brackets {
                        canvas.put(x, y, left, Style::new().bold());
                        canvas.put(x + 4, y, right, Style::new().bold());
                    }
                }
                _ => {
                    let inner = usize::from(width - 1).max(2);
                    canvas.put(x, y, &format!("{token:^inner$}"), style);
                    canvas.put(
                        x + inner as i32,
                        y,
                        brackets.map_or(jelly_mark, |(_, right)| right),
                        Style::new().magenta(),
                    );
                }
            }
        }
    }
}
