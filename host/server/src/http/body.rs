//! Reads large bodies, within a bound on all that are in memory at once.

use axum::body::{Body, Bytes, HttpBody};
use futures_util::StreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::refusal::{Kind, Result};

/// For strangers' uploads together. It is taken as bytes arrive, so a slow one holds little.
static IN_FLIGHT: Semaphore = Semaphore::const_new(256 << 20);

/// A stranger's upload. It counts against the bound until it is dropped.
pub struct Upload {
    pub bytes: Bytes,
    _share: Option<SemaphorePermit<'static>>,
}

pub async fn of_stranger(body: Body, largest: u64) -> Result<Upload> {
    let mut share: Option<SemaphorePermit> = None;
    let count = |bytes: usize| {
        let more = IN_FLIGHT.try_acquire_many(bytes as u32);
        let more = more
            .map_err(|_| Kind::Busy.because("too much is being uploaded; try again in a moment"))?;
        match &mut share {
            Some(share) => share.merge(more),
            none => *none = Some(more),
        }
        Ok(())
    };
    let bytes = read(body, largest, count).await?;
    Ok(Upload {
        bytes,
        _share: share,
    })
}

pub async fn of_owner(body: Body, largest: u64) -> Result<Bytes> {
    read(body, largest, |_| Ok(())).await
}

async fn read(body: Body, largest: u64, mut count: impl FnMut(usize) -> Result) -> Result<Bytes> {
    let too_large = || {
        Kind::TooLarge.because(format_args!(
            "the body is larger than the {largest} bytes allowed"
        ))
    };
    if body.size_hint().lower() > largest {
        return Err(too_large());
    }
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Kind::Invalid.because("the body was cut short"))?;
        if (bytes.len() + chunk.len()) as u64 > largest {
            return Err(too_large());
        }
        count(chunk.len())?;
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.into())
}
