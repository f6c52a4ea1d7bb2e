//! The cache's SQLite database. Its write-ahead log lets several runs share it, and makes each write outlast a kill.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use blake3::Hash;
use rusqlite::{Connection, ErrorCode, params};

/// Each value carries a checksum, so writes need not wait for the disk: a power cut costs at most the cache.
///
/// The database calls a bucket a `shelf`. With any other name, an existing cache would be reported as damaged.
const SETUP: &str = "
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS shelves (shelf BLOB PRIMARY KEY, used INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS items (shelf BLOB NOT NULL, key BLOB NOT NULL, checksum BLOB NOT NULL, value BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS items_by_shelf ON items (shelf);
";
/// What a row takes beside its value, roughly.
const ROW_BYTES: u64 = 160;
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub fn files(folder: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|suffix| folder.join(format!("store-1.sqlite{suffix}")))
}

pub struct Failure {
    pub cause: String,
    /// Starting anew may mend it.
    pub is_damage: bool,
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::{CannotOpen, DatabaseBusy, DatabaseLocked, DiskFull, PermissionDenied, ReadOnly};
        let is_outside = matches!(
            error.sqlite_error_code(),
            Some(CannotOpen | DatabaseBusy | DatabaseLocked | DiskFull | PermissionDenied | ReadOnly)
        );
        Self { cause: error.to_string(), is_damage: !is_outside }
    }
}

pub struct Store {
    connection: Connection,
    bound: u64,
    written_since_trim: u64,
    /// The buckets already marked as used by this run.
    touched: HashSet<Hash>,
}

fn checksum(bucket: &Hash, key: &Hash, value: &[u8]) -> [u8; 8] {
    let mut checksum = [0; 8];
    blake3::Hasher::new()
        .update(bucket.as_bytes())
        .update(key.as_bytes())
        .update(value)
        .finalize_xof()
        .fill(&mut checksum);
    checksum
}

impl Store {
    pub fn open(folder: &Path, bound: u64) -> Result<Self, Failure> {
        // It holds answers and students' programs, which are not for other users of the machine.
        crate::files::create_private_folder(folder)
            .map_err(|cause| Failure { cause: cause.to_string(), is_damage: false })?;
        let connection = Connection::open(&files(folder)[0])?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        // Changing the journal mode does not wait for another run that is doing the same.
        let is_busy = |error: &rusqlite::Error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        let started = std::time::Instant::now();
        while let Err(error) = connection.execute_batch(SETUP) {
            if !is_busy(&error) || started.elapsed() > BUSY_TIMEOUT {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(Self { connection, bound, written_since_trim: 0, touched: HashSet::new() })
    }

    pub fn bucket(&mut self, bucket: &Hash) -> Result<HashMap<Hash, Vec<u8>>, Failure> {
        let mut found = HashMap::new();
        let mut select =
            self.connection.prepare_cached("SELECT key, checksum, value FROM items WHERE shelf = ?1 ORDER BY rowid")?;
        for row in select.query_map([bucket.as_bytes()], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
            let (key, stored, value): ([u8; 32], [u8; 8], Vec<u8>) = row?;
            if checksum(bucket, &key.into(), &value) != stored {
                return Err(Failure { cause: "a value does not match its checksum".into(), is_damage: true });
            }
            found.insert(key.into(), value);
        }
        drop(select);
        if !found.is_empty() {
            self.touch(bucket)?;
        }
        Ok(found)
    }

    pub fn put(&mut self, bucket: &Hash, key: &Hash, value: &[u8]) -> Result<(), Failure> {
        self.touch(bucket)?;
        let row = params![bucket.as_bytes(), key.as_bytes(), checksum(bucket, key, value), value];
        self.connection.prepare_cached("INSERT INTO items VALUES (?1, ?2, ?3, ?4)")?.execute(row)?;
        self.written_since_trim += value.len() as u64 + ROW_BYTES;
        if self.written_since_trim > self.bound / 8 {
            self.trim()?;
        }
        Ok(())
    }

    fn touch(&mut self, bucket: &Hash) -> rusqlite::Result<()> {
        if self.touched.insert(*bucket) {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
            self.connection
                .prepare_cached("INSERT OR REPLACE INTO shelves VALUES (?1, ?2)")?
                .execute(params![bucket.as_bytes(), now])?;
        }
        Ok(())
    }

    fn used_bytes(&self) -> rusqlite::Result<u64> {
        let pragma = |name| self.connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        Ok(((pragma("page_count")? - pragma("freelist_count")?) * pragma("page_size")?) as u64)
    }

    /// Drops the buckets that have gone unused longest, until it is well within its bound.
    fn trim(&mut self) -> rusqlite::Result<()> {
        self.written_since_trim = 0;
        if self.used_bytes()? <= self.bound {
            return Ok(());
        }
        // A bucket with no date was dropped by another run while this one was still filling it.
        let oldest_first =
            "SELECT shelf FROM (SELECT DISTINCT shelf FROM items) LEFT JOIN shelves USING (shelf) ORDER BY used";
        let buckets: Vec<[u8; 32]> =
            self.connection.prepare(oldest_first)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        for bucket in buckets {
            if self.used_bytes()? <= self.bound / 4 * 3 {
                break;
            }
            self.connection.execute("DELETE FROM items WHERE shelf = ?1", [bucket])?;
            self.connection.execute("DELETE FROM shelves WHERE shelf = ?1", [bucket])?;
            self.touched.remove(&bucket.into());
        }
        // It frees a page for each row that is read.
        self.connection.prepare("PRAGMA incremental_vacuum")?.query_map([], |_| Ok(()))?.collect()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let _ = self.trim();
    }
}
