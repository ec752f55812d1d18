//! A queue's stream, buckets and object store.

use std::time::{Duration, SystemTime};

use async_nats::Client;
use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::stream::LastRawMessageErrorKind;
use async_nats::jetstream::{self, Context, kv, object_store, stream};
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, sleep, timeout};
use vitrine_host::Hash;

use super::error::{QueueError, Result, cannot};
use super::messages::{FailedJob, Job, JobResult, Part, decode, encode};

/// The most bytes in a recording, a rules file, a result or a kept message.
const LARGEST_PART: u64 = vitrine_host::format::MAX_JSON_BYTES;

/// How long a server may be away before a step gives up.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a download may go without a byte.
const STALL: Duration = Duration::from_secs(15);

pub struct Storage {
    pub client: Client,
    context: Context,
    queue: String,
    jobs: stream::Stream,
    objects: object_store::ObjectStore,
    /// The stream behind `objects`, which knows their age limit.
    object_stream: stream::Stream<()>,
    results: kv::Store,
    failed: kv::Store,
}

impl Storage {
    /// Makes what is missing. What exists keeps its settings, such as replicas and age limits.
    pub async fn open(client: Client, queue: &str) -> Result<Self> {
        let context = jetstream::new(client.clone());
        let jobs = context.get_or_create_stream(stream::Config {
            name: format!("vitrine-{queue}-jobs"),
            subjects: vec![format!("vitrine.{queue}.jobs.*")],
            retention: stream::RetentionPolicy::WorkQueue,
            discard: stream::DiscardPolicy::New,
            ..Default::default()
        });
        let jobs = jobs.await.map_err(cannot(
            "open the queue, which needs a server with JetStream",
        ))?;
        let bucket = format!("vitrine-{queue}-objects");
        let object_stream = context.get_stream_no_info(format!("OBJ_{bucket}")).await;
        let object_stream = object_stream.map_err(cannot("open the object store"))?;
        let objects = match context.get_object_store(&bucket).await {
            Ok(objects) => objects,
            Err(_) => context
                .create_object_store(object_store::Config {
                    bucket,
                    ..Default::default()
                })
                .await
                .map_err(cannot("open the object store"))?,
        };
        Ok(Self {
            results: open_bucket(&context, format!("vitrine-{queue}-results")).await?,
            failed: open_bucket(&context, format!("vitrine-{queue}-failed")).await?,
            queue: queue.into(),
            client,
            context,
            jobs,
            objects,
            object_stream,
        })
    }

    /// The consumer that all workers share. It delivers without limit, because a job past the
    /// server's limit would stay in the stream unseen; workers count deliveries instead.
    pub async fn consumer(&self, lease: Duration) -> Result<PullConsumer> {
        let consumer = self.jobs.create_consumer(pull::Config {
            durable_name: Some("workers".into()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: lease,
            max_ack_pending: 1 << 20,
            max_waiting: 1 << 16,
            ..Default::default()
        });
        consumer.await.map_err(cannot("join the queue"))
    }

    pub async fn enqueue(&self, job: &Job) -> Result<()> {
        let sent = self
            .context
            .publish(self.subject(job.id()), encode(job).into())
            .await;
        let stored = sent.map_err(cannot("send a job"))?.await;
        stored.map(drop).map_err(cannot("queue a job"))
    }

    fn subject(&self, job: Hash) -> String {
        format!("vitrine.{}.jobs.{job}", self.queue)
    }

    /// Whether a job waits in the queue, or is in a worker's hands.
    pub async fn is_queued(&self, job: Hash) -> Result<bool> {
        match self
            .jobs
            .get_last_raw_message_by_subject(&self.subject(job))
            .await
        {
            Ok(_) => Ok(true),
            Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(false),
            Err(error) => Err(cannot("look for a job")(error)),
        }
    }

    /// A long result whose object has expired is cleared, so that the job can be done again.
    pub async fn has_result(&self, job: Hash) -> Result<bool> {
        let Some(bytes) = get(&self.results, job).await? else {
            return Ok(false);
        };
        let Ok(JobResult::V1 {
            verification: Part::Object(hash),
        }) = decode("result", &bytes)
        else {
            return Ok(true);
        };
        if self.stored(hash).await?.is_some() {
            return Ok(true);
        }
        let cleared = self.results.delete(job.to_string()).await;
        cleared
            .map(|()| false)
            .map_err(cannot("clear an expired result"))
    }

    /// The JSON of a job's verification.
    pub async fn result(&self, job: Hash) -> Result<Option<Vec<u8>>> {
        let Some(bytes) = get(&self.results, job).await? else {
            return Ok(None);
        };
        let JobResult::V1 { verification } = decode("result", &bytes)?;
        self.unpack("result", verification).await.map(Some)
    }

    /// False if the job had a result, which stays.
    pub async fn write_result(&self, job: Hash, verification: &[u8]) -> Result<bool> {
        let verification = self.pack("result", verification, false).await?;
        let value = encode(&JobResult::V1 { verification });
        match self.results.create(job.to_string(), value.into()).await {
            Ok(_) => Ok(true),
            Err(error) if error.kind() == kv::CreateErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(cannot("write a result")(error)),
        }
    }

    /// Why a job was taken out of the queue.
    pub async fn failure(&self, job: Hash) -> Result<Option<String>> {
        let Some(bytes) = get(&self.failed, job).await? else {
            return Ok(None);
        };
        let FailedJob::V1 { reason, .. } = decode("record of a failed job", &bytes)?;
        Ok(Some(reason))
    }

    pub async fn write_failure(&self, job: Hash, failure: &FailedJob) -> Result<()> {
        let written = self.failed.put(job.to_string(), encode(failure).into());
        written.await.map(drop).map_err(cannot("keep a failed job"))
    }

    pub async fn forget_failure(&self, job: Hash) -> Result<()> {
        let deleted = self.failed.delete(job.to_string()).await;
        deleted.map_err(cannot("clear a failed job"))
    }

    /// Short text stays in its message. With `replace`, a stored copy is not relied on.
    pub async fn pack(&self, what: &'static str, bytes: &[u8], replace: bool) -> Result<Part> {
        if bytes.len() as u64 > LARGEST_PART {
            return Err(QueueError::TooLarge(what, LARGEST_PART));
        }
        // A message has up to two parts, and JSON may write a byte as six.
        match str::from_utf8(bytes) {
            Ok(text) if text.len() <= self.client.max_payload() / 16 => Ok(Part::Text(text.into())),
            _ => {
                let hash = Hash::of(bytes);
                self.upload(hash, bytes, replace).await?;
                Ok(Part::Object(hash))
            }
        }
    }

    pub async fn unpack(&self, what: &'static str, part: Part) -> Result<Vec<u8>> {
        match part {
            Part::Text(text) => Ok(text.into_bytes()),
            Part::Object(hash) => self.download(what, hash, LARGEST_PART).await,
        }
    }

    async fn stored(&self, hash: Hash) -> Result<Option<object_store::ObjectInfo>> {
        match self.objects.info(hash.to_string()).await {
            Ok(info) => Ok(Some(info).filter(|info| !info.deleted)),
            Err(error) if error.kind() == object_store::InfoErrorKind::NotFound => Ok(None),
            Err(error) => Err(cannot("look in the object store")(error)),
        }
    }

    /// How long an object counts as new: a tenth of the store's age limit, if it has one. A new job
    /// then finds what it names for nine tenths of that limit.
    pub async fn freshness(&self) -> Result<Duration> {
        let info = self.object_stream.get_info().await;
        let limit = info
            .map_err(cannot("read the object store's settings"))?
            .config
            .max_age;
        Ok(if limit.is_zero() {
            Duration::MAX
        } else {
            limit / 10
        })
    }

    pub async fn is_fresh(&self, hash: Hash) -> Result<bool> {
        // What cannot be read is replaced.
        let Ok(Some(info)) = self.stored(hash).await else {
            return Ok(false);
        };
        let age = info
            .modified
            .and_then(|when| SystemTime::from(when).elapsed().ok());
        Ok(age.unwrap_or_default() < self.freshness().await?)
    }

    /// Stores an object, unless a fresh copy is there and `replace` is not set.
    pub async fn upload(&self, hash: Hash, mut bytes: &[u8], replace: bool) -> Result<()> {
        if !replace && self.is_fresh(hash).await? {
            return Ok(());
        }
        let name = hash.to_string();
        let metadata = object_store::ObjectMetadata {
            name,
            chunk_size: Some((self.client.max_payload() / 2).clamp(1, 128 << 10)),
            ..Default::default()
        };
        let stored = self.objects.put(metadata, &mut bytes).await;
        stored
            .map(drop)
            .map_err(cannot("upload to the object store"))
    }

    pub async fn download(&self, what: &'static str, hash: Hash, most: u64) -> Result<Vec<u8>> {
        const ACTION: &str = "download from the object store";
        let opened = timeout(STALL, self.objects.get(hash.to_string())).await;
        let opened = opened.map_err(cannot(ACTION))?;
        let mut object = opened.map_err(|error| match error.kind() {
            object_store::GetErrorKind::NotFound => QueueError::Missing(what, hash),
            _ => cannot(ACTION)(error),
        })?;
        let size = object.info().size;
        if size as u64 > most {
            return Err(QueueError::TooLarge(what, most));
        }
        let mut bytes = Vec::new();
        while bytes.len() < size {
            let read = timeout(STALL, object.read_buf(&mut bytes)).await;
            match read.map_err(cannot(ACTION))? {
                Ok(0) => break,
                Ok(_) => {}
                Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
                    return Err(QueueError::Damaged(what, hash));
                }
                Err(error) => return Err(cannot(ACTION)(error)),
            }
        }
        match Hash::of(&bytes) == hash {
            true => Ok(bytes),
            false => Err(QueueError::Damaged(what, hash)),
        }
    }
}

/// Repeats a step for as long as a server may take to restart.
pub async fn patiently<T, F: Future<Output = Result<T>>>(step: impl Fn() -> F) -> Result<T> {
    let mut first_failure = None;
    loop {
        match step().await {
            Err(QueueError::Server { .. })
                if first_failure.get_or_insert_with(Instant::now).elapsed() < PATIENCE =>
            {
                sleep(Duration::from_millis(250)).await;
            }
            result => return result,
        }
    }
}

/// Makes the bucket's stream itself: the client's own way first asks for the account's details,
/// and cannot read them as a 2.9 server gives them.
async fn open_bucket(context: &Context, bucket: String) -> Result<kv::Store> {
    const ACTION: &str = "open a key-value bucket";
    let stream = context.get_or_create_stream(stream::Config {
        name: format!("KV_{bucket}"),
        subjects: vec![format!("$KV.{bucket}.>")],
        max_messages_per_subject: 1,
        discard: stream::DiscardPolicy::New,
        allow_rollup: true,
        allow_direct: true,
        deny_delete: true,
        ..Default::default()
    });
    stream.await.map_err(cannot(ACTION))?;
    context.get_key_value(bucket).await.map_err(cannot(ACTION))
}

async fn get(bucket: &kv::Store, job: Hash) -> Result<Option<Vec<u8>>> {
    let value = bucket.get(job.to_string()).await;
    Ok(value.map_err(cannot("look up a job"))?.map(Vec::from))
}
