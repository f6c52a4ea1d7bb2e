//! Reads a run's results from the first, and joins their pages. Reading one twice does no harm.

use std::collections::HashMap;

use async_nats::jetstream::consumer::push::{Ordered, OrderedConfig};
use async_nats::jetstream::stream::State;
use futures_util::StreamExt;
use serde_json::{Value, json};

use super::job_table::JobTable;
use super::round::RoundError;
use super::store::Store;
use crate::queue::link::Link;
use crate::queue::wire::Page;

pub struct Inbox<'a> {
    link: &'a Link,
    store: &'a Store,
    /// `None` once it has failed. The audit then finds it behind.
    messages: Option<Ordered>,
    /// The link's, when the reading began.
    pub generation: u64,
    pub last_sequence: u64,
    /// The pages so far of the reports that lack some.
    drafts: HashMap<(usize, String), (usize, Vec<u8>)>,
}

impl<'a> Inbox<'a> {
    pub async fn open(link: &'a Link, store: &'a Store) -> Result<Self, RoundError> {
        let mut inbox = Self { link, store, messages: None, generation: 0, last_sequence: 0, drafts: HashMap::new() };
        inbox.reopen().await?;
        Ok(inbox)
    }

    /// Starts again from the first result on the server. The drafts stay, since their pages may have been deleted.
    pub async fn reopen(&mut self) -> Result<(), RoundError> {
        let link = self.link;
        (self.messages, self.generation, self.last_sequence) = (None, link.generation(), 0);
        let config = OrderedConfig { deliver_subject: link.client.new_inbox(), ..Default::default() };
        let consumer = self.store.results.create_consumer(config).await.map_err(|cause| link.failure(cause))?;
        self.messages = Some(consumer.messages().await.map_err(|cause| link.failure(cause))?);
        Ok(())
    }

    /// Whether the stream of results, in this state, has a message that is still to be read or deleted.
    pub fn is_behind(&self, results: &State) -> bool {
        if self.store.is_limited { results.messages > 0 } else { results.last_sequence != self.last_sequence }
    }

    pub async fn receive(&mut self, job_table: &mut JobTable<'_>) {
        let Some(messages) = &mut self.messages else { return std::future::pending().await };
        let Some(Ok(message)) = messages.next().await else { return self.messages = None };
        self.last_sequence = message.info().map_or(self.last_sequence, |info| info.stream_sequence);
        if self.store.is_limited {
            self.delete(self.last_sequence);
        }
        let Some(Page { job, copy, number, count }) = Page::of_subject(&message.subject) else { return };
        let (mut pages, mut report) = self.drafts.remove(&(job, copy.clone())).unwrap_or_default();
        if number == pages {
            report.extend(&message.payload);
            pages += 1;
        }
        if pages == count {
            job_table.accept(job, &report);
        } else {
            self.drafts.insert((job, copy), (pages, report));
        }
    }

    /// Does not wait for the outcome. A message that stays is found by the audit, and is read and deleted again.
    fn delete(&self, sequence: u64) {
        let subject = format!("STREAM.MSG.DELETE.{}", self.store.results.cached_info().config.name);
        // The client's own call has the server overwrite the message too, which is slow.
        let (jetstream, request) = (self.link.jetstream.clone(), json!({"seq": sequence, "no_erase": true}));
        tokio::spawn(async move { jetstream.request::<_, _, Value>(subject, &request).await });
    }
}
