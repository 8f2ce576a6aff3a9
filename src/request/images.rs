//! A figure's still and the frames of its animation, as pixels in memory.

use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;

use super::erased::{Analysed, lacks};
use super::figure::Figure;
use super::resolved::ResolvedRequest;
use crate::encode::{Format, to_image};
use crate::error::Result;
use crate::limits;
use crate::scene::{Animation, Artefact, Output, Outputs, Scene};

impl Figure {
    /// Returns the figure's pixels, which are just those of its PNG. Their alpha is not premultiplied.
    ///
    /// Under [`Look::animate`](crate::Look::animate) it is the last frame, as in a viewer that does not animate.
    ///
    /// ```
    /// use leapers::Look;
    /// use leapers::commands::Clock;
    /// use leapers::image::imageops;
    ///
    /// let image = Clock::new([12]).draw(&Look::dark().width(400))?.image()?;
    /// assert_eq!(imageops::rotate90(&image).height(), 400);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Figure::encode`], and if the image, at four bytes a pixel, would be over the limit on memory.
    pub fn image(&self) -> Result<RgbaImage> {
        let (request, analysed) = self.prepare_for_images(Format::Png)?;
        let scene = match request.present(&*analysed, Format::Png)? {
            Artefact::Still(scene) => scene,
            Artefact::Animation(animation) => frame(&animation, animation.frames - 1),
            _ => return Err(lacks(Output::Still)),
        };
        check_memory(&request, Format::Png, Some(&scene))?;
        Ok(to_image(&scene))
    }

    /// Returns each frame of the figure's animation, with the time for which it is shown. The pixels and times are
    /// those of the animated PNG.
    ///
    /// A frame is painted only when the iterator comes to it, so a long animation needs no more memory for pixels than
    /// a still. The frames in the middle of a leap are among them, so there may be more than [`Figure::frames`] counts.
    ///
    /// ```
    /// use leapers::commands::Roam;
    /// use leapers::{Board, Case, Look, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// let figure = Roam::new([case]).steps(3).tween(1).draw(&Look::light().delay(250).hold(1000))?;
    /// let mut milliseconds = Vec::new();
    /// for (image, time) in figure.frame_images()? {
    ///     assert_eq!(image.get_pixel(0, 0)[3], 255);
    ///     milliseconds.push(time.as_millis());
    /// }
    /// assert_eq!(milliseconds, [250, 250, 250, 1000]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// If [`Figure::encode`] would refuse its GIF, or if one frame would be over the limit on memory.
    pub fn frame_images(&self) -> Result<impl ExactSizeIterator<Item = (RgbaImage, Duration)> + DoubleEndedIterator> {
        let prepared = self.prepare_for_images(Format::Gif)?;
        let (request, analysed) = self.animation.get_or_init(|| prepared);
        let Artefact::Animation(animation) = request.present(&**analysed, Format::Gif)? else {
            return Err(lacks(Output::Animation));
        };
        check_memory(request, Format::Gif, Some(&animation.backdrop))?;
        let timing = request.look.timing(request.command.frames_per_move());
        Ok((0..animation.frames).map(move |number| {
            let time = Duration::from_millis(timing.of_frame(number, animation.frames).into());
            (to_image(&frame(&animation, number)), time)
        }))
    }

    fn prepare_for_images(&self, format: Format) -> Result<(ResolvedRequest, Arc<dyn Analysed>)> {
        let (request, cost) = self.admit(format)?;
        check_memory(&request, format, None)?;
        let analysed = self.analysed(&request, format, cost)?;
        Ok((request, analysed))
    }
}

/// Returns the frame with this number. `after_moves` counts frames when it is told that a move takes just one.
fn frame<'a>(animation: &Animation<'a>, number: usize) -> Scene<'a> {
    animation.after_moves(number, 1)
}

/// Refuses an image that would not fit in memory beside the results and the marks. Its size is estimated until there
/// is a `scene`.
fn check_memory(request: &ResolvedRequest, format: Format, scene: Option<&Scene<'_>>) -> Result<()> {
    const BYTES_PER_PIXEL: f64 = 4.0;
    let output = request.motion.output_of(format);
    let size = request.picture_size(output)?;
    let pixels = scene.map(Scene::pixels).map_or(size.pixels(), |(width, height)| f64::from(width) * f64::from(height));
    let bytes = request.analysis_cost(Outputs::only(output)).kept + size.builder_bytes() + pixels * BYTES_PER_PIXEL;
    limits::MEMORY.check(bytes / 1e6, || "the picture, held as one image,".to_owned()).map_err(|error| {
        error.with_hint(format!("lower the look's `cell` or `scale`, or encode it as {format}, which takes less"))
    })
}
