use alloc::boxed::Box;
use core::fmt;

pub(super) type Cause = Box<dyn core::error::Error + Send + Sync>;

/// Why a glTF file could not be read. The message includes the cause.
///
/// ```
/// let error = slerp::gltf::from_slice::<[f32; 4]>(b"solid cube", None).unwrap_err();
/// assert_eq!(error.to_string(), "not valid glTF: expected value at line 1 column 1");
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    Io(std::io::Error),
    /// It is not glTF, or its JSON or its container is damaged.
    Format(Cause),
    /// A rotation channel or its data is invalid.
    Channel {
        /// The animation's index in the file.
        animation: usize,
        /// The channel's index in the animation.
        channel: usize,
        /// What is wrong, which is a [`TrackError`](crate::track::TrackError) for bad keys.
        cause: Cause,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::Format(cause) => write!(f, "not valid glTF: {cause}"),
            Self::Channel { animation, channel, cause } => {
                write!(f, "animation {animation}, channel {channel}: {cause}")
            }
        }
    }
}

impl core::error::Error for Error {}
