//! Certificates, NKeys and JWTs, made afresh with the `openssl` command.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::Desk;

fn openssl(desk: &Desk, arguments: &str) -> Vec<u8> {
    let output = Command::new("openssl").args(arguments.split(' ')).current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Writes `NAME.pem` and `NAME-key.pem` for `ca`, for an unrelated `other-ca`, and for `server` and `client` under `ca`.
pub fn certificates(desk: &Desk) {
    let request = |name: &str| {
        format!("req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}-key.pem")
    };
    for name in ["ca", "other-ca"] {
        openssl(desk, &format!("{} -x509 -days 2 -out {name}.pem", request(name)));
    }
    desk.write("leaf.cnf", "subjectAltName=IP:127.0.0.1\nextendedKeyUsage=serverAuth,clientAuth\n");
    for name in ["server", "client"] {
        openssl(desk, &format!("{} -out {name}.csr", request(name)));
        let signing = "-CA ca.pem -CAkey ca-key.pem -CAcreateserial -days 2 -extfile leaf.cnf";
        openssl(desk, &format!("x509 -req -in {name}.csr {signing} -out {name}.pem"));
    }
}

/// Base 32 or base 64, by the alphabet's size, with no padding.
fn encode(bytes: &[u8], alphabet: &str) -> String {
    let width = alphabet.len().ilog2() as usize;
    let bits: Vec<u8> = bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1)).collect();
    let digit = |bits: &[u8]| bits.iter().fold(0, |value, &bit| value << 1 | usize::from(bit)) << (width - bits.len());
    bits.chunks(width).map(|bits| char::from(alphabet.as_bytes()[digit(bits)])).collect()
}

fn base64(bytes: &[u8]) -> String {
    encode(bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")
}

/// A prefix, the last 32 bytes of a DER key, and a CRC-16 of both.
fn nkey_text(prefix: &[u8], der: &[u8]) -> String {
    let body = [prefix, &der[der.len() - 32..]].concat();
    let shift = |crc: u16, _| if crc & 0x8000 == 0 { crc << 1 } else { crc << 1 ^ 0x1021 };
    let crc = body.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift));
    encode(&[&body[..], &crc.to_le_bytes()].concat(), "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
}

pub struct NKey {
    file: String,
    pub public: String,
    pub seed: String,
}

impl NKey {
    /// `role` is `O` for an operator, `A` for an account or `U` for a user.
    pub fn new(desk: &Desk, name: &str, role: u8) -> Self {
        let (file, role) = (format!("{name}.key"), (role - b'A') << 3);
        openssl(desk, &format!("genpkey -algorithm ed25519 -out {file}"));
        let der = |which: &str| openssl(desk, &format!("pkey -in {file}{which} -outform DER"));
        let seed = nkey_text(&[(b'S' - b'A') << 3 | role >> 5, role << 3], &der(""));
        Self { public: nkey_text(&[role], &der(" -pubout")), seed, file }
    }

    pub fn issue(&self, desk: &Desk, subject: &Self, mut claims: Value) -> String {
        claims["version"] = 2.into();
        let header = json!({"typ": "JWT", "alg": "ed25519-nkey"});
        let body = json!({"iss": self.public, "sub": subject.public, "name": subject.file, "iat": 1, "nats": claims});
        let signed = [header, body].map(|part| base64(part.to_string().as_bytes())).join(".");
        desk.write("unsigned", &signed);
        format!(
            "{signed}.{}",
            base64(&openssl(desk, &format!("pkeyutl -sign -rawin -inkey {} -in unsigned", self.file)))
        )
    }
}
