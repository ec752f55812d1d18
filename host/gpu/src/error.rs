//! Why the GPU does not draw.

/// The GPU cannot be used, or cannot be used any more. The software renderer still can.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// No driver offers an adapter.
    #[error("there is no GPU adapter; install your GPU's Vulkan driver")]
    NoAdapter,
    /// The only adapter, which is named, draws on the CPU.
    #[error("there is no GPU, only {0}, which draws on the CPU")]
    Emulated(String),
    /// The adapter lacks something, or its driver refused.
    #[error("the GPU cannot be opened: {0}")]
    Refused(String),
    /// The window has no surface that the adapter can draw on, or has lost it.
    #[error("the GPU cannot draw in the window: {0}")]
    Surface(String),
    /// The frame or the window is larger than the GPU's textures.
    #[error("the GPU cannot draw {width} by {height} pixels; use 1 to {most} a side")]
    Size {
        /// What was asked for.
        width: u32,
        /// Likewise.
        height: u32,
        /// The longest side of a texture.
        most: u32,
    },
    /// The device was lost, or ran out of memory.
    #[error("the GPU has failed: {0}")]
    Failed(String),
}
