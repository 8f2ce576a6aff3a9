//! Where things stand on a page: its heading, panels, boards and legend.

pub(crate) mod boards;
pub(crate) mod captions;
pub(crate) mod labeller;
pub(crate) mod legend;
pub(crate) mod page;
pub(crate) mod plot;
pub(crate) mod slots;
pub(crate) mod view;
