//! What the server's account may store, and the errors by which the server refuses more.

use std::fmt::Display;

use async_nats::jetstream::ErrorCode;
use serde_json::Value;

use super::link::Link;
use crate::error::{Error, Result};
use crate::model::units::show_size;

/// The errors that mean a limit of the account or of the server.
const LIMIT_ERRORS: [ErrorCode; 8] = [
    ErrorCode::ACCOUNT_RESOURCES_EXCEEDED,
    ErrorCode::INSUFFICIENT_RESOURCES,
    ErrorCode::STORAGE_RESOURCES_EXCEEDED,
    ErrorCode::STREAM_MAX_STREAM_BYTES_EXCEEDED,
    ErrorCode::STREAM_STORE_FAILED,
    ErrorCode::MAXIMUM_STREAMS_LIMIT,
    ErrorCode::MAXIMUM_CONSUMERS_LIMIT,
    ErrorCode::NO_LIMITS,
];

/// An account's limits on streams that are kept on disk, with one replica.
pub struct Quota {
    /// The bytes in all streams together.
    storage: Option<u64>,
    largest_stream: Option<u64>,
    /// Whether each stream must state its size, which the server then sets aside for it.
    pub requires_max_bytes: bool,
}

impl Quota {
    pub async fn read(link: &Link) -> Result<Self> {
        let account: Value = link.jetstream.request("INFO", &()).await.map_err(|cause| link.failure(cause))?;
        // An account with tiers has limits for each number of replicas, and its own are then all zero.
        let has_tiers = account["tiers"].as_object().is_some_and(|tiers| !tiers.is_empty());
        let limits = if has_tiers { &account["tiers"]["R1"]["limits"] } else { &account["limits"] };
        Ok(Self {
            storage: limits["max_storage"].as_u64(),
            largest_stream: limits["storage_max_stream_bytes"].as_u64().filter(|&bytes| bytes > 0),
            requires_max_bytes: limits["max_bytes_required"] == true,
        })
    }

    pub fn limits_storage(&self) -> bool {
        self.requires_max_bytes || self.storage.is_some() || self.largest_stream.is_some()
    }

    /// Refuses streams of these sizes if they would not fit even an empty account.
    pub fn check(&self, link: &Link, streams: [u64; 3]) -> Result<()> {
        let (total, largest) = (streams.iter().sum(), streams.into_iter().max().unwrap_or(0));
        let (needed, allowed, place) = match (self.storage, self.largest_stream) {
            (Some(allowed), _) if total > allowed => (total, allowed, "on disk"),
            // Current servers apply this limit only to a stream that states its size.
            (_, Some(allowed)) if largest > allowed && self.requires_max_bytes => (largest, allowed, "in one stream"),
            _ => return Ok(()),
        };
        Err(Error::judge(format!(
            "this run needs {} {place}, and the account on the NATS server at {} may keep {} there; raise that \
             limit, or grade fewer problems or submissions at once",
            show_size(needed),
            link.shown,
            show_size(allowed)
        )))
    }
}

/// The server's own words, if a request failed because it would pass a limit.
///
/// This reads the error's text, which ends in those words and their code. The client keeps no more than that of an
/// error in storing an object.
pub fn limit_reached(cause: &dyn Display) -> Option<String> {
    let text = cause.to_string();
    let is_limit = LIMIT_ERRORS.iter().any(|code| text.ends_with(&format!("error code {})", code.0)));
    text.rsplit(": ").next().filter(|_| is_limit).map(str::to_owned)
}
