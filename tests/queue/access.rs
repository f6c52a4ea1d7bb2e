//! Logins, TLS and the shipped server configuration.

use serde_json::json;

use crate::keys::{self, NKey};
use crate::need_server;
use crate::rig::{JETSTREAM, Rig, Worker};
use crate::server::Process;
use crate::support::{Desk, Finished, shipped};

const SECRET: &str = "secret-for-this-test";

fn grade(rig: &Rig, url: &str, flags: &[&str], env: &[(&str, &str)]) -> Finished {
    let mut command = rig.command(url, &[&["sum.yaml", "class/a.c"], flags].concat());
    let run = Process::start(command.envs(env.iter().copied())).finish();
    assert!(!run.stdout.contains(SECRET) && !run.stderr.contains(SECRET), "{run:?}");
    run
}

#[test]
fn a_token_is_needed_and_never_shown() {
    need_server!();
    let rig = Rig::with(Desk::new(), &[&JETSTREAM[..], &["--auth", SECRET]].concat(), &[]);
    let (plain, token) = (rig.server.url(), [("ADJUDGE_QUEUE_TOKEN", SECRET)]);
    let with = |token: &str| plain.replace("//", &format!("//{token}@"));
    let worker = Worker::start(&with(SECRET), &[], &token);
    grade(&rig, &plain, &[], &[]).exits(3).says("refused the login");
    grade(&rig, &with(&format!("{SECRET}-not")), &[], &[]).exits(3).says("nats://***@127.0.0.1");
    grade(&rig, &with(SECRET), &[], &[]).exits(0);
    let dump =
        "#include <stdio.h>\nextern char **environ;\nint main(void) { for (char **e = environ; *e; e++) puts(*e); }";
    rig.desk.write("class/a.c", dump);
    grade(&rig, &plain, &[], &token).exits(1).says("LANG=");
    assert_eq!(worker.count(SECRET), 0);

    let help = Finished::of(rig.desk.command(&["worker", "--help"]).env("ADJUDGE_QUEUE", with(SECRET)).envs(token));
    assert!(!help.says("ADJUDGE_QUEUE").stdout.contains(SECRET));
}

#[test]
fn tls_checks_both_sides() {
    need_server!("openssl");
    let desk = Desk::new();
    keys::certificates(&desk);
    let tls = "--tlsverify --tlscert server.pem --tlskey server-key.pem --tlscacert ca.pem".split(' ');
    let rig = Rig::with(desk, &tls.chain(JETSTREAM).collect::<Vec<_>>(), &[]);
    let url = rig.server.url().replace("nats:", "tls:");
    let [ca, cert, key] =
        ["ca", "client", "client-key"].map(|name| rig.desk.path(&format!("{name}.pem")).display().to_string());
    let flags = ["--queue-ca", &ca, "--queue-cert", &cert, "--queue-key", &key];
    let _worker = Worker::start(&url, &flags, &[]);
    grade(&rig, &url, &flags, &[]).exits(0);
    grade(&rig, &url, &flags[..2], &[]).exits(3).says("cannot connect");
    grade(&rig, &url, &[&["--queue-ca", "other-ca.pem"], &flags[2..]].concat(), &[]).exits(3).says("certificate");
    grade(&rig, &url, &["--queue-ca", "absent.pem"], &[]).exits(2).says("absent.pem");

    let plain = Rig::new();
    grade(&plain, &plain.server.url().replace("nats:", "tls:"), &flags[..2], &[]).exits(3).says("cannot connect");
}

#[test]
fn an_nkey_logs_in() {
    need_server!("openssl");
    let desk = Desk::new();
    let [user, stranger] = ["user", "stranger"].map(|name| NKey::new(&desk, name, b'U'));
    desk.write("nkey.conf", format!("authorization {{ users: [{{nkey: {}}}] }}\n", user.public));
    desk.write("user.nk", format!("\u{FEFF}{}\r\n", user.seed)).write("stranger.nk", &stranger.seed);
    let rig = Rig::with(desk, &[&JETSTREAM[..], &["-c", "nkey.conf"]].concat(), &[]);
    let url = rig.server.url();
    let _worker = Worker::start(&url, &["--queue-nkey", rig.desk.path("user.nk").to_str().unwrap()], &[]);
    grade(&rig, &url, &["--queue-nkey", "user.nk"], &[]).exits(0);
    grade(&rig, &url, &["--queue-nkey", "stranger.nk"], &[]).exits(3).says("refused the login");
    grade(&rig, &url, &["--queue-nkey", "sum.yaml"], &[]).exits(2).says("sum.yaml: holds no user's NKey seed");
}

#[test]
fn a_credentials_file_logs_in_to_an_account_with_tiers() {
    need_server!("openssl");
    let desk = Desk::new();
    let [operator, system, account, user] = [("operator", b'O'), ("system", b'A'), ("account", b'A'), ("user", b'U')]
        .map(|(name, role)| NKey::new(&desk, name, role));
    let tiers = json!({"R1": {"disk_storage": 8 << 20, "streams": 10, "consumer": 10, "max_bytes_required": true}});
    let limits = json!({"subs": -1, "data": -1, "payload": -1, "conn": -1, "tiered_limits": tiers});
    let preload = [(&system, json!({"type": "account"})), (&account, json!({"type": "account", "limits": limits}))]
        .map(|(key, claims)| format!("{}: {:?}", key.public, operator.issue(&desk, key, claims)));
    let trust = format!("operator: {:?}", operator.issue(&desk, &operator, json!({"type": "operator"})));
    let accounts =
        format!("system_account: {}\nresolver: MEMORY\nresolver_preload {{\n{}\n}}", system.public, preload.join("\n"));
    let jwt = account.issue(&desk, &user, json!({"type": "user", "subs": -1, "data": -1, "payload": -1}));
    let block = |name: &str, text: &str| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n\n");
    desk.write("jwt.conf", format!("{trust}\n{accounts}\n"));
    desk.write("user.creds", block("NATS USER JWT", &jwt) + &block("USER NKEY SEED", &user.seed));
    let rig = Rig::with(desk, &[&JETSTREAM[..], &["-c", "jwt.conf"]].concat(), &[]);
    let url = rig.server.url();
    let _worker = Worker::start(&url, &["--queue-creds", rig.desk.path("user.creds").to_str().unwrap()], &[]);
    grade(&rig, &url, &["--queue-creds", "user.creds"], &[]).exits(0);
    grade(&rig, &url, &[], &[]).exits(3).says("refused the login");
    grade(&rig, &url, &["--queue-creds", "sum.yaml"], &[]).exits(2).says("is not a NATS credentials file");
}

#[test]
fn the_shipped_configuration_gives_each_role_its_own_rights_and_not_the_others() {
    need_server!("openssl");
    let desk = Desk::new();
    keys::certificates(&desk);
    let passwords = ["grader", "worker"].map(|role| format!("{role}-{SECRET}"));
    let env = [
        ("ADJUDGE_LISTEN", "\"127.0.0.1:-1\""),
        ("ADJUDGE_GRADER_PASSWORD", &passwords[0]),
        ("ADJUDGE_WORKER_PASSWORD", &passwords[1]),
    ];
    let rig = Rig::with(desk, &["-c", &shipped("examples/nats/server.conf")], &env).slowed(500);
    // A file of many chunks, which takes other requests to fetch than a small one.
    rig.desk.write("in.txt", format!("1 2{}\n", " ".repeat(12 << 20)));
    rig.desk.write("sum.yaml", "limits: {time: 30s}\ncases: [{input_file: in.txt, expected: 3}]\n");
    let ca = rig.desk.path("ca.pem").display().to_string();
    let trust = ["--queue-ca", &ca];
    let url = |login: &str| format!("tls://{login}@127.0.0.1:{}", rig.server.port);
    let [as_grader, as_worker] =
        [("grader", 0), ("worker", 1)].map(|(role, own)| url(&format!("{role}:{}", passwords[own])));
    let worker = Worker::start(&url("worker"), &trust, &[("ADJUDGE_QUEUE_PASSWORD", &passwords[1])]);
    let mut killed = Process::start(&mut rig.command(&as_grader, &[&["sum.yaml", "class"], &trust[..]].concat()));
    let _worker = worker.once_it_says("job 0: taken");
    killed.kill();
    grade(&rig, &as_grader, &trust, &[]).exits(0);
    assert!(!rig.server.process.log().contains("Violation"), "{}", rig.server.process.log());

    grade(&rig, &as_worker, &trust, &[]).exits(3).says("does not let this user do that");
    let mut impostor = Process::start(&mut rig.desk.command(&["worker", "--queue", &as_grader, "--queue-ca", &ca]));
    impostor.finish().exits(3).says("does not let this user do that");
}
