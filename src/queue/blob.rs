//! Several files as one object, named by its digest. An object costs round trips, and most files are tiny.

use async_nats::jetstream::object_store::ObjectStore;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncReadExt;

use super::link::TIMEOUT;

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

    /// Never holds more than the label's size, whatever the store sends.
    pub async fn download(bucket: &ObjectStore, label: &Label) -> Result<Self, String> {
        let failed = |cause: &dyn std::fmt::Display| format!("a file could not be fetched: {cause}");
        let mut object = bucket.get(&label.digest).await.map_err(|cause| failed(&cause))?.take(label.size);
        let mut bytes = Vec::new();
        loop {
            match tokio::time::timeout(TIMEOUT, object.read_buf(&mut bytes)).await {
                Ok(Ok(0)) => break,
                Ok(Ok(_)) => {}
                Ok(Err(cause)) => return Err(failed(&cause)),
                Err(cause) => return Err(failed(&cause)),
            }
        }
        Self::verified(bytes, label).ok_or_else(|| "a file does not match its digest".into())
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
