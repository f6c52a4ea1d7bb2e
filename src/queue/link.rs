//! The connection to the server: who may open it, and what state it is in.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::context::{Context, ContextBuilder, RequestErrorKind};
use async_nats::{Client, ConnectErrorKind, ConnectOptions, Event, ServerError};
use serde::Serialize;
use tokio::runtime::Runtime;
use tokio::sync::watch;

use super::address::Address;
use crate::error::{Error, Result};
use crate::model::units::{KIB, MIB, show_size};
use crate::{files, text};

/// How long the server may take over one request.
pub const TIMEOUT: Duration = Duration::from_secs(10);
/// The smallest `max_payload` that holds each message which cannot be split: a job, an obstacle, a stream's settings.
const LEAST_PAYLOAD: usize = 4 * KIB as usize;
/// What a message's headers, and the fields around a list of routes or obstacles, may take of `max_payload`.
const ENVELOPE: usize = KIB as usize;
/// Larger messages would be no quicker, and a stream of limited size must hold several.
pub const LARGEST_MESSAGE: usize = 128 * KIB as usize;

/// Where the server is and how to log in. It has no `Debug`, so that it cannot be printed by accident.
pub struct Access {
    pub url: String,
    pub pool: String,
    pub token: Option<String>,
    pub password: Option<String>,
    pub credentials: Option<PathBuf>,
    pub nkey: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    /// A client certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
    pub allows_plaintext: bool,
}

impl Access {
    /// The files that no program may read.
    pub(super) fn secrets(&self) -> Vec<PathBuf> {
        let key = self.identity.as_ref().map(|(_, key)| key);
        self.credentials.iter().chain(&self.nkey).chain(key).cloned().collect()
    }

    fn options(&self, address: &Address) -> Result<ConnectOptions> {
        let is_tls = address.needs_tls(self.authority.is_some() || self.identity.is_some(), self.allows_plaintext)?;
        let mut options = ConnectOptions::new().require_tls(is_tls);
        if !is_tls && !self.allows_plaintext {
            // A server on loopback may name others that are not.
            options = options.ignore_discovered_servers();
        }
        options = match (address.user.clone(), address.password.clone().or(self.password.clone()), &self.token) {
            (Some(user), Some(password), _) => options.user_and_password(user, password),
            (Some(token), None, _) => options.token(token),
            (None, _, Some(token)) => options.token(token.clone()),
            (None, _, None) => options,
        };
        let read = |path: &Path| files::read(path, MIB).map(|bytes| decoded(&bytes));
        if let Some(path) = &self.credentials {
            let foreign = |_| Error::input("is not a NATS credentials file, with a user JWT and its seed").at(path);
            options = options.credentials(&read(path)?).map_err(foreign)?;
        }
        if let Some(path) = &self.nkey {
            let seed = read(path)?.split_whitespace().find(|word| word.starts_with("SU")).map(str::to_owned);
            options = options.nkey(seed.ok_or_else(|| Error::input("holds no user's NKey seed").at(path))?);
        }
        // The client reads these only while it connects, and then does not say which one was missing.
        if let Some(path) = &self.authority {
            read(path)?;
            options = options.add_root_certificates(path.clone());
        }
        if let Some((certificate, key)) = &self.identity {
            read(certificate).and(read(key))?;
            options = options.add_client_certificate(certificate.clone(), key.clone());
        }
        Ok(options)
    }
}

fn decoded(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&text::as_unix_text(bytes)).into_owned()
}

/// Its one thread keeps the connection alive while the caller's own is busy with files.
pub fn runtime() -> Result<Runtime> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    runtime.map_err(|cause| Error::judge(format!("cannot start the queue's thread: {cause}")))
}

#[derive(Clone)]
pub struct Link {
    pub client: Client,
    pub jetstream: Context,
    pub pool: String,
    /// The URL, with no secret in it.
    pub shown: String,
    denial: watch::Receiver<Option<String>>,
}

impl Link {
    /// `role` is part of the subjects of its replies, so that a server can keep one role from hearing another's.
    pub async fn open(access: &Access, role: &str) -> Result<Self> {
        let address = Address::parse(&access.url)?;
        let (deny, denial) = watch::channel(None);
        let options = access
            .options(&address)?
            .name(format!("adjudge {role}"))
            .custom_inbox_prefix(format!("_INBOX.{role}"))
            .ping_interval(TIMEOUT)
            .reconnect_delay_callback(|attempts| Duration::from_millis(100) * attempts.saturating_sub(1).min(20) as u32)
            .event_callback(move |event| {
                if let Event::ServerError(ServerError::Other(cause)) = event
                    && cause.to_lowercase().contains("permissions violation")
                {
                    deny.send_replace(Some(cause));
                }
                async {}
            });
        let client = options.connect(address.server.clone()).await.map_err(|cause| {
            Error::judge(match cause.kind() {
                ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
                    format!("the NATS server at {address} refused the login: {cause}")
                }
                _ => format!("cannot connect to a NATS server at {address}: {cause}"),
            })
        })?;
        let jetstream = ContextBuilder::new().timeout(TIMEOUT).ack_timeout(TIMEOUT).build(client.clone());
        let link = Self { client, jetstream, pool: access.pool.clone(), shown: address.to_string(), denial };
        // The client's own query wants fields that older servers do not send.
        let account = tokio::select! {
            account = link.jetstream.request::<_, _, serde_json::Value>("INFO", &()) => account,
            error = link.denied() => return Err(error),
        };
        // Only by now has the server said whether the account or the user has a lower limit than its own.
        link.check_payload()?;
        match account {
            Ok(account) if account.get("error").is_none() => Ok(link),
            Err(cause) if cause.kind() != RequestErrorKind::NoResponders => Err(link.failure(cause)),
            _ => Err(Error::judge(format!(
                "the NATS server at {address} has no JetStream; start it with `-js`, and enable it for this account"
            ))),
        }
    }

    fn check_payload(&self) -> Result<()> {
        let payload = self.client.max_payload();
        if payload >= LEAST_PAYLOAD {
            return Ok(());
        }
        let [payload, least] = [payload, LEAST_PAYLOAD].map(|bytes| show_size(bytes as u64));
        Err(Error::judge(format!(
            "the NATS server at {} takes messages of up to {payload}, and the queue needs {least}; raise \
             `max_payload` for the server, the account and the user",
            self.shown
        )))
    }

    /// How many bytes of a file, a report or a list go into one message.
    pub fn message_room(&self) -> usize {
        (self.client.max_payload().max(LEAST_PAYLOAD) - ENVELOPE).min(LARGEST_MESSAGE)
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Goes up with each reconnection.
    pub fn generation(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    /// Ends when the server forbids something. It drops such a request, so the request itself would only time out.
    pub async fn denied(&self) -> Error {
        let cause = self.denial.clone().wait_for(Option::is_some).await.ok().and_then(|cause| cause.clone());
        let Some(cause) = cause else { return std::future::pending().await };
        Error::judge(format!("the NATS server at {} does not let this user do that: {cause}", self.shown))
    }

    pub fn failure(&self, cause: impl Display) -> Error {
        Error::judge(format!("a request to the NATS server at {} failed: {cause}", self.shown))
    }

    /// Sends a message that is repeated or can be missed, and so is not kept while the server is away.
    pub async fn tell(&self, subject: String, message: &impl Serialize) {
        if let (true, Ok(bytes)) = (self.is_connected(), serde_json::to_vec(message)) {
            let _ = self.client.publish(subject, bytes.into()).await;
        }
    }

    /// A name that nothing else has, and that is one token of a subject.
    pub fn fresh_name(&self) -> String {
        blake3::hash(self.client.new_inbox().as_bytes()).to_hex()[..20].to_owned()
    }
}
