//! A server's URL, with its secrets taken out before anything else sees it.

use std::fmt;
use std::net::IpAddr;

use async_nats::ServerAddr;

use crate::error::{Error, Result};

pub struct Address {
    /// It holds no user and no secret, so no message of the client library can show one.
    pub server: ServerAddr,
    /// A user's name, or a token if there is no password.
    pub user: Option<String>,
    pub password: Option<String>,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://").unwrap_or(("nats", url));
        // The last `@` ends the secret, whatever else was left unescaped in it.
        let (login, place) = rest.rsplit_once('@').unwrap_or(("", rest));
        let server = format!("{scheme}://{place}").parse::<ServerAddr>().ok().filter(|server| {
            ["nats", "tls"].contains(&server.scheme())
                && !server.host().is_empty()
                && !place.trim_end_matches('/').contains(['/', '?', '#', ','])
        });
        // A URL that is not understood is not repeated: any part of it may be the secret.
        let server = server.ok_or_else(|| {
            Error::input("--queue takes one server's URL, such as nats://localhost:4222 or tls://nats.example.org:4222")
        })?;
        let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (user, password) = login.split_once(':').map_or((login, None), |(user, password)| (user, Some(password)));
        Ok(Self { server, user: (!login.is_empty()).then(|| decoded(user)), password: password.map(decoded) })
    }

    /// Decided from the text alone, with no look-up.
    pub fn is_loopback(&self) -> bool {
        let host = self.server.host();
        host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    /// Whether to insist on TLS. Off loopback, going without it must be asked for.
    pub fn needs_tls(&self, has_certificates: bool, allows_plaintext: bool) -> Result<bool> {
        let is_tls = self.server.tls_required() || has_certificates;
        if is_tls || allows_plaintext || self.is_loopback() {
            return Ok(is_tls);
        }
        Err(Error::input(format!(
            "{self} is another machine, and programs, answers and passwords would reach it unencrypted; \
             use a tls:// URL, or pass --queue-plaintext"
        )))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, host, port) = (self.server.scheme(), self.server.host(), self.server.port());
        let login = if self.user.is_some() { "***@" } else { "" };
        if host.contains(':') {
            write!(f, "{scheme}://{login}[{host}]:{port}")
        } else {
            write!(f, "{scheme}://{login}{host}:{port}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_is_required_off_loopback_unless_waived() {
        let needs = |url, certificates, waived| Address::parse(url).unwrap().needs_tls(certificates, waived).ok();
        for near in ["localhost", "nats://127.0.0.1:1", "nats://127.8.0.1", "nats://[::1]:4222", "u:p@LOCALHOST/"] {
            assert_eq!(needs(near, false, false), Some(false), "{near}");
        }
        for far in ["nats.example.org", "nats://192.0.2.1", "localhost.example.org", "nats://localhost@example.org"] {
            assert_eq!(needs(far, false, false), None, "{far}");
            assert_eq!(needs(far, false, true), Some(false), "{far}");
            assert_eq!(needs(far, true, false), Some(true), "{far}");
        }
        assert_eq!(needs("tls://nats.example.org", false, true), Some(true));
    }

    #[test]
    fn no_secret_is_shown() {
        let address = Address::parse("nats://teacher:se/c@r%23et@[::1]:5").unwrap();
        assert_eq!(address.to_string(), "nats://***@[::1]:5");
        assert_eq!(address.password.as_deref(), Some("se/c@r#et"));
        assert_eq!(Address::parse("secret@localhost").unwrap().to_string(), "nats://***@localhost:4222");
        for bad in ["nats://user:secret", "http://secret@localhost", "nats://secret@", "localhost?token=secret", ""] {
            assert!(!Address::parse(bad).err().unwrap().to_string().contains("secret"), "{bad}");
        }
    }
}
