//! A worker builds a notebook as the submitter would.

// Only a part of it is needed here.
#[allow(dead_code)]
#[path = "../queue/server.rs"]
mod server;

use self::server::{Process, Server};
use crate::support::without_figures;
use crate::*;

#[test]
fn the_queue_gives_the_same_results() {
    need!("python3");
    if server::program().is_none() && !support::skip("nats-server is not installed") {
        return;
    }
    let files = [("a.ipynb", notebook(&["!date", DOUBLES])), ("b.ipynb", notebook(&["md:A", "x = 1\nprint(x // 0)"]))];
    let (desk, elsewhere) = (class(DOUBLING, &files), Desk::new());
    let server = Server::start(&desk.path(""), -1, &["-js", "-sd", "store"], &[]);
    let mut worker = elsewhere.command(&["worker", "--allow-unprotected", "-j1", "--queue", &server.url()]);
    let _worker = Process::start(&mut worker).once_it_says("ready");
    let queued = desk.grade(&["p.yaml", "class", "--queue", &server.url()]);
    assert_eq!(outcome(&queued, "a.ipynb"), "AC a.ipynb");
    assert_told(&queued, "b.ipynb", "cell 2, line 2");
    assert_eq!(without_figures(queued.json()), without_figures(grade(&desk).json()));
}
