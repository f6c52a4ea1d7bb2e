//! What is known of the standard libraries of Go and C#, whose names a file may use without an import.

use crate::names::among;

/// The packages that a Go function may use without importing them.
pub const GO_PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt maps math math/big \
                               math/bits math/rand os regexp slices sort strconv strings sync time unicode unicode/utf8";

/// The namespaces that C# may use without a `using`, each with the names by which a file shows that it does.
pub const CSHARP_NAMESPACES: [(&str, &str); 10] = [
    (
        "System",
        "Action Array Attribute Buffer Console Convert DateTime Environment Exception Func Index Math Random Range \
         String Tuple Type Version",
    ),
    ("System.Collections", "ArrayList BitArray Hashtable"),
    (
        "System.Collections.Generic",
        "Comparer Dictionary EqualityComparer HashSet IAsyncEnumerable ICollection IComparer IDictionary IEnumerable \
         IEnumerator IEqualityComparer IList IReadOnlyCollection IReadOnlyDictionary IReadOnlyList IReadOnlySet ISet \
         KeyNotFoundException KeyValuePair LinkedList LinkedListNode List OrderedDictionary PriorityQueue Queue \
         SortedDictionary SortedList SortedSet Stack GetValueOrDefault",
    ),
    (
        "System.IO",
        "BinaryReader BinaryWriter BufferedStream Directory DirectoryInfo DirectoryNotFoundException \
         EndOfStreamException File FileAccess FileInfo FileMode FileNotFoundException FileStream IOException \
         InvalidDataException MemoryStream Path SearchOption SeekOrigin Stream StreamReader StreamWriter StringReader \
         StringWriter TextReader TextWriter",
    ),
    (
        "System.Linq",
        "Aggregate All Any Average Distinct Enumerable Except First FirstOrDefault GroupBy Intersect Last Max MaxBy Min \
         MinBy Order OrderBy OrderByDescending Select SelectMany SequenceEqual Skip Sum Take ThenBy ToArray \
         ToDictionary ToHashSet ToList Union Where Zip",
    ),
    ("System.Numerics", "BigInteger BitOperations"),
    ("System.Text", "Encoding StringBuilder"),
    ("System.Text.RegularExpressions", "Regex"),
    (
        "System.Threading",
        "AutoResetEvent Barrier CancellationToken CancellationTokenSource CountdownEvent Interlocked Lock \
         ManualResetEvent ManualResetEventSlim Monitor Mutex ReaderWriterLockSlim Semaphore SemaphoreSlim Thread \
         ThreadLocal ThreadPool ThreadStart Volatile",
    ),
    ("System.Threading.Tasks", "Parallel Task TaskCompletionSource ValueTask"),
];

/// Whether an import's path starts as those of Go's standard packages do.
pub fn is_go_standard(path: &str) -> bool {
    const FIRST_PARTS: &str = "archive bufio bytes cmp compress container context crypto database debug embed encoding \
                               errors expvar flag fmt go hash html image index io iter log maps math mime net os path \
                               plugin reflect regexp runtime slices sort strconv strings structs sync syscall testing \
                               text time unicode unique unsafe weak";
    among(path.split('/').next().unwrap_or_default(), FIRST_PARTS)
}
