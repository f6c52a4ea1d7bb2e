//! One delivery of a job: hold it while it is graded, store the result, and only then let it go.

use std::sync::Arc;
use std::time::Instant;

use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::{AckKind, Message};

use super::session::Session;
use crate::error::{Error, ErrorKind, Result};
use crate::queue::quota;
use crate::queue::wire::{self, DELIVERIES, JobMessage, Page, Report};

pub async fn handle(session: Arc<Session>, message: Message) {
    let Some(job) = message.subject.rsplit('.').next().and_then(|job| job.parse().ok()) else {
        return drop(message.ack_with(AckKind::Term).await);
    };
    let log = |what: &str| session.host.log(&format!("run {}, job {job}: {what}", session.run));
    log("taken");
    let hold = async {
        loop {
            tokio::time::sleep(session.ack_wait / 3).await;
            if session.host.link.is_connected() {
                let _ = message.ack_with(AckKind::Progress).await;
            }
        }
    };
    let outcome = tokio::select! {
        outcome = complete(&session, job, &message) => outcome,
        never = hold => never,
    };
    match outcome {
        Ok(summary) => {
            // If this is lost the job is graded again, and the submitter drops the second result.
            let _ = tokio::time::timeout(session.ack_wait, message.double_ack()).await;
            log(&summary);
        }
        Err(error) => {
            let _ = message.ack_with(AckKind::Nak(Some(session.ack_wait / 10))).await;
            log(&format!("handed back: {error}"));
        }
    }
}

/// Grades the job and stores its report. An error leaves the job to be delivered again.
async fn complete(session: &Arc<Session>, job: usize, message: &Message) -> Result<String> {
    let delivery = message.info().map_or(1, |info| info.delivered);
    let (own, payload) = (session.clone(), message.payload.clone());
    let graded =
        tokio::task::spawn_blocking(move || own.grade(&wire::read::<JobMessage>(&payload).map_err(Error::input)?));
    let graded = graded.await.unwrap_or_else(|cause| Err(Error::judge(cause)));
    if session.cancel.is_requested() {
        return Err(Error::judge("its run is over"));
    }
    session.note(graded.as_ref().err().filter(|error| error.kind() != ErrorKind::Input));
    let failed = |cause| Report { result: Err(cause), sandbox_layers: String::new(), warnings: Vec::new() };
    let host = &session.host.name;
    let report = match graded {
        // The cause may be this machine or this moment. A second try costs little, and a broken checker stays broken.
        Ok(report) if delivery == 1 && report.result.as_ref().is_ok_and(|result| result.has_judge_error()) => {
            return Err(Error::judge("it met a judge error, and gets a second try"));
        }
        Ok(report) => report,
        Err(error) if error.kind() == ErrorKind::Input => {
            failed(format!("the worker on {host} refused the job: {error}"))
        }
        Err(error) if delivery < DELIVERIES => return Err(error),
        Err(error) => failed(format!("the job failed on each of {DELIVERIES} tries, at last on {host}: {error}")),
    };
    publish(session, job, &report).await?;
    Ok(report.result.err().unwrap_or_else(|| "done".into()))
}

async fn publish(session: &Session, job: usize, report: &Report) -> Result<()> {
    let link = &session.host.link;
    let bytes = serde_json::to_vec(report).map_err(Error::judge)?;
    let pages = bytes.chunks(link.message_room());
    let (copy, count) = (link.fresh_name(), pages.len());
    for (number, page) in pages.enumerate() {
        let (subject, started) =
            (Page { job, copy: copy.clone(), number, count }.subject(&session.run), Instant::now());
        let store = async || {
            if !link.is_connected() {
                return Err((link.failure("there is no connection"), None));
            }
            let message = PublishMessage::build().payload(page.to_vec().into()).message_id(&subject);
            let stored = async { link.jetstream.send_publish(subject.clone(), message).await?.await };
            stored.await.map_err(|cause| (link.failure(&cause), quota::limit_reached(&cause)))
        };
        // A full stream has room again once the submitter has read from it.
        while let Err((error, limit)) = store().await {
            if session.cancel.is_requested() || started.elapsed() > session.longest_silence() {
                if let Some(limit) = limit {
                    // Otherwise every job of the run would be graded five times, in vain.
                    session.server_full.get_or_init(|| limit);
                }
                return Err(error);
            }
            tokio::time::sleep(super::TICK).await;
        }
    }
    Ok(())
}
