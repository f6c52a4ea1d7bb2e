//! Several files as one object, named by its digest. An object costs round trips, and most files are tiny.

use async_nats::jetstream::object_store::ObjectStore;
use async_nats::jetstream::stream::Stream;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};

use super::link::Link;
use super::wire::RunId;
use crate::error::{Error, Result};

/// How many chunks are asked for before the first of them has come.
const CHUNKS_AT_ONCE: usize = 16;

/// Items one after another, each behind its length.
#[derive(Default)]
pub struct Blob(Vec<u8>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub digest: String,
    pub size: u64,
}

impl Blob {
    pub fn push(&mut self, item: &[u8]) {
        self.0.extend((item.len() as u64).to_le_bytes());
        self.0.extend(item);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn label(&self) -> Label {
        Label { digest: blake3::hash(&self.0).to_string(), size: self.0.len() as u64 }
    }

    /// `None` unless these are the very bytes that the label names.
    pub fn verified(bytes: Vec<u8>, label: &Label) -> Option<Self> {
        Some(Self(bytes)).filter(|blob| blob.label() == *label)
    }

    pub fn items(&self) -> Result<Vec<&[u8]>, String> {
        let (mut items, mut rest) = (Vec::new(), &self.0[..]);
        while !rest.is_empty() {
            let split = rest
                .split_first_chunk()
                .and_then(|(length, rest)| rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?));
            let (item, after) = split.ok_or("one of its files is cut short")?;
            items.push(item);
            rest = after;
        }
        Ok(items)
    }
}

/// A run's blobs, as a worker reads them.
pub struct Downloads {
    objects: ObjectStore,
    chunks: Stream<()>,
}

impl Downloads {
    pub async fn open(link: &Link, run: &RunId) -> Result<Self> {
        let jetstream = &link.jetstream;
        Ok(Self {
            objects: jetstream.get_object_store(run.bucket()).await.map_err(|cause| link.failure(cause))?,
            chunks: jetstream.get_stream_no_info(run.file_stream()).await.map_err(|cause| link.failure(cause))?,
        })
    }

    /// Stops at the label's size, whatever the store holds.
    ///
    /// The client's own way to read an object leaves a consumer on the server for half a minute, and an account may
    /// allow only a few. The submitter stores one object at a time, so the chunks can be asked for by their numbers.
    pub async fn get(&self, label: &Label) -> Result<Blob> {
        let failed = |cause: &dyn std::fmt::Display| Error::judge(format!("a file could not be fetched: {cause}"));
        let object = self.objects.info(&label.digest).await.map_err(|cause| failed(&cause))?;
        let mut bytes = Vec::new();
        if object.chunks > 0 {
            let subject = format!("$O.{}.C.{}", object.bucket, object.nuid);
            let first = self.chunks.direct_get_first_for_subject(subject).await.map_err(|cause| failed(&cause))?;
            bytes.extend_from_slice(&first.payload);
            let numbers = (first.sequence..=u64::MAX).take(object.chunks).skip(1);
            let mut rest = stream::iter(numbers).map(|number| self.chunks.direct_get(number)).buffered(CHUNKS_AT_ONCE);
            while (bytes.len() as u64) < label.size
                && let Some(chunk) = rest.next().await
            {
                bytes.extend_from_slice(&chunk.map_err(|cause| failed(&cause))?.payload);
            }
        }
        Blob::verified(bytes, label).ok_or_else(|| Error::judge("a file does not match its digest"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_back_and_damage_is_found() {
        let mut blob = Blob::default();
        [&b"one"[..], b"", b"three"].iter().for_each(|item| blob.push(item));
        assert_eq!(blob.items().unwrap(), [&b"one"[..], b"", b"three"]);
        let cut = blob.0[..blob.0.len() - 1].to_vec();
        assert!(Blob::verified(cut.clone(), &blob.label()).is_none());
        assert!(Blob(cut).items().is_err() && Blob(vec![0xFF; 9]).items().is_err());
    }
}
