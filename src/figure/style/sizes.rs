//! The sizes and spacings that figures share, in pixels when ordinary text is 14. All grow with `--font-size`.

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Size(pub f32);

/// The default page is as wide as a blog's column. It does not grow with the text.
pub(crate) const PAGE_WIDTH: f32 = 700.0;

// Type
pub(crate) const TITLE: Size = Size(22.0);
pub(crate) const TEXT: Size = Size(14.0);
pub(crate) const CAPTION: Size = Size(15.0);
/// Keys, remarks and the captions of small panels have this size.
pub(crate) const SMALL: Size = Size(13.0);
pub(crate) const TICK: Size = Size(12.5);
/// Only the numbers in squares may be smaller than this.
pub(crate) const MIN_TEXT: Size = Size(11.0);
pub(crate) const MIN_NUMBER: Size = Size(10.0);
/// A number fills its square until it has this size. A larger one leaves space round itself.
pub(crate) const DEFAULT_NUMBER: Size = Size(14.5);

// The page
pub(crate) const MARGIN: Size = Size(18.0);
/// A narrow page has this margin. Ticks that hang in a margin also leave this much of it free.
pub(crate) const NARROW_MARGIN: Size = Size(8.0);
pub(crate) const NARROW_PAGE: Size = Size(420.0);
/// Words are not set in a narrower column.
pub(crate) const MIN_COLUMN: Size = Size(150.0);
pub(crate) const UNDER_TITLE: Size = Size(2.0);
pub(crate) const UNDER_HEADING: Size = Size(16.0);
pub(crate) const OVER_FOOTER: Size = Size(16.0);
pub(crate) const BETWEEN_NOTES: Size = Size(6.0);

// Panels
pub(crate) const PANEL_GAP: Size = Size(16.0);
pub(crate) const ROW_GAP: Size = Size(16.0);
pub(crate) const UNDER_CAPTION: Size = Size(6.0);
/// A narrower panel would have no room for its caption.
pub(crate) const MIN_PANEL: Size = Size(88.0);
/// A table's headings name its panels, so they can stand closer and be narrower.
pub(crate) const TABLE_GAP: Size = Size(9.0);
pub(crate) const MIN_TABLE_PANEL: Size = Size(40.0);
/// A narrower panel has a small caption.
pub(crate) const WIDE_PANEL: Size = Size(176.0);
pub(crate) const MAX_CELL: Size = Size(96.0);
/// The squares of a board with insets may be larger, so that even a board of 3×3 takes half the page.
pub(crate) const MAX_CELL_WITH_INSETS: Size = Size(120.0);
/// A square of this size counts as large: it has room for a knight, a ring or a line of full width.
pub(crate) const MIN_LARGE_CELL: Size = Size(14.0);
/// Smaller squares have no lines between them.
pub(crate) const RULED_CELL: Size = Size(9.0);
/// Smaller squares have only thin lines between them.
pub(crate) const THICKLY_RULED_CELL: Size = Size(36.0);
/// This gap separates a board from its ticks.
pub(crate) const TICK_GAP: Size = Size(6.0);
/// A board with joined edges has this much room round it for the lines that mark them.
pub(crate) const EDGE_ROOM: Size = Size(9.0);
/// A window on the plane has this much room round it for the lines that run on.
pub(crate) const PLANE_ROOM: Size = Size(13.0);
pub(crate) const FRAME_ROOM: Size = Size(3.0);
/// A huge board's text is enlarged by the number of whole times that this length fits in the board's shorter side.
pub(crate) const POSTER_SIDE: f32 = 900.0;

// Insets
/// A narrower picture could not be read.
pub(crate) const MIN_INSET: Size = Size(104.0);
/// The column of insets beside a board has the first of these widths that leaves the board large enough.
pub(crate) const INSET_COLUMNS: [Size; 3] = [Size(196.0), Size(164.0), Size(250.0)];
pub(crate) const BETWEEN_INSETS: Size = Size(18.0);
/// A narrower page has no inset beside its title or its main panel.
pub(crate) const MIN_WIDTH_FOR_SIDE_INSETS: Size = Size(500.0);

// The key
pub(crate) const KEY_COLUMN: Size = Size(150.0);
pub(crate) const MAX_KEY_COLUMN: Size = Size(250.0);
pub(crate) const KEY_GAP: Size = Size(22.0);
pub(crate) const SWATCH: Size = Size(24.0);
pub(crate) const SYMBOL: Size = Size(16.0);
pub(crate) const WIDE_SYMBOL: Size = Size(28.0);
pub(crate) const AFTER_SYMBOL: Size = Size(7.0);
pub(crate) const BETWEEN_ENTRIES: Size = Size(20.0);
pub(crate) const BETWEEN_KEY_ROWS: Size = Size(7.0);
pub(crate) const BAR_THICKNESS: Size = Size(13.0);
pub(crate) const MAX_BAR_LENGTH: Size = Size(340.0);

// Lines
pub(crate) const HAIRLINE: Size = Size(1.0);
pub(crate) const LINE: Size = Size(2.0);
pub(crate) const BOLD_LINE: Size = Size(3.0);
/// A line's casing, the pale border that separates it from its background, shows this far on each side.
pub(crate) const CASING: Size = Size(1.25);
pub(crate) const ARROWHEAD: Size = Size(10.0);
